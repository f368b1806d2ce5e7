//! From the costs that a search found back to a [`Plan`], 64 cells at a time.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps. So every cell that tight steps lead back to from the goal
//! lies on a cheapest route, and a search among those cells finds the one with the fewest steps.
//! That search goes back to *home*, the place where the first search began.
//!
//! ```text
//! costs          tight steps back from G
//! S 0 1 2        S < < .
//! 0 * 1 2        . * ^ .
//! 1 2 1 G        . . ^ G
//! ```
//!
//! **The cap.** The first search may have stopped partway through the goal's level. So every cell
//! that costs as much as the goal or more, or was not reached, counts as costing exactly what the
//! goal does. A cell that really costs more is then a dead end: no tight step leads from it to a
//! cheaper one. The steps depend on nothing but true costs, so every variant gives the same route.
//!
//! To read the code, start with `back.rs`, and look up its verbs in `block.rs` and `squares.rs`.

mod back;
mod block;
mod finder;
mod goals;
mod meeting;
mod squares;
mod trip;

use std::iter::once;

use smallvec::SmallVec;

use crate::meter::reserved;
use crate::rescue::{KeptSearches, Leg};
pub use crate::search::costs::Costs;
pub use crate::search::patch::Patch;
use crate::search::patch::corner_of;
use crate::{Cell, Distances, Grid, Plan, Point, Source};
use finder::Finder;
use meeting::Meetings;
use trip::{Home, Trip};

/// The memory that recovery needs. Reuse it, and nothing is allocated but the plan.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    finder: Finder,
    goals: Vec<Point>,
    meetings: Meetings,
}

impl Recovery {
    /// A recovery that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The plan from `from` to the nearest of `goals`, which are inside the grid, and the cheapest
    /// of which costs `cost`. It is `None` only if that is not so.
    ///
    /// The search may have stopped at the first goal: `costs` need only hold every cell that costs
    /// less than `cost`. So for a `cost` of 0 they are not read at all.
    pub fn route(
        &mut self,
        grid: &Grid,
        costs: &impl Costs,
        from: Point,
        goals: &[Point],
        cost: u32,
    ) -> Option<Plan> {
        let opened = doors_among(grid, &[from]);
        let trip = Trip { grid, opened: &opened, costs, cap: cost, home: Home::Cell(from) };
        goals.clone_into(&mut self.goals);
        self.goals.sort_unstable_by_key(|&goal| (goal.steps_to(from), goal));
        let mut route = Vec::new();
        self.finder.route(&trip, self.goals.iter().copied(), cost, &mut route)?;
        Some(Plan { cost, doors: trip.doors(&[&route], cost), routes: vec![route], meeting: None })
    }

    pub(crate) fn in_field(
        &mut self,
        grid: &Grid,
        field: &Distances,
        sources: &[Source],
        to: Point,
        cost: u32,
    ) -> Option<Plan> {
        // A source that another reaches more cheaply starts no route.
        let is_in_use = |it: &&Source| it.cost() <= cost && field.has_cost(it.point(), it.cost());
        let mut homes: SmallVec<[Point; 8]> =
            sources.iter().filter(is_in_use).map(|source| source.point()).collect();
        homes.sort_unstable_by_key(|&home| corner_of(home));
        let home = if let [only] = homes[..] { Home::Cell(only) } else { Home::Sources(&homes) };
        let trip = Trip { grid, opened: &[], costs: field, cap: cost, home };
        let mut route = Vec::new();
        self.finder.route(&trip, once(to), cost, &mut route)?;
        // A door under a source is paid for only by the source's own cost.
        let paid = &route[usize::from(field.has_cost(route[0], 0))..];
        Some(Plan { cost, doors: trip.doors(&[paid], cost), routes: vec![route], meeting: None })
    }

    /// Runs the `searches`, and returns the plan for a rescue that
    /// [can start](crate::rescue::can_start), or `None` where there is no way.
    pub fn rescue(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &mut impl KeptSearches,
    ) -> Option<Plan> {
        let opened = doors_among(grid, &prisoners);
        let exits = [searches.escape(Leg::First as usize)?, searches.escape(Leg::Second as usize)?];
        // One level further out than the answer needs, a door can still tie for the least price.
        match crate::rescue::cheaper_together(searches, exits, 1) {
            Some(price) => {
                self.meetings.plan(&mut self.finder, grid, prisoners, &opened, searches, price)
            }
            None => self.leave_separately(grid, prisoners, &opened, searches, exits),
        }
    }

    fn leave_separately(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        opened: &[Point],
        searches: &impl KeptSearches,
        exits: [u32; 2],
    ) -> Option<Plan> {
        let (mut routes, cost) = (vec![Vec::new(); 2], exits[0] + exits[1]);
        let costs = [Leg::First, Leg::Second].map(|leg| searches.costs(leg as usize));
        let trip = |who: usize| {
            // Only level 0 is left unfinished. After any other, the costs show the true exits.
            let cap = if exits[who] == 0 { 0 } else { exits[who] + 1 };
            Trip { grid, opened, costs: &costs[who], cap, home: Home::Cell(prisoners[who]) }
        };
        for (who, route) in routes.iter_mut().enumerate() {
            let is_exit = |&point: &Point| match exits[who] {
                0 => trip(who).entry(point) == Some(0),
                exit => costs[who].has_cost(point, exit),
            };
            let ways_out = goals::border(grid.size(), prisoners[who]).filter(is_exit);
            self.finder.route(&trip(who), ways_out, exits[who], route)?;
        }
        let doors = trip(0).doors(&[&routes[0], &routes[1]], cost);
        Some(Plan { cost, doors, routes, meeting: None })
    }

    /// The memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        self.finder.scratch_bytes() + reserved(&self.goals) + self.meetings.scratch_bytes()
    }
}

fn doors_among(grid: &Grid, points: &[Point]) -> SmallVec<[Point; 2]> {
    points.iter().copied().filter(|&point| grid.get(point) == Some(Cell::Door)).collect()
}

//! From the costs that a search found back to a [`Plan`], 64 cells at a time.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps. So a search back from the goal over tight steps finds the
//! cheapest route with the fewest steps. It ends at *home*, the place where the first search began.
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
mod border;
mod finder;
mod rescue;
mod squares;
mod trip;

use crate::meter::reserved;
use crate::rescue::{KeptSearches, Opened};
pub use crate::search::{costs::Costs, patch::Patch};
use crate::{Distances, Grid, Plan, Point, Source, search::patch::corner_of};
use finder::Finder;
use trip::{Home, Trip};

/// The memory that recovery needs. Reuse it, and nothing is allocated but the plan.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    finder: Finder,
    /// The goals of a route, or the homes of a field.
    ends: Vec<Point>,
    opened: Opened,
    rescue: rescue::Rescue,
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
        goals.clone_into(&mut self.ends);
        self.ends.sort_unstable_by_key(|&goal| (goal.steps_to(from), goal));
        let (trip, mut route) = (Trip { grid, costs, cap: cost, home: Home::Cell(from) }, vec![]);
        self.finder.route(&trip, self.ends.iter().map(|&goal| (goal, cost)), &mut route)?;
        let doors = doors(grid, &[&route[1..]], cost);
        Some(Plan { cost, doors, routes: vec![route], meeting: None })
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
        self.ends = sources.iter().filter(is_in_use).map(|source| source.point()).collect();
        self.ends.sort_unstable_by_key(|&home| corner_of(home));
        let home = if let [one] = self.ends[..] { Home::Cell(one) } else { Home::Any(&self.ends) };
        let (trip, mut route) = (Trip { grid, costs: field, cap: cost, home }, vec![]);
        self.finder.route(&trip, [(to, cost)].into_iter(), &mut route)?;
        // A door under a source is paid for only by the source's own cost.
        let doors = doors(grid, &[&route[usize::from(field.has_cost(route[0], 0))..]], cost);
        Some(Plan { cost, doors, routes: vec![route], meeting: None })
    }

    /// Runs the `searches`, and returns the plan for a rescue that
    /// [can start](crate::rescue::can_start), or `None` where there is no way.
    pub fn rescue(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &mut impl KeptSearches,
    ) -> Option<Plan> {
        self.rescue.plan(&mut self.finder, self.opened.under(prisoners, grid), prisoners, searches)
    }

    /// The memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        let for_rescue = self.opened.scratch_bytes() + self.rescue.scratch_bytes();
        self.finder.scratch_bytes() + reserved(&self.ends) + for_rescue
    }
}

/// The doors along some `routes`, which cost `cost` together.
fn doors(grid: &Grid, routes: &[&[Point]], cost: u32) -> Vec<Point> {
    let most = routes.iter().map(|route| route.len()).sum::<usize>().min(cost as usize);
    let (mut doors, mut kept) = (vec![Point::default(); most], 0);
    for route in routes {
        // Each cell is written, and only a door is kept: a branch on it would be hard to predict.
        for &point in *route {
            let Some(spare) = doors.get_mut(kept) else { break };
            *spare = point;
            kept += usize::from(grid.bytes[point.y * grid.size().width() + point.x] != Grid::FLOOR);
        }
    }
    doors.truncate(kept);
    doors
}

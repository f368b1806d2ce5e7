//! From the costs that a search found back to a [`Plan`], reading only what lies near a cheapest
//! route.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps. So every cell that tight steps lead back to from the goal
//! lies on a cheapest route, and a search among those cells finds the one with the fewest steps.
//!
//! ```text
//! costs          tight steps back from G
//! S 0 1 2        S < < .
//! 0 * 1 2        . * ^ .
//! 1 2 1 G        . . ^ G
//! ```
//!
//! That search is steered at the start, as A* is, so on open ground it reads little but the route
//! itself. It depends on nothing but the true costs, so every variant gives the same route.

mod back;
mod goals;
mod marks;
mod meeting;
mod stacks;
mod steps;

use smallvec::SmallVec;

use crate::rescue::KeptSearches;
use crate::{Distances, Grid, Plan, Point, Source};
use back::{Back, Home};
use goals::{Border, Listed};
use meeting::Meetings;
use steps::{Began, Steps};

/// The costs that a search found, in whatever form it keeps them.
pub trait Costs {
    /// Whether the search reached `point` at `cost`. A point outside the grid has no cost.
    ///
    /// Where all doors cost 1, the true cost of a reached point is `cost`, `cost + 1` or
    /// `cost + 2`, so it is enough to keep costs modulo 3.
    fn has_cost(&self, point: Point, cost: u32) -> bool;

    /// [`has_cost`](Self::has_cost) for the neighbours of `point`: bits 0 to 3 stand for those
    /// above, left, right and below.
    #[inline(always)]
    fn neighbours_with_cost(&self, point: Point, cost: u32) -> u8 {
        let has = |side: usize| u8::from(self.has_cost(steps::beside(point, side), cost)) << side;
        has(0) | has(1) | has(2) | has(3)
    }
}

impl Costs for Distances {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.size.index(point).is_ok_and(|index| self.costs[index] == cost)
    }
}

impl<C: Costs> Costs for &C {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        C::has_cost(self, point, cost)
    }

    #[inline(always)]
    fn neighbours_with_cost(&self, point: Point, cost: u32) -> u8 {
        C::neighbours_with_cost(self, point, cost)
    }
}

/// The memory that recovery needs. Reuse it, and nothing is allocated but the plan.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    back: Back,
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
    /// less than `cost`.
    #[inline]
    pub fn route(
        &mut self,
        grid: &Grid,
        costs: &impl Costs,
        from: Point,
        goals: &[Point],
        cost: u32,
    ) -> Option<Plan> {
        let steps = Steps::new(grid, costs, Began::OnFloor([from; 2]), Some(cost));
        let goals = Listed::new(&mut self.goals, goals, &from, cost);
        let mut route = Vec::new();
        self.back.search(&steps, &from, goals, &mut route)?;
        Some(Plan { cost, doors: steps.doors(&[&route], cost), routes: vec![route], meeting: None })
    }

    pub(crate) fn in_field(
        &mut self,
        grid: &Grid,
        field: &Distances,
        sources: &[Source],
        to: Point,
        cost: u32,
    ) -> Option<Plan> {
        let (steps, home) =
            (Steps::new(grid, field, Began::Anywhere, None), Sources::new(field, sources)?);
        let mut route = Vec::new();
        self.back.search(
            &steps,
            &home,
            Listed::new(&mut self.goals, &[to], &home, cost),
            &mut route,
        )?;
        // A door under a source is paid for only by the source's own cost.
        let paid = &route[usize::from(field.has_cost(route[0], 0))..];
        Some(Plan { cost, doors: steps.doors(&[paid], cost), routes: vec![route], meeting: None })
    }

    /// Runs the `searches`, and returns the plan for a rescue that
    /// [can start](crate::rescue::can_start), or `None` where there is no way.
    pub fn rescue(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &mut impl KeptSearches,
    ) -> Option<Plan> {
        let exits = [searches.escape(0)?, searches.escape(1)?];
        let separately = exits[0] + exits[1];
        // One level further out than the answer needs, a door can still tie for the least price.
        let limit = exits[0].min(exits[1]) + 1;
        let together = if limit == 1 { None } else { searches.meet(limit) };
        match together.filter(|&price| price < separately) {
            Some(price) => self.meetings.plan(&mut self.back, grid, prisoners, searches, price),
            None => self.leave_separately(grid, prisoners, searches, exits),
        }
    }

    fn leave_separately(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &impl KeptSearches,
        exits: [u32; 2],
    ) -> Option<Plan> {
        let (mut routes, costs) = (vec![Vec::new(); 2], [0, 1].map(|who| searches.costs(who)));
        let steps =
            |who: usize| Steps::new(grid, &costs[who], Began::OnFloor(prisoners), Some(exits[who]));
        for (who, route) in routes.iter_mut().enumerate() {
            // Only level 0 is left unfinished. After any other, the costs show the true exits.
            let is_exit = |point| exits[who] == 0 || costs[who].has_cost(point, exits[who]);
            let border = Border::new(grid.size(), prisoners[who], exits[who], is_exit);
            self.back.search(&steps(who), &prisoners[who], border, route)?;
        }
        let cost = exits[0] + exits[1];
        Some(Plan {
            cost,
            doors: steps(0).doors(&[&routes[0], &routes[1]], cost),
            routes,
            meeting: None,
        })
    }

    /// The memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        self.back.scratch_bytes()
            + crate::meter::reserved(&self.goals)
            + self.meetings.scratch_bytes()
    }
}

/// The sources of a field that no other source reaches more cheaply.
struct Sources {
    sorted: SmallVec<[Point; 8]>,
    /// The corners of the box around them.
    low: Point,
    high: Point,
}

impl Sources {
    fn new(field: &Distances, sources: &[Source]) -> Option<Self> {
        let in_use = sources.iter().filter(|source| field.has_cost(source.point(), source.cost()));
        let mut sorted: SmallVec<_> = in_use.map(|source| source.point()).collect();
        sorted.sort_unstable();
        let rows = || sorted.iter().map(|point: &Point| point.y);
        let (low, high) = (
            Point::new(sorted.first()?.x, rows().min()?),
            Point::new(sorted.last()?.x, rows().max()?),
        );
        Some(Self { sorted, low, high })
    }
}

impl Home for Sources {
    fn estimate(&self, point: Point) -> usize {
        point.steps_to(Point::new(
            point.x.clamp(self.low.x, self.high.x),
            point.y.clamp(self.low.y, self.high.y),
        ))
    }

    fn holds(&self, point: Point) -> bool {
        self.estimate(point) == 0 && self.sorted.binary_search(&point).is_ok()
    }
}

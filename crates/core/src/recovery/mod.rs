//! From the costs that a search found back to a [`Plan`], 64 cells at a time.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps. So a search back from the goal over tight steps finds the
//! cheapest route with the fewest steps. It ends at a *source*, where the first search began.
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
//! To read the code, start with `back.rs`, and look up its verbs in `bitboard.rs` and `blocks.rs`.
//! A maze takes the shorter way of `corridors.rs`.

mod back;
mod bitboard;
mod blocks;
mod border;
mod corridors;
mod packed;
mod query;
mod rescue;

use crate::guard;
use crate::meter::reserved;
use crate::rescue::{KeptSearches, Opened};
pub use crate::search::{costs::Costs, patch::Patch};
use crate::{Distances, Grid, Plan, Point, Side, Source};
use back::{BackwardSearch, WhichRoute};
use corridors::Corridors;
use query::{BackwardQuery, Sources};

/// The order in which the first route prefers its steps.
pub const SIDES_IN_ORDER: [Side; 4] = [Side::West, Side::East, Side::North, Side::South];

/// Whether a route between these ends that costs more than 0 must be the *first route*: the one that
/// at each cell takes the first of [`SIDES_IN_ORDER`] that keeps it cheapest and shortest.
///
/// That route can be found in other ways too, as the sweep does with its keys. It takes recovery a
/// little longer, so it is promised only where those keys can fit, and where doors are dense enough for
/// the sweep to win.
#[inline]
pub fn takes_first_route(grid: &Grid, sources: &[Point], goals: &[Point]) -> bool {
    !grid.has_costs()
        && grid.size().width() + grid.size().height() <= 256
        && sources.len() == 1
        && goals.len() == 1
        && grid.has_dense_doors()
}

/// The plan that walks a `route` of this `cost`.
pub fn plan_along(grid: &Grid, route: Vec<Point>, cost: u32) -> Plan {
    Plan { cost, doors: doors(grid, &[&route[1..]], cost), routes: vec![route], meeting: None }
}

/// The memory that recovery needs. Reuse it, and nothing is allocated but the plan.
#[derive(Clone, Debug, Default)]
pub struct Recovery {
    back: BackwardSearch,
    corridors: Corridors,
    sources: Vec<Point>,
    goals: Vec<Point>,
    opened: Opened,
    rescue: rescue::RescueRecovery,
}

impl Recovery {
    /// A recovery that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The plan from any of `sources` to the nearest of `goals`. All are inside the grid, and the
    /// cheapest goal costs `cost`. It is `None` only if that is not so.
    ///
    /// The search may have stopped at the first goal: `costs` need only hold every cell that costs
    /// less than `cost`. So for a `cost` of 0 they are not read at all.
    pub fn route(
        &mut self,
        grid: &Grid,
        costs: &dyn Costs,
        sources: &[Point],
        goals: &[Point],
        cost: u32,
    ) -> Option<Plan> {
        self.sources.clear();
        guard::reserve(&mut self.sources, sources.len());
        self.sources.extend(sources.iter().filter(|&&source| grid.cost(source).is_some()));
        Some(plan_along(grid, self.cheapest_route(grid, costs, goals, cost)?, cost))
    }

    /// The plan between two cells that floor alone is known to join.
    pub fn on_floor(&mut self, grid: &Grid, from: Point, to: Point) -> Option<Plan> {
        self.route(grid, &Unread, &[from], &[to], 0)
    }

    /// The fewest tight steps from one of the sources to one of the `goals` that cost `cost`.
    fn cheapest_route(
        &mut self,
        grid: &Grid,
        costs: &dyn Costs,
        goals: &[Point],
        cost: u32,
    ) -> Option<Vec<Point>> {
        let is_first = cost > 0 && takes_first_route(grid, &self.sources, goals);
        let wanted = if is_first { WhichRoute::First } else { WhichRoute::Any };
        let (source, mut route) = (Sources::among(&mut self.sources), Vec::new());
        let query = BackwardQuery { grid, costs, cap: cost, source };
        if let (Sources::Cell(source), &[goal]) = (source, goals)
            && let only @ Some(_) =
                self.corridors.only_route(&mut self.back.blocks, &query, source, goal)
        {
            return only;
        }
        goals.clone_into(&mut self.goals);
        self.goals.sort_unstable_by_key(|&goal| (source.estimate(goal), goal));
        self.back.route(&query, &mut self.goals.iter().copied(), wanted, &mut route)?;
        Some(route)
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
        self.sources = sources.iter().filter(is_in_use).map(|source| source.point()).collect();
        let route = self.cheapest_route(grid, &field, &[to], cost)?;
        // A door under a source is paid for only by the source's own cost.
        let doors = doors(grid, &[&route[usize::from(field.has_cost(route[0], 0))..]], cost);
        Some(Plan { cost, doors, routes: vec![route], meeting: None })
    }

    /// Runs the `searches`, and returns the plan for a rescue that
    /// [can start](crate::validate::rescue), or `None` if a prisoner cannot get out.
    pub fn rescue(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &mut impl KeptSearches,
    ) -> Option<Plan> {
        self.rescue.plan(&mut self.back, self.opened.under(prisoners, grid), prisoners, searches)
    }

    /// The memory that it holds.
    pub fn scratch_bytes(&self) -> usize {
        let for_rescue = self.opened.scratch_bytes() + self.rescue.scratch_bytes();
        self.back.scratch_bytes()
            + self.corridors.scratch_bytes()
            + reserved(&self.sources)
            + reserved(&self.goals)
            + for_rescue
    }
}

/// The costs of a route that costs 0, which are never read.
struct Unread;

impl Costs for Unread {
    fn has_cost(&self, _: Point, _: u32) -> bool {
        false
    }

    fn tight_steps(&self, _: &Patch<'_>) -> [u64; 4] {
        [0; 4]
    }
}

/// The doors along some `routes`, which cost `cost` together.
fn doors(grid: &Grid, routes: &[&[Point]], cost: u32) -> Vec<Point> {
    let most = routes.iter().map(|route| route.len()).sum::<usize>().min(cost as usize);
    let (mut doors, mut kept) = (guard::filled(most, Point::default()), 0);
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

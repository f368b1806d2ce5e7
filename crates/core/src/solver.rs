//! The one trait behind every variant.

use crate::meter::Metered;
use crate::recovery::Recovery;
use crate::rescue::{self, Fields, Searched};
use crate::{Distances, Error, Grid, Job, Plan, Point, Refusal, Size, Source, Wanted, validate};

/// An algorithm that finds the fewest doors. A solver owns its scratch memory, so reuse it.
///
/// Only [`field`](Self::field) must be written. The other tasks are provided, and build on it:
/// they allocate, and search the whole grid.
///
/// Where doors have costs, "the fewest doors" means the least sum. Besides the errors listed, each
/// task refuses a door above [`highest_cost`](Self::highest_cost), and a sum above
/// [`Distances::MAX_COST`].
pub trait Solver {
    /// Fills `distances` with the fewest doors from any of `sources` to every cell.
    ///
    /// Cells that cost more than `limit` stay unreached. A source on a wall reaches nothing.
    ///
    /// # Errors
    /// If a source is outside the grid.
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error>;

    /// The fewest doors from one cell to another, or `None` if the goal is unreachable or either is a wall.
    ///
    /// ```text
    /// from . # .      cost 1: a door at `from` would be free,
    ///      * * to     and one at `to` would be charged
    /// ```
    ///
    /// # Errors
    /// If either point is outside the grid.
    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.nearest(grid, &[from], &[to])
    }

    /// The fewest doors from any of `sources` to any of `goals`, or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// If a point is outside the grid.
    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        Ok(whole_field(self, grid, sources, goals)?.map(|(cost, _)| cost))
    }

    /// The doors and the route behind [`nearest`](Self::nearest). Among the cheapest routes, it
    /// has the fewest steps. To stop early, override it with the help of [`Recovery::route`].
    ///
    /// # Errors
    /// If a point is outside the grid.
    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let found = whole_field(self, grid, sources, goals)?;
        Ok(found
            .and_then(|(cost, field)| Recovery::new().route(grid, &&field, sources, goals, cost)))
    }

    /// The [`plan`](Self::plan), or `None` if it would cost more than `limit`. Override it to stop at the limit.
    ///
    /// # Errors
    /// If a point is outside the grid.
    fn plan_within(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<Option<Plan>, Error> {
        Ok(self.plan(grid, sources, goals)?.filter(|plan| plan.cost() <= limit))
    }

    /// The fewest doors to open so that both prisoners get outside, or `None` if one cannot.
    ///
    /// An opened door stays open, and outside the grid one walks freely. A door that a prisoner
    /// stands in is open already, and a prisoner in a wall cannot get out.
    ///
    /// ```text
    /// * * # * *
    /// * $ # $ *      cost 2: they share both doors
    /// * * * * *
    /// ```
    ///
    /// # Errors
    /// If either prisoner is outside the grid, or any door costs more than 1.
    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !validate::rescue(grid, prisoners)? {
            return Ok(None);
        }
        Ok(rescue::solve(&mut Fields::new().search(self, grid, prisoners)?))
    }

    /// The doors and the routes behind [`rescue`](Self::rescue). The prisoners meet only if that
    /// saves a door. To stop early, override it with the help of [`Recovery::rescue`].
    ///
    /// # Errors
    /// As [`rescue`](Self::rescue).
    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !validate::rescue(grid, prisoners)? {
            return Ok(None);
        }
        let mut fields = Fields::new();
        let mut searched = fields.search(self, grid, prisoners)?;
        Ok(Recovery::new().rescue(grid, prisoners, &mut searched))
    }

    /// Answers many `jobs`, each in its place in what is `wanted`. By default that is a loop. A solver that gains
    /// from having several at once overrides it.
    ///
    /// # Errors
    /// At the first job that its own task would refuse.
    ///
    /// # Panics
    /// If there are fewer places than jobs.
    fn solve_many(&mut self, jobs: &[Job<'_>], mut wanted: Wanted<'_>) -> Result<(), Refusal> {
        jobs.iter().enumerate().try_for_each(|(index, &job)| wanted.ask_alone(self, index, job))
    }

    /// The most that a door may cost for this solver: 1 by default, and at most
    /// [`Grid::MAX_COST`]. Nothing in gridbreak hands a solver a grid with a costlier door.
    fn highest_cost(&self) -> u8 {
        Grid::DOOR
    }

    /// A new twin of this solver that counts its work, and that also traces its visits if it is given
    /// the size of a grid. The default has no twin.
    fn metered(&self, _trace: Option<Size>) -> Option<Box<dyn Metered>> {
        None
    }
}

/// The cost of the nearest goal if any is reachable, and the field that shows it.
fn whole_field<S: Solver + ?Sized>(
    solver: &mut S,
    grid: &Grid,
    sources: &[Point],
    goals: &[Point],
) -> Result<Option<(u32, Distances)>, Error> {
    validate::nearest(grid, solver.highest_cost(), sources, goals)?;
    let mut field = Distances::new();
    solver.field(
        grid,
        &Vec::from_iter(sources.iter().copied().map(Source::free)),
        None,
        &mut field,
    )?;
    Ok(goals.iter().filter_map(|&goal| field.get(goal)).min().map(|cost| (cost, field)))
}

impl Fields {
    /// Runs the three searches of a rescue, on a grid where they [can start](validate::rescue).
    ///
    /// # Errors
    /// If `solver` fails.
    pub fn search<'a, S: Solver + ?Sized>(
        &'a mut self,
        solver: &mut S,
        grid: &'a Grid,
        prisoners: [Point; 2],
    ) -> Result<Searched<'a>, Error> {
        self.search_with(grid, prisoners, |grid, sources, costs| {
            solver.field(grid, sources, None, costs)
        })
    }
}

//! The one trait behind every variant.

mod forward;

use crate::recovery::Recovery;
use crate::rescue::{self, Fields, Searched};
use crate::{Distances, Error, Grid, Plan, Point, Query, Source, Visits, Work};

/// A way to find the fewest doors. A solver owns its scratch memory, so reuse it.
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

    /// The fewest doors from one cell to another, or `None` if there is no way or either is a wall.
    ///
    /// ```text
    /// from . # .      cost 1: a door at `from` would be free,
    ///      * * to     and one at `to` would be charged
    /// ```
    ///
    /// # Errors
    /// If either point is outside the grid.
    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        grid.require_costs_up_to(self.highest_cost())?;
        if !grid.are_open([from, to])? {
            return Ok(None);
        }
        Ok(whole_field(self, grid, from)?.get(to))
    }

    /// The fewest doors to open so that both prisoners get outside, or `None` if one cannot.
    ///
    /// An opened door stays open, and outside the grid one walks freely. A door that a prisoner
    /// stands in is open already, and a prisoner in a wall has no way.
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
        Fields::new().rescue(self, grid, prisoners)
    }

    /// What [`Plan::nearest`] and [`Plan::route`] call. To stop early, override it with the help
    /// of [`Recovery::route`].
    ///
    /// # Errors
    /// If a point is outside the grid.
    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        grid.require_costs_up_to(self.highest_cost())?;
        grid.are_open(goals.iter().copied())?;
        let field = whole_field(self, grid, from)?;
        let cost = goals.iter().filter_map(|&goal| field.get(goal)).min();
        Ok(cost.and_then(|cost| Recovery::new().route(grid, &field, from, goals, cost)))
    }

    /// What [`Plan::rescue`] calls. To stop early, override it with the help of
    /// [`Recovery::rescue`].
    ///
    /// # Errors
    /// As [`rescue`](Self::rescue).
    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        let mut fields = Fields::new();
        Ok(Recovery::new().rescue(grid, prisoners, &mut fields.search(self, grid, prisoners)?))
    }

    /// The most that a door may cost for this solver: 1 by default, and at most
    /// [`Grid::MAX_COST`]. Nothing in gridbreak hands a solver a grid with a dearer door.
    fn highest_cost(&self) -> u8 {
        Grid::DOOR
    }

    /// Lends `run` a counting twin of this solver, and returns the work that its searches did.
    ///
    /// Counting in a twin costs the solver itself nothing. The default counts nothing, and
    /// returns `None` without calling `run`.
    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let _ = run;
        None
    }

    /// Answers `query` in a counting twin, and returns where that did its work; or `None` if the
    /// query fails, or this solver does not trace. The default does not.
    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let _ = (grid, query);
        None
    }
}

fn whole_field<S: Solver + ?Sized>(
    solver: &mut S,
    grid: &Grid,
    from: Point,
) -> Result<Distances, Error> {
    let mut distances = Distances::new();
    solver.field(grid, &[Source::free(from)], None, &mut distances)?;
    Ok(distances)
}

impl Fields {
    /// The answer to [`Solver::rescue`].
    ///
    /// # Errors
    /// If either prisoner is outside the grid, or any door costs more than 1.
    pub fn rescue<S: Solver + ?Sized>(
        &mut self,
        solver: &mut S,
        grid: &Grid,
        prisoners: [Point; 2],
    ) -> Result<Option<u32>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        Ok(rescue::solve(&mut self.search(solver, grid, prisoners)?))
    }

    /// Runs the three searches, on a grid where they [can start](rescue::can_start).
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

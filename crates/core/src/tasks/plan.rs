//! Asking a solver for a plan.

use crate::recovery::Recovery;
use crate::{Distances, Error, Grid, Plan, Point, Solver, Source};

impl Plan {
    /// The plan for [`Solver::route`], or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// If either point is outside the grid, or its costs are too high.
    pub fn route(
        solver: &mut dyn Solver,
        grid: &Grid,
        from: Point,
        to: Point,
    ) -> Result<Option<Self>, Error> {
        solver.plan(grid, &[from], &[to])
    }

    /// The plan to the cheapest of `goals` to reach, or `None` if all are unreachable. Among
    /// goals of equal cost, it takes the one with the fewest steps. The route ends at that goal.
    ///
    /// Our variants do one search, which stops at the first goal that it reaches.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    pub fn nearest(
        solver: &mut dyn Solver,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Self>, Error> {
        solver.plan(grid, &[from], goals)
    }

    /// The plan to `to` from the `distances` that [`Solver::field`] gave for this `grid` and these
    /// `sources`, or `None` if it did not reach `to`. The route starts at a source, and the cost
    /// includes that source's own.
    ///
    /// # Errors
    /// If `to` is outside the grid, or the distances lead back to none of the sources.
    pub fn from_field(
        grid: &Grid,
        sources: &[Source],
        distances: &Distances,
        to: Point,
    ) -> Result<Option<Self>, Error> {
        grid.size().index(to)?;
        if distances.size() != grid.size() {
            return Err(Error::ForeignDistances);
        }
        let plan = |cost| Recovery::new().in_field(grid, distances, sources, to, cost);
        distances.get(to).map(|cost| plan(cost).ok_or(Error::ForeignDistances)).transpose()
    }
}

//! Putting a query to a solver.

use crate::meter::Tally;
use crate::{Error, Grid, Plan, Query, Solver, Visits};

impl Query {
    /// Refuses a `grid` whose costs `solver` cannot do, or that this query does not allow.
    ///
    /// # Errors
    /// [`Error::CostTooHigh`] or [`Error::RescueWithCosts`].
    #[inline]
    pub fn check_costs<S: Solver + ?Sized>(self, solver: &S, grid: &Grid) -> Result<(), Error> {
        match self {
            _ if !grid.has_costs() => Ok(()),
            Self::Route { .. } | Self::Exit { .. } => {
                grid.require_costs_up_to(solver.highest_cost())
            }
            Self::Rescue { .. } => Err(Error::RescueWithCosts),
        }
    }

    /// The answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    #[inline]
    pub fn solve(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<u32>, Error> {
        self.check_costs(solver, grid)?;
        match self {
            Self::Route { from, to } => solver.route(grid, from, to),
            Self::Rescue { prisoners } => solver.rescue(grid, prisoners),
            Self::Exit { .. } => Ok(self.plan(solver, grid)?.map(|plan| plan.cost())),
        }
    }

    /// The doors and routes behind the answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    pub fn plan(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<Plan>, Error> {
        match self {
            Self::Route { from, to } => Plan::route(solver, grid, from, to),
            Self::Rescue { prisoners } => Plan::rescue(solver, grid, prisoners),
            Self::Exit { from } => {
                let exits = crate::rescue::entrances(grid).map(|it| it.point());
                Plan::nearest(solver, grid, from, &exits.collect::<Vec<_>>())
            }
        }
    }

    /// [`Solver::trace`], for a counting `twin` that holds a [tracing](Tally::tracing) tally.
    pub fn trace<S: Solver>(
        self,
        mut twin: S,
        grid: &Grid,
        into_tally: impl FnOnce(S) -> Tally,
    ) -> Option<Visits> {
        self.solve(&mut twin, grid).ok()?;
        into_tally(twin).into_visits()
    }
}

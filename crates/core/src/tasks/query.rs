//! Putting a query to a solver.

use crate::{
    Error, Grid, Job, Plan, Point, Query, Refusal, Solver, Source, Visits, Wanted, rescue, validate,
};

impl Query {
    /// The answer on `grid`, or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    #[inline]
    pub fn solve<S: Solver + ?Sized>(
        self,
        solver: &mut S,
        grid: &Grid,
    ) -> Result<Option<u32>, Error> {
        // An outside solver's own `route` and `rescue` rely on getting only the costs that they take.
        match self {
            Self::Route { from, to } => {
                if grid.has_costs() {
                    grid.require_costs_up_to(solver.highest_cost())?;
                }
                solver.route(grid, from, to)
            }
            Self::Rescue { prisoners } => {
                validate::rescue(grid, prisoners).and_then(|_| solver.rescue(grid, prisoners))
            }
            Self::Exit { from } => solver.nearest(grid, &[from], &exits(grid)),
        }
    }

    /// The doors and routes behind the answer on `grid`, or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    pub fn plan(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<Plan>, Error> {
        match self {
            Self::Route { from, to } => solver.plan(grid, &[from], &[to]),
            Self::Rescue { prisoners } => solver.plan_rescue(grid, prisoners),
            Self::Exit { from } => solver.plan(grid, &[from], &exits(grid)),
        }
    }

    /// Where `solver` does its work on its way to the answer; or `None` if that fails, or it has
    /// no [metered](Solver::metered) twin.
    pub fn trace(self, solver: &dyn Solver, grid: &Grid) -> Option<Visits> {
        let mut twin = solver.metered(Some(grid.size()))?;
        self.solve(&mut *twin, grid).ok()?;
        let pick = twin.picks().first().map(|&(pick, _)| pick);
        twin.visits().map(|visits| Visits { pick, ..visits.clone() })
    }
}

impl Wanted<'_> {
    /// Has a `solver` answer one `job` on its own, into the place with this `index`.
    ///
    /// # Errors
    /// If it refuses.
    #[inline]
    pub fn ask_alone<S: Solver + ?Sized>(
        &mut self,
        solver: &mut S,
        index: usize,
        job: Job<'_>,
    ) -> Result<(), Refusal> {
        let Job { grid, query } = job;
        match self {
            Self::Costs(costs) => query.solve(solver, grid).map(|cost| costs[index] = cost),
            Self::Fields(fields) => {
                grid.require_costs_up_to(solver.highest_cost()).and_then(|()| {
                    solver.field(grid, &[Source::free(query.ends()[0])], None, &mut fields[index])
                })
            }
        }
        .map_err(|error| Refusal { index, error })
    }
}

fn exits(grid: &Grid) -> Vec<Point> {
    rescue::entrances(grid).map(|entrance| entrance.point()).collect()
}

//! Putting a query to a solver.

use crate::{Error, Grid, Plan, Point, Query, Solver, Visits, opening, rescue};

impl Query {
    /// The answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    #[inline]
    pub fn solve(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<u32>, Error> {
        // An outside solver's own `route` and `rescue` rely on getting only the costs that they take.
        match self {
            Self::Route { from, to } => {
                if grid.has_costs() {
                    grid.require_costs_up_to(solver.highest_cost())?;
                }
                solver.route(grid, from, to)
            }
            Self::Rescue { prisoners } => {
                opening::rescue(grid, prisoners).and_then(|_| solver.rescue(grid, prisoners))
            }
            Self::Exit { from } => solver.nearest(grid, &[from], &exits(grid)),
        }
    }

    /// The doors and routes behind the answer on `grid`, or `None` where there is no way.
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

fn exits(grid: &Grid) -> Vec<Point> {
    rescue::entrances(grid).map(|entrance| entrance.point()).collect()
}

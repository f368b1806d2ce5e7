/// Implements [`Solver`](crate::Solver) for a newtype, by passing every call on to the solver inside.
///
/// A variant thus keeps its engine, with its queue and its [`Meter`](crate::meter::Meter), private.
#[macro_export]
macro_rules! forward_solver {
    ($newtype:ty) => {
        const _: () = {
            use $crate::{
                Distances, Error, Grid, Plan, Point, Query, Solver, Source, Visits, Work,
            };

            impl Solver for $newtype {
                fn field(
                    &mut self,
                    grid: &Grid,
                    sources: &[Source],
                    limit: Option<u32>,
                    distances: &mut Distances,
                ) -> Result<(), Error> {
                    self.0.field(grid, sources, limit, distances)
                }

                fn route(
                    &mut self,
                    grid: &Grid,
                    from: Point,
                    to: Point,
                ) -> Result<Option<u32>, Error> {
                    self.0.route(grid, from, to)
                }

                fn rescue(
                    &mut self,
                    grid: &Grid,
                    prisoners: [Point; 2],
                ) -> Result<Option<u32>, Error> {
                    self.0.rescue(grid, prisoners)
                }

                fn plan_nearest(
                    &mut self,
                    grid: &Grid,
                    from: Point,
                    goals: &[Point],
                ) -> Result<Option<Plan>, Error> {
                    self.0.plan_nearest(grid, from, goals)
                }

                fn plan_rescue(
                    &mut self,
                    grid: &Grid,
                    prisoners: [Point; 2],
                ) -> Result<Option<Plan>, Error> {
                    self.0.plan_rescue(grid, prisoners)
                }

                fn highest_cost(&self) -> u8 {
                    self.0.highest_cost()
                }

                fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
                    self.0.count_work(run)
                }

                fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
                    self.0.trace(grid, query)
                }
            }
        };
    };
}

//! The control, as a solver.

use gridbreak_core::meter::{Metered, Tally};
use gridbreak_core::{Distances, Error, Grid, Point, Size, Solver, Source, Unit};

use super::traced::Traced;
use super::zero_one_bfs::{field, rescue, route};

/// The 0-1 BFS that tutorials teach: nested vectors made anew for each case, a deque of coordinate
/// pairs, bounds tests, no early exit, and for `rescue` a padded ring and three whole searches.
///
/// It shows what tuning buys, and as it never changes, it makes two runs comparable.
#[derive(Clone, Copy, Debug, Default)]
pub struct Textbook;

impl Solver for Textbook {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        field(grid, sources, limit, distances, &mut |_, _, _| ())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        route(grid, from, to, &mut |_, _, _| ())
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        rescue(grid, prisoners, &mut |_, _, _| ())
    }

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        Some(Box::new(Traced(Tally::new(trace, Unit::Cell))))
    }
}

//! The control's own searches, with a count of what they visit.

use gridbreak_core::meter::{Meter, Metered, Tally};
use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source, Visits, Work};

use super::zero_one_bfs;

pub(super) struct Traced(pub(super) Tally);

impl Traced {
    /// Notes each visit to a copy of `grid` that lies inside so many `rings` of floor.
    fn noting(&mut self, grid: &Grid, rings: usize) -> impl FnMut(Point, u32, usize) {
        let size = grid.size();
        move |Point { x, y }, cost, waiting| {
            let cell = Point::new(x.wrapping_sub(rings), y.wrapping_sub(rings));
            self.0.visit(cost, waiting);
            self.0.covers(size.index(cell).ok().map(|_| cell).into_iter());
        }
    }
}

impl Solver for Traced {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        zero_one_bfs::field(grid, sources, limit, distances, &mut self.noting(grid, 0))
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        zero_one_bfs::route(grid, from, to, &mut self.noting(grid, 0))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        zero_one_bfs::rescue(grid, prisoners, &mut self.noting(grid, 1))
    }
}

impl Metered for Traced {
    fn work(&self) -> Work {
        // It keeps no memory from one search to the next.
        self.0.work(0)
    }

    fn visits(&self) -> Option<&Visits> {
        self.0.visits()
    }
}

//! One queue on one board.

use std::ops::ControlFlow::{self, Break, Continue};

use gridbreak_core::guard;
use gridbreak_core::meter::Meter;
use gridbreak_core::{Distances, Error, Grid, Point, Rect, Source};

use crate::board::{Board, CLOSED};
use crate::queue::Queue;

/// Even the heap searches a smaller board in a tenth of a second, so that need not be stopped.
const LARGE_BOARD: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct QueueSearch<Q> {
    pub(crate) board: Board,
    pub(crate) queue: Q,
    /// The cell at which the last expansion paused, or else the source.
    pub(crate) latest: Point,
}

impl<Q: Queue> QueueSearch<Q> {
    pub(crate) fn start(&mut self, grid: &Grid, subgrid: Rect, endpoints: Option<[Point; 2]>) {
        self.board.load(grid, subgrid, endpoints);
        self.queue.reset(&self.board);
    }

    /// Adds `source` if its cell is open and `suits`, given what entering it costs.
    fn seed_if(&mut self, source: Source, suits: impl Fn(u8) -> bool) {
        if let Some(cell) = self.board.cell(source.point())
            && let state = &mut self.board.states()[cell]
            && *state != CLOSED
            && suits(*state)
        {
            *state = CLOSED;
            self.queue.seed(cell as u32, source.cost());
        }
    }

    pub(crate) fn seed(&mut self, point: Point) {
        self.latest = point;
        self.seed_if(Source::free(point), |_| true);
    }

    #[inline]
    pub(crate) fn run(
        &mut self,
        limit: u32,
        meter: &mut impl Meter,
        settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        if meter.is_tracing() || self.board.cells() >= LARGE_BOARD && guard::is_stoppable() {
            self.run_watched(limit, meter, settle)
        } else {
            self.queue.run(&mut self.board, limit, meter, settle)
        }
    }

    /// [`run`](Self::run), for a search that is traced or may be asked to stop. The plain loop pays for neither.
    #[cold]
    fn run_watched(
        &mut self,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        let is_tracing = meter.is_tracing();
        let mut cells = Vec::new();
        let found = self.queue.run(&mut self.board, limit, meter, |cell, cost| {
            if is_tracing {
                cells.push(cell);
            }
            // A hash picks one cell in 4,096. A count would start again at every short expansion.
            if cell.wrapping_mul(0x9E37_79B9) < 1 << 20 {
                guard::checkpoint();
            }
            settle(cell, cost)
        });
        for cell in cells {
            meter.covers([self.board.point(cell as usize)].into_iter());
        }
        found
    }

    /// Runs until `settle` breaks or no cell within the `limit` is left, and ends the search.
    #[inline]
    pub(crate) fn find(
        &mut self,
        limit: u32,
        meter: &mut impl Meter,
        settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Result<Option<u32>, Error> {
        let found = self.run(limit.min(Distances::MAX_COST), meter, settle);
        meter.stop(self.queue.waiting());
        if found.is_none() && limit > Distances::MAX_COST && self.queue.waiting() > 0 {
            return Err(Error::Overflow);
        }
        Ok(found)
    }

    /// Settles every cell up to `limit`, and ends the search.
    pub(crate) fn spread<I: Iterator<Item = Source>>(
        &mut self,
        sources: impl Fn() -> I,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32),
    ) {
        let starting_at = |cost: u32| sources().filter(move |source| source.cost() == cost);
        starting_at(0).for_each(|source| self.seed_if(source, |_| true));
        // A source of cost 1 joins when level 0 is over, which may reach it for nothing. One on a
        // costly door cannot wait, or level 0 would push it at the door's cost.
        if self.board.has_costs() {
            starting_at(1).for_each(|source| self.seed_if(source, |cost| cost > Grid::DOOR));
        }
        for (until, is_last) in [(0, false), (limit, true)] {
            if is_last {
                starting_at(1).for_each(|source| self.seed_if(source, |_| true));
            }
            self.run(until, meter, |cell, cost| {
                settle(cell, cost);
                Continue(())
            });
        }
        meter.stop(self.queue.waiting());
    }

    /// Makes `costs` an unreached cost for each cell of the board.
    pub(crate) fn unreached<'a>(&self, costs: &'a mut Vec<u32>) -> &'a mut [u32] {
        costs.clear();
        guard::resize(costs, self.board.cells(), Distances::UNREACHED);
        costs
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.board.scratch_bytes() + self.queue.scratch_bytes()
    }
}

/// Breaks if `is_done`.
#[inline(always)]
pub(crate) fn stop_if(is_done: bool) -> ControlFlow<()> {
    if is_done { Break(()) } else { Continue(()) }
}

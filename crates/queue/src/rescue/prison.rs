//! Starting and stopping the search of one leg.

use std::ops::ControlFlow::Continue;

use gridbreak_core::meter::Meter;
use gridbreak_core::rescue::{self, Leg};
use gridbreak_core::{Cell, Grid, Point, Rect};

use crate::queue::Queue;
use crate::search::{QueueSearch, stop_if};

pub(crate) struct Prison<'a, Q, M> {
    pub(crate) search: &'a mut QueueSearch<Q>,
    pub(crate) meter: &'a mut M,
    pub(crate) grid: &'a Grid,
    pub(crate) prisoners: [Point; 2],
}

impl<Q: Queue, M: Meter> Prison<'_, Q, M> {
    /// Starts the search of one `leg`. A prisoner's is steered at the nearest corner.
    pub(super) fn start(&mut self, leg: Leg) {
        let (from, last) = (leg.prisoner(self.prisoners), self.grid.size().bottom_right());
        let nearer_end = |at: usize, last: usize| if 2 * at < last { 0 } else { last };
        let endpoints = from
            .map(|from| [from, Point::new(nearer_end(from.x, last.x), nearer_end(from.y, last.y))]);
        self.search.start(self.grid, Rect::whole(self.grid.size()), endpoints);
        self.prisoners.into_iter().for_each(|prisoner| self.search.board.open(prisoner));
        from.into_iter().for_each(|from| self.search.seed(from));
    }

    /// Runs until `settle` says that a cell is on the border, and then to the end of that level.
    #[inline]
    pub(super) fn escape(&mut self, mut settle: impl FnMut(usize, u32) -> bool) -> Option<u32> {
        let exit = self
            .search
            .run(u32::MAX, self.meter, |cell, cost| stop_if(settle(cell as usize, cost)));
        if let Some(exit @ 1..) = exit {
            self.search.run(exit, self.meter, |cell, cost| {
                settle(cell as usize, cost);
                Continue(())
            });
        }
        self.meter.stop(self.search.queue.waiting());
        exit
    }

    /// Neither prisoner is on the border, or this would not be needed: the grid's entrances stand.
    #[inline]
    pub(super) fn come_in(&mut self, limit: u32, mut settle: impl FnMut(usize, u32)) {
        let entrances = || rescue::entrances(self.grid);
        self.search.spread(entrances, limit, self.meter, |cell, cost| settle(cell as usize, cost));
    }
}

/// Whether `point` is a door that no prisoner stands in.
pub(super) fn is_shut(grid: &Grid, prisoners: [Point; 2], point: Point) -> bool {
    grid.get(point) == Some(Cell::Door) && !prisoners.contains(&point)
}

//! The three searches of `rescue`: summed as they go for the cost, or kept apart for the plan.

use std::ops::ControlFlow::Continue;

use bitvec::vec::BitVec;
use gridbreak_core::meter::Meter;
use gridbreak_core::recovery::Costs;
use gridbreak_core::rescue::{self, KeptSearches, Searches};
use gridbreak_core::{Cell, Distances, Grid, Point};

use crate::Queue;
use crate::board::OnBoard;
use crate::search::{Search, stop_if};
use crate::window::Window;

pub(crate) struct Prison<'a, Q, M> {
    pub(crate) search: &'a mut Search<Q>,
    pub(crate) meter: &'a mut M,
    pub(crate) grid: &'a Grid,
    pub(crate) prisoners: [Point; 2],
}

impl<Q: Queue, M: Meter> Prison<'_, Q, M> {
    /// Starts a search from a prisoner, heading for the nearest corner; or from outside.
    fn start(&mut self, prisoner: Option<usize>) {
        let (from, last) =
            (prisoner.map(|who| self.prisoners[who]), self.grid.size().bottom_right());
        let nearer_end = |at: usize, last: usize| if 2 * at < last { 0 } else { last };
        let heading = from
            .map(|from| [from, Point::new(nearer_end(from.x, last.x), nearer_end(from.y, last.y))]);
        self.search.start(self.grid, Window::whole(self.grid.size()), heading);
        self.prisoners.into_iter().for_each(|prisoner| self.search.board.open(prisoner));
        from.into_iter().for_each(|from| self.search.seed(from));
    }

    /// Runs until `settle` says that a cell is on the border, and then to the end of that level.
    #[inline]
    fn escape(&mut self, mut settle: impl FnMut(usize, u32) -> bool) -> Option<u32> {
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
    fn come_in(&mut self, limit: u32, mut settle: impl FnMut(usize, u32)) {
        let entrances = || rescue::entrances(self.grid);
        self.search.spread(entrances, limit, self.meter, |cell, cost| settle(cell as usize, cost));
    }
}

/// What the three searches paid too often at `point`.
fn overpaid(grid: &Grid, prisoners: [Point; 2], point: Point) -> u32 {
    2 * u32::from(grid.get(point) == Some(Cell::Door) && !prisoners.contains(&point))
}

/// In a running sum, the two top bits count the prisoners who have reached the cell.
const REACHED_ONCE: u32 = 1 << 30;
/// The next bit marks the border. The sum of their costs lies below it.
const BORDER: u32 = 1 << 29;

pub(crate) struct Summed<'a, Q, M> {
    pub(crate) prison: Prison<'a, Q, M>,
    pub(crate) sums: &'a mut Vec<u32>,
}

impl<Q: Queue, M: Meter> Summed<'_, Q, M> {
    fn clear_sums(&mut self) {
        let board = &self.prison.search.board;
        let (cells, stride) = (board.cells(), board.stride());
        self.sums.clear();
        self.sums.resize(cells, 0);
        self.sums[stride..2 * stride].fill(BORDER);
        self.sums[cells - 2 * stride..].fill(BORDER);
        for row in self.sums.chunks_exact_mut(stride) {
            (row[0], row[stride - 2]) = (BORDER, BORDER);
        }
    }
}

impl<Q: Queue, M: Meter> Searches for Summed<'_, Q, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        self.prison.start(Some(prisoner));
        if prisoner == 0 {
            self.clear_sums();
        }
        let sums = self.sums.as_mut_slice();
        self.prison.escape(|cell, cost| {
            sums[cell] += REACHED_ONCE + cost;
            sums[cell] & BORDER != 0
        })
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.prison.start(None);
        let Prison { grid, prisoners, .. } = self.prison;
        let (sums, stride) = (self.sums.as_slice(), self.prison.search.board.stride());
        let mut best = Distances::UNREACHED;
        self.prison.come_in(limit, |cell, outside| {
            let total = outside + sums[cell] % BORDER;
            // Only a cell that could win as a door is worth the division that finds its point.
            if (sums[cell] >= 2 * REACHED_ONCE) & (total.saturating_sub(2) < best) {
                let point = Point::new(cell % stride, cell / stride - 1);
                best = best.min(total - overpaid(grid, prisoners, point));
            }
        });
        (best != Distances::UNREACHED).then_some(best)
    }
}

pub(crate) struct Kept<'a, Q, M> {
    pub(crate) prison: Prison<'a, Q, M>,
    pub(crate) costs: &'a mut [Vec<u32>; 3],
    pub(crate) border: &'a mut BitVec,
}

impl<Q: Queue, M: Meter> Kept<'_, Q, M> {
    /// Each cell that all three searches reached, with its price and their costs.
    fn priced(&self) -> impl Iterator<Item = (Point, u32, [u32; 3])> {
        let (Prison { search, grid, prisoners, .. }, [a, b, c]) = (&self.prison, &*self.costs);
        let cells = a.iter().zip(b).zip(c).map(|((&a, &b), &c)| [a, b, c]).enumerate();
        cells.filter(|(_, [a, b, c])| a | b | c != Distances::UNREACHED).map(|(cell, costs)| {
            let point = search.board.point(cell);
            (point, costs.iter().sum::<u32>() - overpaid(grid, *prisoners, point), costs)
        })
    }
}

impl<Q: Queue, M: Meter> Searches for Kept<'_, Q, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        self.prison.start(Some(prisoner));
        let search = &self.prison.search;
        if prisoner == 0 {
            self.border.clear();
            self.border.resize(search.board.cells(), false);
            let cells =
                self.prison.grid.size().border().filter_map(|point| search.board.cell(point));
            cells.for_each(|cell| self.border.set(cell, true));
        }
        let (costs, border) =
            (search.unreached(&mut self.costs[prisoner]), self.border.as_bitslice());
        self.prison.escape(|cell, cost| {
            costs[cell] = cost;
            border[cell]
        })
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.prison.start(None);
        let costs = self.prison.search.unreached(&mut self.costs[2]);
        self.prison.come_in(limit, |cell, cost| costs[cell] = cost);
        self.priced().map(|(_, price, _)| price).min()
    }
}

impl<Q: Queue, M: Meter> KeptSearches for Kept<'_, Q, M> {
    fn costs(&self, search: usize) -> impl Costs {
        OnBoard(&self.prison.search.board, &self.costs[search])
    }

    fn meetings(&self, price: u32, mut found: impl FnMut(Point, [u32; 3])) {
        self.priced()
            .filter(|&(_, here, _)| here == price)
            .for_each(|(point, _, costs)| found(point, costs));
    }
}

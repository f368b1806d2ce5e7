//! The plan of a rescue, for which each leg keeps its own costs.

use bitvec::vec::BitVec;
use gridbreak_core::guard;
use gridbreak_core::meter::Meter;
use gridbreak_core::recovery::Costs;
use gridbreak_core::rescue::{self, KeptSearches, Leg, Searches};
use gridbreak_core::{Distances, Point};

use super::prison::{Prison, is_shut};
use crate::board::BoardCosts;
use crate::queue::Queue;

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
            (point, rescue::price(costs, is_shut(grid, *prisoners, point)), costs)
        })
    }
}

impl<Q: Queue, M: Meter> Searches for Kept<'_, Q, M> {
    fn escape(&mut self, leg: Leg) -> Option<u32> {
        self.prison.start(leg);
        let search = &self.prison.search;
        if leg == Leg::First {
            guard::reset_bits(self.border, search.board.cells());
            let cells =
                self.prison.grid.size().border().filter_map(|point| search.board.cell(point));
            cells.for_each(|cell| self.border.set(cell, true));
        }
        let (costs, border) = (search.unreached(&mut self.costs[leg]), self.border.as_bitslice());
        self.prison.escape(|cell, cost| {
            costs[cell] = cost;
            border[cell]
        })
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.prison.start(Leg::Outside);
        let costs = self.prison.search.unreached(&mut self.costs[Leg::Outside]);
        self.prison.come_in(limit, |cell, cost| costs[cell] = cost);
        self.priced().map(|(_, price, _)| price).min()
    }
}

impl<Q: Queue, M: Meter> KeptSearches for Kept<'_, Q, M> {
    fn costs(&self, leg: Leg) -> impl Costs {
        BoardCosts(&self.prison.search.board, &self.costs[leg])
    }

    fn meetings(&self, price: u32, mut found: impl FnMut(Point, [u32; 3])) {
        self.priced()
            .filter(|&(_, here, _)| here == price)
            .for_each(|(point, _, costs)| found(point, costs));
    }
}

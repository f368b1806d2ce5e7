//! The cost of a rescue. The prisoners' costs are added up as they are found, in one array.

use gridbreak_core::guard;
use gridbreak_core::meter::Meter;
use gridbreak_core::rescue::{self, Leg, Searches};
use gridbreak_core::{Distances, Point};

use super::prison::{Prison, is_shut};
use crate::queue::Queue;

/// What is known of one cell. It is packed, so that a visit adds to it once and tests it once:
///
/// ```text
/// 31      30   29      28     0
/// [ arrivals | border |  cost  ]
/// ```
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sum(u32);

impl Sum {
    const INSIDE: Self = Self(0);
    const BORDER: Self = Self(1 << 29);
    const ONE_ARRIVAL: u32 = 1 << 30;

    /// A prisoner has got here at this `cost`.
    #[inline(always)]
    fn arrive(&mut self, cost: u32) {
        self.0 += Self::ONE_ARRIVAL + cost;
    }

    #[inline(always)]
    fn is_border(self) -> bool {
        self.0 & Self::BORDER.0 != 0
    }

    #[inline(always)]
    fn has_both_prisoners(self) -> bool {
        self.0 >= 2 * Self::ONE_ARRIVAL
    }

    /// What the prisoners who got here paid together.
    #[inline(always)]
    fn cost(self) -> u32 {
        self.0 % Self::BORDER.0
    }
}

pub(crate) struct Summed<'a, Q, M> {
    pub(crate) prison: Prison<'a, Q, M>,
    pub(crate) sums: &'a mut Vec<Sum>,
}

impl<Q: Queue, M: Meter> Summed<'_, Q, M> {
    fn clear_sums(&mut self) {
        let board = &self.prison.search.board;
        let (cells, stride) = (board.cells(), board.stride());
        self.sums.clear();
        guard::resize(self.sums, cells, Sum::INSIDE);
        self.sums[stride..2 * stride].fill(Sum::BORDER);
        self.sums[cells - 2 * stride..].fill(Sum::BORDER);
        for row in self.sums.chunks_exact_mut(stride) {
            (row[0], row[stride - 2]) = (Sum::BORDER, Sum::BORDER);
        }
    }
}

impl<Q: Queue, M: Meter> Searches for Summed<'_, Q, M> {
    fn escape(&mut self, leg: Leg) -> Option<u32> {
        self.prison.start(leg);
        if leg == Leg::First {
            self.clear_sums();
        }
        let sums = self.sums.as_mut_slice();
        self.prison.escape(|cell, cost| {
            sums[cell].arrive(cost);
            sums[cell].is_border()
        })
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.prison.start(Leg::Outside);
        let Prison { grid, prisoners, .. } = self.prison;
        let (sums, stride) = (self.sums.as_slice(), self.prison.search.board.stride());
        let mut best = Distances::UNREACHED;
        self.prison.come_in(limit, |cell, outside| {
            let price = |is_door| rescue::price([sums[cell].cost(), 0, outside], is_door);
            // Only a cell that could win as a door is worth the division that finds its point.
            if sums[cell].has_both_prisoners() & (price(false).saturating_sub(2) < best) {
                let point = Point::new(cell % stride, cell / stride - 1);
                best = best.min(price(is_shut(grid, prisoners, point)));
            }
        });
        (best != Distances::UNREACHED).then_some(best)
    }
}

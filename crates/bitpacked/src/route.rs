//! A route from both ends, on one board.

use fearless_simd::Simd;
use gridbreak_core::both_ends::{self, End, Ends, Turn};
use gridbreak_core::{Grid, Point};

use crate::costs::recorder::Recorder;
use crate::policy::SHORT_TURN;
use crate::search::{AtGoal, Orders, Search};

/// The doors between two cells that are not walls, or `None` if there is no way.
#[inline(always)]
pub(crate) fn doors_between<S: Simd>(
    simd: S,
    grid: &Grid,
    search: &mut Search,
    from: Point,
    to: Point,
) -> Option<u32> {
    search.start(simd, grid, End::Start, from, to);
    search.start(simd, grid, End::Goal, to, from);
    both_ends::meet(&mut BothEnds { simd, grid, search })
}

struct BothEnds<'a, S> {
    simd: S,
    grid: &'a Grid,
    search: &'a mut Search,
}

impl<S: Simd> Ends for BothEnds<'_, S> {
    #[inline(always)]
    fn take_turn(&mut self, end: End, level: u32, is_short: bool) -> Turn {
        let visits = if is_short { SHORT_TURN } else { usize::MAX };
        let orders = Orders { end, level, visits, at_goal: AtGoal::Stop };
        let turn = self.search.take_turn(self.simd, self.grid, orders, &mut Recorder::default());
        if turn == Turn::Paused && level == 0 {
            self.search.beckon(orders.end);
        }
        turn
    }

    #[inline(always)]
    fn waiting(&self, end: End) -> usize {
        self.search.waiting(end)
    }
}

//! A route from both ends, on one board.

use fearless_simd::Simd;
use gridbreak_core::both_ends::{self, End, Expansion, Frontiers};
use gridbreak_core::{Grid, Point};

use crate::costs::recorder::Recorder;
use crate::policy::SHORT_EXPANSION;
use crate::search::{AtGoal, ExpansionRequest, TileSearch};

/// The doors between two cells that are not walls, or `None` if the goal is unreachable.
#[inline(always)]
pub(crate) fn doors_between<S: Simd>(
    simd: S,
    grid: &Grid,
    search: &mut TileSearch,
    from: Point,
    to: Point,
) -> Option<u32> {
    search.start(simd, grid, End::Start, from, to);
    search.start(simd, grid, End::Goal, to, from);
    both_ends::meet(&mut TileFrontiers { simd, grid, search })
}

struct TileFrontiers<'a, S> {
    simd: S,
    grid: &'a Grid,
    search: &'a mut TileSearch,
}

impl<S: Simd> Frontiers for TileFrontiers<'_, S> {
    #[inline(always)]
    fn expand(&mut self, end: End, level: u32, is_short: bool) -> Expansion {
        let visits = if is_short { SHORT_EXPANSION } else { usize::MAX };
        let request = ExpansionRequest { end, level, visits, at_goal: AtGoal::Stop };
        let expansion = self.search.expand(self.simd, self.grid, request, &mut Recorder::default());
        if expansion == Expansion::Paused && level == 0 {
            self.search.steer_other_end(request.end);
        }
        expansion
    }

    #[inline(always)]
    fn waiting(&self, end: End) -> usize {
        self.search.waiting(end)
    }
}

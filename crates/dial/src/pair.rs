//! The ring where every door costs 1: two buckets, which swap at each level.
//!
//! ```text
//! now  (cost 3)  [ done done | a b c ]  <- floor
//! next (cost 4)  [ d e ]                <- door
//! ```
//!
//! Each neighbour is written to the end of both buckets, and each length then grows by 0 or 1.
//!
//! A bucket is taken oldest first, so that the CPU can work on several cells at once. The one
//! exception is level 0 of a search with a goal, taken newest first: where the floor connects, that
//! dives at the goal as the deque does.

use std::mem;
use std::ops::ControlFlow;

use gridbreak_core::Grid;
use gridbreak_core::guard;
use gridbreak_core::meter::{self, Meter};
use gridbreak_queue::{Board, CLOSED, Queue};

/// Room for every cell of the board, of which the first `len` are in use.
#[derive(Clone, Debug, Default)]
struct Bucket {
    cells: Vec<u32>,
    len: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pair {
    now: Bucket,
    next: Bucket,
    /// How many cells of `now` have been taken.
    taken: usize,
    level: u32,
}

impl Pair {
    /// Empties `now`, newest first if `DIVE`, unless `settle` breaks first.
    #[inline]
    fn run_level<const DIVE: bool>(
        &mut self,
        board: &mut Board,
        meter: &mut impl Meter,
        settle: &mut impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // Locals, so that the loop keeps them in registers.
        let (steps, states) = (board.steps(), board.states());
        let (now, next) =
            (&mut self.now.cells[..states.len()], &mut self.next.cells[..states.len()]);
        let (mut taken, mut now_len, mut next_len, level) =
            (self.taken, self.now.len, self.next.len, self.level);
        let mut flow = ControlFlow::Continue(());
        while taken < now_len && flow.is_continue() {
            let cell = now[if DIVE { now_len - 1 } else { taken }];
            now_len -= usize::from(DIVE);
            taken += usize::from(!DIVE);
            meter.visit(level, now_len - taken + next_len);
            let (now_end, next_end) =
                (&mut now[now_len..now_len + 4], &mut next[next_len..next_len + 4]);
            let (mut floors, mut doors) = (0, 0);
            for step in steps {
                let neighbour = cell.wrapping_add(step);
                let state = mem::replace(&mut states[neighbour as usize], CLOSED);
                now_end[floors] = neighbour;
                next_end[doors] = neighbour;
                floors += usize::from(state == Grid::FLOOR);
                // Of 0, 1 and 255, only a door gives 1 here. It measures faster than a comparison.
                doors += (usize::from(state) + 1) >> 1 & 1;
            }
            now_len += floors;
            next_len += doors;
            flow = settle(cell, level);
        }
        (self.taken, self.now.len, self.next.len) = (taken, now_len, next_len);
        flow
    }
}

impl Queue for Pair {
    fn reset(&mut self, board: &Board) {
        // The frame's cells are never pushed, which leaves room to write four past the end.
        for bucket in [&mut self.now, &mut self.next] {
            if bucket.cells.len() < board.cells() {
                bucket.cells = guard::filled(board.cells(), 0);
            }
            bucket.len = 0;
        }
        (self.taken, self.level) = (0, 0);
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        let bucket = if cost == self.level { &mut self.now } else { &mut self.next };
        bucket.cells[bucket.len] = cell;
        bucket.len += 1;
    }

    #[inline]
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        loop {
            let flow = if self.level == 0 && board.has_goal() {
                self.run_level::<true>(board, meter, &mut settle)
            } else {
                self.run_level::<false>(board, meter, &mut settle)
            };
            if flow.is_break() {
                return Some(self.level);
            }
            if self.next.len == 0 || self.level == limit {
                return None;
            }
            mem::swap(&mut self.now, &mut self.next);
            (self.taken, self.next.len) = (0, 0);
            self.level += 1;
        }
    }

    fn waiting(&self) -> usize {
        self.now.len - self.taken + self.next.len
    }

    fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.now.cells) + meter::reserved(&self.next.cells)
    }
}

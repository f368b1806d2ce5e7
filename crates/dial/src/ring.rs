//! The ring for any costs: 256 buckets, so that a byte that wraps picks one.
//!
//! A bucket is a linked list, and the links of all buckets lie in one array. A closed neighbour is
//! pushed like any other, so that nothing branches on it. Its state of 255 sends it to the bucket
//! just behind the current one, which no true cost reaches, and its link is overwritten by the next.

use std::mem;
use std::ops::ControlFlow;

use gridbreak_core::meter::{self, Meter};
use gridbreak_queue::{Board, CLOSED, Queue};

/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ring {
    /// The newest link of each bucket.
    heads: Vec<u32>,
    /// A cell, and the next link of its bucket.
    links: Vec<[u32; 2]>,
    pushed: usize,
    taken: usize,
    level: u32,
    /// What is left of the list that was taken out of the current bucket.
    in_hand: u32,
}

impl Queue for Ring {
    fn reset(&mut self, board: &Board) {
        self.heads.clear();
        self.heads.resize(256, NONE);
        // The frame's cells are never pushed, which leaves room to write past the end.
        if self.links.len() < board.cells() {
            self.links = vec![[0; 2]; board.cells()];
        }
        (self.pushed, self.taken, self.level, self.in_hand) = (0, 0, 0, NONE);
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        self.links[self.pushed] =
            [cell, mem::replace(&mut self.heads[cost as usize], self.pushed as u32)];
        self.pushed += 1;
    }

    #[inline]
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        // Locals, so that the loop keeps them in registers.
        let (steps, states) = (board.steps(), board.states());
        let (heads, links) = (&mut self.heads[..256], &mut self.links[..]);
        let Self { mut pushed, mut taken, mut level, mut in_hand, .. } = *self;
        let bucket = |level: u32, cost: u8| usize::from((level as u8).wrapping_add(cost));
        let found = loop {
            if in_hand == NONE {
                // Floor may have joined the current bucket since its list was taken out.
                in_hand = mem::replace(&mut heads[bucket(level, 0)], NONE);
            }
            if in_hand == NONE {
                if taken == pushed || level == limit {
                    break None;
                }
                heads[bucket(level, CLOSED)] = NONE;
                level += 1;
                while heads[bucket(level, 0)] == NONE && level != limit {
                    level += 1;
                }
                continue;
            }
            let cell;
            [cell, in_hand] = links[in_hand as usize];
            taken += 1;
            meter.visit(level, pushed - taken);
            let is_alone = taken == pushed;
            let mut push = |step: u32, skips_closed: bool| {
                let neighbour = cell.wrapping_add(step);
                let state = mem::replace(&mut states[neighbour as usize], CLOSED);
                if !skips_closed || state != CLOSED {
                    let head = &mut heads[bucket(level, state)];
                    links[pushed] = [neighbour, mem::replace(head, pushed as u32)];
                    pushed += usize::from(state != CLOSED);
                }
                state
            };
            // A lone cell is in a corridor. Branches are predicted there, and its cheapest
            // neighbour tells how many buckets are empty.
            let mut cheapest = CLOSED;
            if is_alone {
                steps.into_iter().for_each(|step| cheapest = cheapest.min(push(step, true)));
            } else {
                steps.into_iter().for_each(|step| _ = push(step, false));
            }
            if settle(cell, level).is_break() {
                break Some(level);
            }
            if cheapest != CLOSED {
                heads[bucket(level, CLOSED)] = NONE;
                level = level.saturating_add(cheapest.into()).min(limit);
            }
        };
        (self.pushed, self.taken, self.level, self.in_hand) = (pushed, taken, level, in_hand);
        found
    }

    fn waiting(&self) -> usize {
        self.pushed - self.taken
    }

    fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.heads) + meter::reserved(&self.links)
    }
}

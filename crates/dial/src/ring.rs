//! The ring for any costs: 256 buckets, so that a byte that wraps picks one.
//!
//! A bucket is a linked list, and the links of all buckets lie in one array. A closed neighbour is
//! pushed like any other, so that nothing branches on it. Its state of 255 sends it to the bucket
//! just behind the current one, which no true cost reaches, and its link is overwritten by the next.

use std::mem;
use std::ops::ControlFlow;

use gridbreak_core::guard;
use gridbreak_core::meter::{self, Meter};
use gridbreak_queue::{Board, CLOSED, Queue};

const BUCKETS: usize = 256;
/// The end of a list.
const NONE: u32 = u32::MAX;

/// A cell, and the next link of its bucket. As an array of numbers it is allocated untouched.
type Link = [u32; 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct Ring {
    /// The newest link of each bucket.
    heads: Vec<u32>,
    links: Vec<Link>,
    position: Position,
}

/// How far the search has got.
#[derive(Clone, Copy, Debug, Default)]
struct Position {
    pushed: usize,
    taken: usize,
    level: u32,
    /// What is left of the list that was taken out of the current bucket.
    in_hand: u32,
}

/// The ring while a search runs, as locals that the compiler can keep in registers.
struct ActiveRing<'a> {
    heads: &'a mut [u32],
    links: &'a mut [Link],
    at: Position,
}

impl ActiveRing<'_> {
    /// The head of the bucket for cells that cost `more` than the current level.
    #[inline(always)]
    fn head(&mut self, more: u8) -> &mut u32 {
        &mut self.heads[usize::from((self.at.level as u8).wrapping_add(more))]
    }

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.at.pushed - self.at.taken
    }

    /// Takes a cell of the current level. The whole list is taken in hand, so that the next cell
    /// does not wait for this one's pushes; but a dive has to take the newest cell each time.
    #[inline(always)]
    fn take<const DIVE: bool>(&mut self) -> Option<u32> {
        if self.at.in_hand == NONE {
            self.at.in_hand = mem::replace(self.head(0), NONE);
        }
        if self.at.in_hand == NONE {
            return None;
        }
        let cell;
        [cell, self.at.in_hand] = self.links[self.at.in_hand as usize];
        if DIVE {
            self.put_back();
        }
        self.at.taken += 1;
        Some(cell)
    }

    /// Returns the list in hand to its bucket, if that has stayed empty.
    #[inline(always)]
    fn put_back(&mut self) {
        if *self.head(0) == NONE {
            *self.head(0) = mem::replace(&mut self.at.in_hand, NONE);
        }
    }

    /// Goes up by some `levels`, but not beyond `limit`. The closed cells behind are thrown away.
    #[inline(always)]
    fn go_up(&mut self, levels: u8, limit: u32) {
        *self.head(CLOSED) = NONE;
        self.at.level = self.at.level.saturating_add(levels.into()).min(limit);
    }

    /// Goes up to the next level that has a cell, or to `limit`.
    #[inline(always)]
    fn go_to_next_level(&mut self, limit: u32) {
        self.go_up(1, limit);
        while *self.head(0) == NONE && self.at.level != limit {
            self.at.level += 1;
        }
    }

    /// Pushes the `neighbours` of the only cell that was waiting. Branches are predicted in a
    /// corridor, and the cheapest neighbour tells how many buckets are empty.
    #[inline(always)]
    fn follow_corridor(&mut self, neighbours: [u32; 4], states: &mut [u8], limit: u32) {
        let mut cheapest = CLOSED;
        for next in neighbours {
            let state = mem::replace(&mut states[next as usize], CLOSED);
            if state != CLOSED {
                self.push(next, state);
                cheapest = cheapest.min(state);
            }
        }
        if cheapest != CLOSED {
            self.go_up(cheapest, limit);
        }
    }

    /// Pushes a `cell` in this `state`, which is its cost or `CLOSED`.
    #[inline(always)]
    fn push(&mut self, cell: u32, state: u8) {
        let link = self.at.pushed;
        self.links[link] = [cell, mem::replace(self.head(state), link as u32)];
        self.at.pushed += usize::from(state != CLOSED);
    }
}

impl Ring {
    // On its own, the loop has the registers to itself.
    #[inline(never)]
    fn search<const DIVE: bool>(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        let (steps, states) = (board.steps(), board.states());
        let (heads, links) = (&mut self.heads[..BUCKETS], &mut self.links[..]);
        let mut ring = ActiveRing { heads, links, at: self.position };
        let found = loop {
            let Some(cell) = ring.take::<DIVE>() else {
                if ring.waiting() == 0 || ring.at.level == limit {
                    break None;
                }
                ring.go_to_next_level(limit);
                continue;
            };
            let level = ring.at.level;
            meter.visit(level, ring.waiting());
            if ring.waiting() == 0 {
                ring.follow_corridor(steps.map(|step| cell.wrapping_add(step)), states, limit);
            } else {
                for step in steps {
                    let next = cell.wrapping_add(step);
                    ring.push(next, mem::replace(&mut states[next as usize], CLOSED));
                }
            }
            if settle(cell, level).is_break() {
                break Some(level);
            }
        };
        self.position = ring.at;
        found
    }
}

impl Queue for Ring {
    fn reset(&mut self, board: &Board) {
        self.heads.clear();
        self.heads.resize(BUCKETS, NONE);
        // The frame's cells are never pushed, which leaves room to write past the end.
        if self.links.len() < board.cells() {
            self.links = guard::filled(board.cells(), [0; 2]);
        }
        self.position = Position { in_hand: NONE, ..Position::default() };
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        let link = self.position.pushed;
        self.links[link] = [cell, mem::replace(&mut self.heads[cost as usize], link as u32)];
        self.position.pushed += 1;
    }

    #[inline]
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        if board.has_goal() && limit == 0 {
            self.search::<true>(board, limit, meter, settle)
        } else {
            self.search::<false>(board, limit, meter, settle)
        }
    }

    fn waiting(&self) -> usize {
        self.position.pushed - self.position.taken
    }

    fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.heads) + meter::reserved(&self.links)
    }
}

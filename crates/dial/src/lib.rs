//! Dial's algorithm: Dijkstra with one bucket for each cost.
//!
//! No cell in the queue costs more than the current level plus the costliest door. So a ring of
//! buckets is enough, and a bucket is used again once its level is over.
//!
//! ```text
//! cost      7       8       9      10       a door of cost 3, seen from level 7,
//!       [ a b ] [     ] [  c  ] [ d e ]     goes into the bucket of 10
//!         ^ taken next
//! ```
//!
//! **Invariant.** All cells in a bucket cost the same. So a bucket stores cells alone, and a level
//! is over when its bucket runs out.
//!
//! **Speed.** O(cells + the highest cost reached), with no comparison, and no branch on what a
//! neighbour holds. Every cell takes the same time, which wins on random grids, and loses where
//! the branches would have been easy to predict. Only a lone cell in a ring of many buckets is
//! treated apart, since in a corridor most buckets are empty.
//!
//! Where every door costs 1, the ring is a pair of buckets: see `pair.rs`, and then `ring.rs`.
//!
//! ```
//! use gridbreak_core::{Grid, Point, Solver};
//! use gridbreak_dial::Dial;
//!
//! let grid: Grid = "011\n111\n110".parse()?;
//! assert_eq!(Dial::new().route(&grid, Point::new(0, 0), Point::new(2, 2))?, Some(3));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

mod pair;
mod ring;

use std::ops::ControlFlow;

use gridbreak_core::Grid;
use gridbreak_core::meter::Meter;
use gridbreak_queue::{Board, Engine, Queue};

use pair::Pair;
use ring::Ring;

/// Dial's algorithm, with no branch on a neighbour: O(cells + the highest cost reached).
pub type Dial = Engine<Buckets>;

/// The smaller ring that will do for the board.
#[derive(Clone, Debug, Default)]
pub struct Buckets {
    pair: Pair,
    ring: Ring,
    has_costs: bool,
}

impl Queue for Buckets {
    const HIGHEST_COST: u8 = Grid::MAX_COST;

    fn reset(&mut self, board: &Board) {
        self.has_costs = board.has_costs();
        if self.has_costs { self.ring.reset(board) } else { self.pair.reset(board) }
    }

    #[inline]
    fn seed(&mut self, cell: u32, cost: u32) {
        if self.has_costs { self.ring.seed(cell, cost) } else { self.pair.seed(cell, cost) }
    }

    #[inline]
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        if self.has_costs {
            self.ring.run(board, limit, meter, settle)
        } else {
            self.pair.run(board, limit, meter, settle)
        }
    }

    #[inline]
    fn waiting(&self) -> usize {
        if self.has_costs { self.ring.waiting() } else { self.pair.waiting() }
    }

    fn scratch_bytes(&self) -> usize {
        self.pair.scratch_bytes() + self.ring.scratch_bytes()
    }
}

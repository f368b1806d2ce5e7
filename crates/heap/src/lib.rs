//! Dijkstra's algorithm with a binary heap.
//!
//! The heap holds one integer for each cell, so that a comparison is one instruction:
//!
//! ```text
//! 63          28 27           0
//! [    rank     |  cell ^ flip ]      the least key is taken next
//! ```
//!
//! The rank orders cells by cost, and the rest of the key breaks ties toward the goal. In a search
//! with a goal, cells of cost 0 get ranks that count down, so the newest is taken first: on floor
//! the search dives at the goal, as the deque's does. At higher costs, `flip` prefers the goal's
//! end of the grid.
//!
//! **Invariant.** A step never lowers the cost, so no key pushed later has a lower cost than the
//! one just taken. Cells leave in order of cost.
//!
//! **Speed.** O(cells x log(frontier)). The heap serves any costs at all, and pays for that:
//! it sifts every push and pop to keep an order that 0 and 1 give for free.
//!
//! ```
//! use gridbreak_core::{Grid, Point, Solver};
//! use gridbreak_heap::Heap;
//!
//! let grid: Grid = "011\n111\n110".parse()?;
//! assert_eq!(Heap::new().route(&grid, Point::new(0, 0), Point::new(2, 2))?, Some(3));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::ControlFlow;

use gridbreak_core::Grid;
use gridbreak_core::meter::Meter;
use gridbreak_queue::{Board, CLOSED, Engine, Queue};

/// Dijkstra's algorithm with a binary heap: O(cells x log(frontier)).
pub type Heap = Engine<Keys>;

/// The bits of a key that hold the cell. A board has fewer than 2^27 cells.
const CELL_BITS: u32 = 28;
const CELL_MASK: u32 = (1 << CELL_BITS) - 1;
/// A cell's rank is this plus its cost. The ranks below are for the newest cells of cost 0.
const RANK_OF_COST_0: u64 = 1 << CELL_BITS;

/// The heap, with a key for each cell.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    heap: BinaryHeap<Reverse<u64>>,
    /// All ones if later cells should win a tie, else zero.
    flip: u32,
    /// How far below the others the rank of the newest cell of cost 0 is,
    depth: u64,
    /// and how much that grows with each: 1 in a search with a goal, else 0.
    descent: u64,
}

impl Keys {
    #[inline]
    fn push(&mut self, cell: u32, cost: u32) {
        let mut rank = RANK_OF_COST_0 + u64::from(cost);
        if cost == 0 {
            self.depth += self.descent;
            rank -= self.depth;
        }
        self.heap.push(Reverse(rank << CELL_BITS | u64::from(cell ^ self.flip)));
    }

    #[inline]
    fn pop_within(&mut self, limit: u32) -> Option<(u32, u32)> {
        let &Reverse(key) = self.heap.peek()?;
        let cell = key as u32 & CELL_MASK ^ self.flip;
        let cost = (key >> CELL_BITS).saturating_sub(RANK_OF_COST_0) as u32;
        (cost <= limit).then(|| {
            self.heap.pop();
            (cell, cost)
        })
    }
}

impl Queue for Keys {
    const HIGHEST_COST: u8 = Grid::MAX_COST;

    fn reset(&mut self, board: &Board) {
        self.heap.clear();
        self.flip = if board.heads_down() { CELL_MASK } else { 0 };
        (self.depth, self.descent) = (0, board.has_goal().into());
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        self.push(cell, cost);
    }

    // In a function of its own, the loop has all the registers. That is 1 to 3% faster.
    #[inline(never)]
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        mut settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32> {
        let (steps, states) = (board.steps(), board.states());
        while let Some((cell, cost)) = self.pop_within(limit) {
            meter.visit(cost, self.heap.len());
            for step in steps {
                let next = cell.wrapping_add(step);
                let state = &mut states[next as usize];
                if *state != CLOSED {
                    self.push(next, cost + u32::from(*state));
                    *state = CLOSED;
                }
            }
            if settle(cell, cost).is_break() {
                return Some(cost);
            }
        }
        None
    }

    fn waiting(&self) -> usize {
        self.heap.len()
    }

    fn scratch_bytes(&self) -> usize {
        self.heap.capacity() * size_of::<u64>()
    }
}

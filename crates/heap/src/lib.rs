//! Dijkstra's algorithm with a binary heap.
//!
//! The heap holds one integer for each cell, so that a comparison is one instruction:
//!
//! ```text
//! 63          32 31           0
//! [    cost     |  cell ^ flip ]      the least key is taken next
//! ```
//!
//! **Invariant.** A step never lowers the cost, so no key pushed later has a lower cost than the
//! one just taken. Cells leave in order of cost.
//!
//! **Speed.** O(cells x log(frontier)). The heap serves any costs at all, and pays for that:
//! it sifts every push and pop to keep an order that 0 and 1 give for free. `flip` breaks ties
//! toward the goal's end of the grid, so on open floor the search heads there first.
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
#[derive(Clone, Debug, Default)]
pub struct Heap(Engine<Keys>);

impl Heap {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }
}

gridbreak_core::forward_solver!(Heap);

#[derive(Clone, Debug, Default)]
struct Keys {
    heap: BinaryHeap<Reverse<u64>>,
    /// All ones if later cells should win a tie, else zero.
    flip: u32,
}

impl Keys {
    #[inline]
    fn push(&mut self, cell: u32, cost: u32) {
        self.heap.push(Reverse(u64::from(cost) << 32 | u64::from(cell ^ self.flip)));
    }

    #[inline]
    fn pop_within(&mut self, limit: u32) -> Option<(u32, u32)> {
        let &Reverse(key) = self.heap.peek()?;
        let (cell, cost) = (key as u32 ^ self.flip, (key >> 32) as u32);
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
        self.flip = if board.heads_down() { u32::MAX } else { 0 };
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        self.push(cell, cost);
    }

    #[inline]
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

//! 0-1 breadth-first search with a double-ended queue.
//!
//! Floor costs nothing, so it goes to the front of the queue; a door costs 1, so it goes to the
//! back.
//!
//! ```text
//! floor -> [ 3 3 3 3 | 4 4 4 ] <- door
//!            ^ taken next
//! ```
//!
//! **Invariant.** The queue is sorted, and holds at most two costs. So cells leave it in order of
//! cost, as they would leave Dijkstra's heap, with no comparisons.
//!
//! **Speed.** O(cells). The front acts as a stack, and the steps toward the goal are pushed last,
//! so on open floor the search dives at the goal and leaves most cells alone. Where doors are
//! random, the CPU cannot predict which end a neighbour goes to, and that sets the pace.
//!
//! ```
//! use gridbreak_core::{Grid, Point, Solver};
//! use gridbreak_deque::Deque;
//!
//! let grid: Grid = "011\n111\n110".parse()?;
//! assert_eq!(Deque::new().route(&grid, Point::new(0, 0), Point::new(2, 2))?, Some(3));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

use std::collections::VecDeque;
use std::ops::ControlFlow;

use gridbreak_core::Grid;
use gridbreak_core::meter::Meter;
use gridbreak_queue::{Board, CLOSED, Engine, Queue};

/// 0-1 breadth-first search with a double-ended queue: O(cells).
pub type Deque = Engine<CellDeque>;

/// Pairs of a cell and its cost.
#[derive(Clone, Debug, Default)]
pub struct CellDeque(VecDeque<(u32, u32)>);

impl Queue for CellDeque {
    fn reset(&mut self, _: &Board) {
        self.0.clear();
    }

    fn seed(&mut self, cell: u32, cost: u32) {
        self.0.push_back((cell, cost));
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
        let (steps, states, queue) = (board.steps(), board.states(), &mut self.0);
        while let Some((cell, cost)) = queue.pop_front() {
            if cost > limit {
                queue.push_front((cell, cost));
                break;
            }
            meter.visit(cost, queue.len());
            for step in steps {
                let next = cell.wrapping_add(step);
                let state = &mut states[next as usize];
                match *state {
                    Grid::FLOOR => queue.push_front((next, cost)),
                    Grid::DOOR => queue.push_back((next, cost + 1)),
                    _ => continue,
                }
                *state = CLOSED;
            }
            if settle(cell, cost).is_break() {
                return Some(cost);
            }
        }
        None
    }

    fn waiting(&self) -> usize {
        self.0.len()
    }

    fn scratch_bytes(&self) -> usize {
        self.0.capacity() * size_of::<(u32, u32)>()
    }
}

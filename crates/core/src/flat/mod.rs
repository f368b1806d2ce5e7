//! What the three queue variants share: everything but the queue.
//!
//! Cost belongs to the cell entered, so the first neighbour to reach a cell reaches it most
//! cheaply. A cell is therefore closed when it is pushed. No entry goes stale, no cost is ever
//! compared or lowered, and `route` needs no array of distances at all.

mod board;
mod engine;

use std::ops::ControlFlow;

pub use board::{Board, CLOSED};
pub use engine::Engine;

use crate::meter::Meter;

/// The frontier of a search, and the loop that empties it.
pub trait Queue: Default {
    /// Empties the queue for a search of `board`.
    fn reset(&mut self, board: &Board);

    /// Adds a source that is already closed. Its `cost` is the level that `run` does next.
    fn seed(&mut self, cell: u32, cost: u32);

    /// Takes cells in order of cost, pushes their open neighbours, and gives each to `settle`.
    ///
    /// It returns the cost of the cell at which `settle` breaks, or `None` once no cell of at most
    /// `limit` is left. Either way it can be resumed.
    fn run(
        &mut self,
        board: &mut Board,
        limit: u32,
        meter: &mut impl Meter,
        settle: impl FnMut(u32, u32) -> ControlFlow<()>,
    ) -> Option<u32>;

    /// The number of cells in the queue.
    fn waiting(&self) -> usize;

    /// The memory that the queue holds.
    fn scratch_bytes(&self) -> usize;
}

//! The one thing that a queue variant writes.

use std::ops::ControlFlow;

use gridbreak_core::Grid;
use gridbreak_core::meter::Meter;

use crate::board::Board;

/// The frontier of a search, and the loop that empties it.
pub trait Queue: Default {
    /// The most that a door may cost. The engine refuses a grid with a costlier one.
    const HIGHEST_COST: u8 = Grid::DOOR;

    /// Empties the queue for a search of `board`.
    fn reset(&mut self, board: &Board);

    /// Adds a source that is already closed. Its `cost` is 0 or 1, and no less than any in the queue.
    fn seed(&mut self, cell: u32, cost: u32);

    /// Takes cells in order of cost, closes and pushes their open neighbours, and gives each cell
    /// with its cost to `settle`.
    ///
    /// It returns the cost of the cell at which `settle` breaks, or `None` once no cell of at most
    /// `limit` is left. Either way it can be resumed, with a limit that is no lower.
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

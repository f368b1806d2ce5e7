//! The largest grids and costs.

pub(crate) const MAX_SIDE: usize = 1 << 20;
pub(crate) const MAX_CELLS: usize = 1 << 26;

/// The highest sum. One more door still fits a `u32`, and stays below the mark of an unreached cell.
pub(crate) const MAX_COST: u32 = u32::MAX - 256;

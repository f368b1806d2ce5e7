//! How high costs may go.

/// What is left of a `u32` above the highest sum. One more door then still fits, and stays below
/// the mark of an unreached cell.
pub(crate) const HEADROOM: u32 = 256;

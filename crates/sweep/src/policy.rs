//! The tuning. No answer depends on it.

/// The diagonals that are settled together. A route that doubles back by a few cells is then
/// followed while they are still in the cache, and before the mistake has spread over the grid.
pub(crate) const BAND: usize = 32;

/// A band also takes in this many diagonals of the next. Otherwise nearly every band would
/// change the edge of the one before, and both would have to be settled again.
pub(crate) const OVERLAP: usize = 8;

//! The tuning. No answer depends on it. Each gain is from `race --against` on a Zen 4 with AVX-512.

/// The diagonals that are settled together. A route that doubles back by a few cells is then
/// followed while they are still in the cache, and before the mistake has spread over the grid.
/// At 500x500 that is 1.5 to 2.8 times as fast as one band, on dense doors and on costs.
pub(crate) const BAND: usize = 32;

/// A band also takes in this many diagonals of the next. Otherwise nearly every band would
/// change the edge of the one before, and both would have to be settled again. It gains 1.15
/// times on `random-70` at 500x500.
pub(crate) const OVERLAP: usize = 8;

//! The tuning. No answer depends on it. The figures are from a Skylake Xeon with AVX2.

/// The diagonals that are settled together. A route that doubles back by a few cells is then
/// followed while they are still in the cache, and before the mistake has spread over the grid.
pub(crate) const BAND: usize = 16;

/// A band also takes in this many diagonals of the next. Otherwise nearly every band would
/// change the edge of the one before, and both would have to be settled again.
pub(crate) const OVERLAP: usize = 4;

/// The vectors in a diagonal, where a grid is too tall for one strip. At 500x500, two vectors
/// with an overlap of 6 are 1.1 times as fast in aisles, and 0.8 on `costs-9` and `rubble`.
pub(crate) const STRIP_VECTORS: usize = 4;

/// A subgrid of up to this width is one strip once it is flipped, since that many rows fit the registers.
pub(crate) const NARROW: usize = 127;

/// The least room around the two ends of a short route. On `mud` it is nearly always enough.
pub(crate) const MARGIN: usize = 4;

/// The most room that a field with a limit starts with. A high limit among costly cells reaches less.
pub(crate) const FIELD_MARGIN: usize = 32;

/// A route with a limit first searches subgrids around its starts, of up to one part in this many of the box between
/// its ends. That bounds the work in vain where the limit is generous.
pub(crate) const LIMIT_PROBE_SHARE: usize = 16;

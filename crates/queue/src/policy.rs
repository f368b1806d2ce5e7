//! The tuning of the queue variants. No answer depends on it.

/// The fewest visits between two aims of a dive.
pub(crate) const FEWEST_VISITS_PER_AIM: usize = 4;

/// The visits of a short turn, for each step between the ends: enough for a dive on open floor.
pub(crate) const VISITS_PER_STEP: usize = 8;

/// The short turns of a head start: one from each end.
pub(crate) const HEAD_START_TURNS: usize = 2;

/// The least room around the two ends of a route.
pub(crate) const MARGIN: usize = 8;

/// A window that would hold more than one part in this many of the grid takes all of it.
pub(crate) const WORTH_CUTTING: usize = 8;

//! The tuning of the queue variants. No answer depends on it. Each gain is Dial's, from
//! `race --against` on a Zen 4.

/// The visits of a short expansion, for each step between the ends: enough for a dive on open floor. On
/// `anywhere/random-10` it is nine times as fast as an expansion with no limit.
pub(crate) const VISITS_PER_STEP: usize = 8;

/// The short expansions of a head start: one from each end. Among a few tolls at 317x317, that makes
/// `auto` five times as fast as the sweep alone.
pub(crate) const HEAD_START_EXPANSIONS: usize = 2;

/// The least room around the two ends of a route. For a route on `near/random-50`, it is 1.8 times as
/// fast as a margin of 1.
pub(crate) const MARGIN: usize = 8;

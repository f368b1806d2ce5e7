//! How many threads a job may use.

use std::num::NonZeroUsize;
use std::thread;

/// The most that were asked for; or with `None`, one for each core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Threads(pub(crate) Option<NonZeroUsize>);

impl Threads {
    pub(crate) const ONE: Self = Self(Some(NonZeroUsize::MIN));

    /// Each job has a part that is serial, so more than this would only wait.
    pub(crate) const MOST: usize = 64;

    /// To count the cores takes tens of microseconds, so ask only for a large job.
    pub(crate) fn count(self) -> usize {
        if !cfg!(feature = "threads") {
            return 1;
        }
        self.0
            .or_else(|| thread::available_parallelism().ok())
            .map_or(1, usize::from)
            .min(Self::MOST)
    }
}

//! A doubt about a whole table: `3.400` may be a fraction, or thousands.

use crate::ReadError;

/// Whether the points of a table may group thousands.
#[derive(Debug, Default)]
pub(crate) enum Grouping {
    #[default]
    NoMarkYet,
    /// Every number with a mark is like `3.400`. This is the error for the first.
    InDoubt(ReadError),
    Settled,
}

impl Grouping {
    /// Refuses the numbers so far if they are in doubt.
    #[inline]
    pub(crate) fn check(&mut self) -> Result<(), ReadError> {
        if let Self::InDoubt(error) = std::mem::take(self) { Err(error) } else { Ok(()) }
    }
}

use std::collections::TryReserveError;

use gridbreak_core::Point;
use gridbreak_core::guard::Halt;

use crate::{Cost, Extent};

/// Why some ground could not be built or searched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is zero.
    #[error("a surface needs at least one row and one column")]
    Empty,
    /// It has more than [`Extent::MAX_CELLS`].
    #[error("the surface is too large: the limit is {} cells", Extent::MAX_CELLS)]
    TooLarge,
    /// Some numbers do not fill the extent.
    #[error("this surface needs {wanted} {what}, but {found} were given")]
    Count {
        /// Such as "costs".
        what: &'static str,
        /// How many were given.
        found: usize,
        /// How many it takes.
        wanted: usize,
    },
    /// A point lies outside.
    #[error("the point {0} is outside the {1} grid (points are x,y, counted from 0)")]
    Outside(Point, Extent),
    /// The length of this kind of step is no length.
    #[error("the length of {0} must be above 0, from 1e-150 to 1e150, and not {1:?}")]
    Length(&'static str, f64),
    /// A spacing has neither one length nor one for each row.
    #[error("a spacing is one length, or one for each of the {rows} rows, but {found} were given")]
    SpacingCount {
        /// The lengths given.
        found: usize,
        /// The rows of the surface.
        rows: usize,
    },
    /// Two things were asked for that do not go together, for this reason.
    #[error("{0}")]
    Conflict(&'static str),
    /// A start's own cost is no cost.
    #[error("a start's cost must be a finite number from 0 up, and not {0}")]
    StartCost(f64),
    /// A limit is no cost.
    #[error("a limit must be a number from 0 up, and not {0}")]
    Limit(f64),
    /// The sum along a route of cells with this cost might not be finite.
    #[error(
        "a cost of {} is too high: the sum along a route could overflow. If it means no data, make it a wall", Cost(*.0)
    )]
    TooCostly(f64),
    /// The system has no memory to give.
    #[error("there is not enough memory for a grid of this size")]
    OutOfMemory,
    /// The search was asked to stop.
    #[error("the search was stopped")]
    Stopped,
    /// The ground has been edited since it gave the field.
    #[error("the field is older than an edit of this grid: search for it again")]
    StaleField,
    /// The field's numbers are not those of this ground.
    #[error(
        "the field does not belong to this grid: it was scaled or rounded, is another grid's, or is older than an edit"
    )]
    ForeignField,
    /// The variant with this name cannot search the ground, or not for this question.
    #[error(
        "{0} takes only whole costs up to 254, with four neighbours and steps that cost the cell entered: use heap, sweep or auto"
    )]
    OnlyGrids(&'static str),
    /// A grid's solver refused.
    #[error(transparent)]
    Grid(#[from] gridbreak_core::Error),
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::OutOfMemory => Self::OutOfMemory,
            Halt::Stopped => Self::Stopped,
        }
    }
}

/// Makes `items` hold `count` copies of `item`, or fails if there is no memory for them.
pub(crate) fn refill<T: Clone>(items: &mut Vec<T>, count: usize, item: T) -> Result<(), Error> {
    items.clear();
    items.try_reserve_exact(count)?;
    items.resize(count, item);
    Ok(())
}

/// Collects `items`.
///
/// # Errors
/// If there is no memory for them.
#[inline]
pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len())?;
    all.extend(items);
    Ok(all)
}

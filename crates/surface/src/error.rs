use std::collections::TryReserveError;

use gridbreak_core::Point;

use crate::Extent;

/// Why a surface could not be built or searched.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is zero.
    #[error("a surface needs at least one row and one column")]
    Empty,
    /// It has more than [`Extent::MAX_CELLS`].
    #[error("the surface is too large: the limit is {} cells", Extent::MAX_CELLS)]
    TooLarge,
    /// There is not one cost for each cell.
    #[error("a {0} surface has {cells} cells, but {1} costs were given", cells = .0.cells())]
    CellCount(Extent, usize),
    /// A point lies outside.
    #[error("the point {0} is outside the {1} grid (points are x,y, counted from 0)")]
    Outside(Point, Extent),
    /// The length of a diagonal is no length.
    #[error("a diagonal's length must be a finite number above 0, and not {0}")]
    Diagonal(f64),
    /// A start's own cost is no cost.
    #[error("a start's cost must be a number from 0 up, and not {0}")]
    StartCost(f64),
    /// The sum along a route of cells with this cost might not be finite.
    #[error(
        "a cost of {0:e} is too high: the sum along a route could overflow. If it means no data, make it a wall"
    )]
    TooDear(f64),
    /// The system has no memory to give.
    #[error("there is not enough memory for a surface of this size")]
    OutOfMemory,
    /// The field is not one that this surface gave.
    #[error("the field does not belong to this surface")]
    ForeignField,
}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Makes `items` hold `count` copies of `item`, or fails if there is no memory for them.
pub(crate) fn refill<T: Clone>(items: &mut Vec<T>, count: usize, item: T) -> Result<(), Error> {
    items.clear();
    items.try_reserve_exact(count)?;
    items.resize(count, item);
    Ok(())
}

use crate::{Point, Size};

/// Why a grid could not be built or a search could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side is zero.
    #[error("a grid needs at least one row and one column")]
    Empty,
    /// The size is above [`Size::MAX_SIDE`] or [`Size::MAX_CELLS`].
    #[error(
        "the grid is too large: the limits are {} cells, and {} a side",
        Size::MAX_CELLS,
        Size::MAX_SIDE
    )]
    TooLarge,
    /// A slice does not hold width times height cells.
    #[error("a {size} grid has {} cells, but {found} were given", size.cells())]
    #[non_exhaustive]
    CellCount {
        /// The size asked for.
        size: Size,
        /// The length of the slice.
        found: usize,
    },
    /// A point lies outside the grid.
    #[error("the point {point} is outside the {size} grid (points are x,y, counted from 0)")]
    #[non_exhaustive]
    Outside {
        /// The point.
        point: Point,
        /// The size of the grid.
        size: Size,
    },
    /// Text does not spell a grid, a point or a size. The message says where and why.
    #[error("{0}")]
    Syntax(String),
}

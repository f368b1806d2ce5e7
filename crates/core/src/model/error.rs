use super::limits;
use crate::{Point, Size};

/// Why a grid could not be built or a search could not be done.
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
    /// Text does not spell a grid, a point, a size or a SIMD level. The message says where and why.
    #[error("{0}")]
    Syntax(String),
    /// A door costs more than the solver's [`highest_cost`](crate::Solver::highest_cost).
    #[error(
        "a door costs more than {highest}, which this solver cannot do; heap, dial, sweep and auto take any cost"
    )]
    #[non_exhaustive]
    CostTooHigh {
        /// The most that the solver can do.
        highest: u8,
    },
    /// `rescue` was asked of a grid with a door that costs more than 1.
    #[error("rescue needs every door to cost 1, and a door of this grid costs more")]
    RescueWithCosts,
    /// The search met a cost above [`Distances::MAX_COST`](crate::Distances::MAX_COST).
    #[error("the costs add up to more than {}, the most that a search can hold", u32::MAX - limits::HEADROOM)]
    Overflow,
    /// The distances are not what `field` gives for this grid and these sources.
    #[error("the distances do not belong to this grid and these sources")]
    ForeignDistances,
}

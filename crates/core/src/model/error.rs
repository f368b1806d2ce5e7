use std::collections::TryReserveError;

use super::limits;
use crate::guard::Halt;
use crate::{Cost, Extent, Point, Size};

/// Why a grid or a ground could not be built, or a search could not be done.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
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
    /// The extent is above [`Extent::MAX_CELLS`].
    #[error("the surface is too large: the limit is {} cells", Extent::MAX_CELLS)]
    SurfaceTooLarge,
    /// A slice does not hold width times height cells.
    #[error("a {size} grid has {} cells, but {found} were given", size.cells())]
    #[non_exhaustive]
    CellCount {
        /// The size asked for.
        size: Size,
        /// The length of the slice.
        found: usize,
    },
    /// Some numbers do not fill a surface.
    #[error("this surface needs {wanted} {what}, but {found} were given")]
    Count {
        /// Such as "costs".
        what: &'static str,
        /// How many were given.
        found: usize,
        /// How many it takes.
        wanted: usize,
    },
    /// A spacing has neither one length nor one for each row.
    #[error("a spacing is one length, or one for each of the {rows} rows, but {found} were given")]
    SpacingCount {
        /// The lengths given.
        found: usize,
        /// The rows of the surface.
        rows: usize,
    },
    /// A point lies outside the grid.
    #[error("the point {point} is outside the {size} grid (points are x,y, counted from 0)")]
    #[non_exhaustive]
    Outside {
        /// The point.
        point: Point,
        /// The width and the height of the grid.
        size: Extent,
    },
    /// Text does not spell a grid, a point, a size or a SIMD level. The message says where and why.
    #[error("{0}")]
    Syntax(String),
    /// Two things were asked for that do not go together, for this reason.
    #[error("{0}")]
    Conflict(&'static str),

    /// NaN was given for this length, cost or limit.
    #[error("{0} must be a number from 0 up, and not NaN")]
    NotANumber(&'static str),
    /// The length of this kind of step is out of range.
    #[error("the length of {0} must be above 0, from 1e-150 to 1e150, and not {1:?}")]
    Length(&'static str, f64),
    /// A start's own cost is negative or infinite.
    #[error("a start's cost must be a finite number from 0 up, and not {0}")]
    StartCost(f64),
    /// A limit is negative.
    #[error("a limit must be a number from 0 up, and not {0}")]
    Limit(f64),
    /// The sum along a route of cells with this cost might not be finite.
    #[error(
        "a cost of {} is too high: the sum along a route could overflow. If it means no data, make it a wall", Cost(*.0)
    )]
    TooCostly(f64),

    /// A door costs more than the solver's [`highest_cost`](crate::Solver::highest_cost).
    #[error(
        "a door costs more than {highest}, which this solver cannot do; heap, dial, sweep and auto take any cost"
    )]
    #[non_exhaustive]
    CostTooHigh {
        /// The most that the solver can do.
        highest: u8,
    },
    /// The variant with this name searches only grids, and the ground is a surface.
    #[error(
        "{0} takes only whole costs up to 254, with four neighbours and steps that cost the cell entered: use heap, sweep or auto"
    )]
    OnlyGrids(&'static str),
    /// The variant with this name searches only grids, and a start has this cost, which is a fraction or huge.
    #[error(
        "{} takes only start costs that are whole numbers below 2^32, and not {}: use heap, sweep or auto", .0, Cost(*.1)
    )]
    OnlyWholeStartCosts(&'static str, f64),
    /// `rescue` was asked of a grid with a door that costs more than 1.
    #[error("rescue needs every door to cost 1, and a door of this grid costs more")]
    RescueWithCosts,
    /// The search met a cost above [`Distances::MAX_COST`](crate::Distances::MAX_COST).
    #[error("the costs add up to more than {}, the most that a search can hold", u32::MAX - limits::HEADROOM)]
    Overflow,

    /// The distances are not what `field` gives for this grid and these sources.
    #[error("the distances do not belong to this grid and these sources")]
    ForeignDistances,
    /// The field's numbers are not those of this ground.
    #[error(
        "the field does not belong to this grid: it was scaled or rounded, is another grid's, or is older than an edit"
    )]
    ForeignField,
    /// The ground has been edited since it gave the field.
    #[error("the field is older than an edit of this grid: search for it again")]
    StaleField,

    /// The system has no memory to give.
    #[error("there is not enough memory for a grid of this size")]
    OutOfMemory,
    /// The search was asked to stop.
    #[error("the search was stopped")]
    Stopped,
}

/// Every error equals itself, as NaN is reported by [`NotANumber`](Error::NotANumber) and never held as a number.
impl Eq for Error {}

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

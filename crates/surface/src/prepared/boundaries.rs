//! The cells for which landmarks are kept.

use std::ops::RangeFrom;

use gridbreak_core::Point;

use crate::Extent;
use crate::field::STRIDE;
use crate::moving::direction::Direction;

/// The rows and the columns that windows share, and the last column, from which a route may cross the seam.
/// Each of their cells has a *slot*: first the rows, and then the columns. Where two cross, it has two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boundaries(pub(super) Extent);

impl Boundaries {
    fn rows(self) -> usize {
        self.0.height().div_ceil(STRIDE)
    }

    fn columns(self) -> usize {
        (self.0.width() - 1).div_ceil(STRIDE) + 1
    }

    pub(super) fn slots(self) -> usize {
        self.rows() * self.0.width() + self.columns() * self.0.height()
    }

    /// The slot of a cell in one of the rows. The cells to its right have the next.
    #[inline(always)]
    fn in_row(self, Point { x, y }: Point) -> usize {
        y / STRIDE * self.0.width() + x
    }

    /// The slot of a cell in one of the columns. The cells below it have the next.
    #[inline(always)]
    fn in_column(self, Point { x, y }: Point) -> usize {
        self.rows() * self.0.width() + x.div_ceil(STRIDE) * self.0.height() + y
    }

    /// The slots of the cells along a `line` from `first` on. It runs to the right, or down.
    #[inline(always)]
    pub(crate) fn along(self, first: Point, line: Direction) -> RangeFrom<usize> {
        let slot =
            if line == Direction::Right { self.in_row(first) } else { self.in_column(first) };
        slot..
    }

    #[inline(always)]
    pub(crate) fn slot(self, point: Point) -> Option<usize> {
        if point.y.is_multiple_of(STRIDE) {
            Some(self.in_row(point))
        } else if point.x.is_multiple_of(STRIDE) || point.x + 1 == self.0.width() {
            Some(self.in_column(point))
        } else {
            None
        }
    }

    /// The cell of each slot.
    pub(super) fn cells(self) -> impl Iterator<Item = Point> {
        let width = self.0.width();
        let height = self.0.height();
        let row = move |row: usize| (0..width).map(move |x| Point::new(x, row * STRIDE));
        let column = move |column: usize| {
            (0..height).map(move |y| Point::new((column * STRIDE).min(width - 1), y))
        };
        (0..self.rows()).flat_map(row).chain((0..self.columns()).flat_map(column))
    }
}

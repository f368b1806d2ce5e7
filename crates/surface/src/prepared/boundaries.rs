//! The cells for which landmarks are kept.

use std::ops::RangeFrom;

use gridbreak_core::Point;

use crate::Extent;
use crate::field::STRIDE;
use crate::moving::direction::Direction;

/// The rows and the columns that windows share. Each of their cells has a *slot*: first the rows, and then the columns.
/// Where two cross, it has two. A row ends with its first cell again, as a window at the seam does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boundaries(pub(super) Extent);

impl Boundaries {
    fn rows(self) -> usize {
        self.0.height().div_ceil(STRIDE)
    }

    fn columns(self) -> usize {
        self.0.width().div_ceil(STRIDE)
    }

    fn slots_in_a_row(self) -> usize {
        self.0.width() + 1
    }

    pub(super) fn slots(self) -> usize {
        self.rows() * self.slots_in_a_row() + self.columns() * self.0.height()
    }

    /// The slot of a cell in one of the rows. The cells to its right have the next.
    #[inline(always)]
    fn in_row(self, Point { x, y }: Point) -> usize {
        y / STRIDE * self.slots_in_a_row() + x
    }

    /// The slot of a cell in one of the columns. The cells below it have the next.
    #[inline(always)]
    fn in_column(self, Point { x, y }: Point) -> usize {
        self.rows() * self.slots_in_a_row() + x / STRIDE * self.0.height() + y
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
        let point = Point::new(if point.x == self.0.width() { 0 } else { point.x }, point.y);
        if point.y.is_multiple_of(STRIDE) {
            Some(self.in_row(point))
        } else if point.x.is_multiple_of(STRIDE) {
            Some(self.in_column(point))
        } else {
            None
        }
    }

    /// The cell of each slot.
    pub(super) fn cells(self) -> impl Iterator<Item = Point> {
        let width = self.0.width();
        let height = self.0.height();
        let row = move |row: usize| (0..=width).map(move |x| Point::new(x % width, row * STRIDE));
        let column = move |column: usize| (0..height).map(move |y| Point::new(column * STRIDE, y));
        (0..self.rows()).flat_map(row).chain((0..self.columns()).flat_map(column))
    }
}

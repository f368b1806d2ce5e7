//! The part of a grid that a search copies.

use crate::{Point, Size};

/// A subgrid that would hold more than one part in this many of the grid takes all of it. Subgrids
/// make Dial 13 times as fast on `near`, and at 100x100 this is 1.2 times as fast as one part in two.
const WORTH_CUTTING: usize = 8;

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// Its top left cell.
    pub first: Point,
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
}

impl Rect {
    /// All of a grid.
    #[inline]
    pub fn whole(size: Size) -> Self {
        Self { first: Point::new(0, 0), width: size.width(), height: size.height() }
    }

    /// Ever larger subgrids around some `points` of a grid, of which the last is the whole grid. The
    /// `margin` grows fourfold, so all the earlier ones together are small beside the one that suffices.
    #[inline]
    pub fn growing(
        size: Size,
        points: impl IntoIterator<Item = Point>,
        margin: usize,
    ) -> impl Iterator<Item = Self> {
        let (mut low, mut high) = (size.bottom_right(), Point::new(0, 0));
        for Point { x, y } in points {
            (low, high) =
                (Point::new(low.x.min(x), low.y.min(y)), Point::new(high.x.max(x), high.y.max(y)));
        }
        let around = move |margin: usize| {
            let first = Point::new(low.x.saturating_sub(margin), low.y.saturating_sub(margin));
            let width = size.width().min(high.x + margin + 1).saturating_sub(first.x);
            Self {
                first,
                width,
                height: size.height().min(high.y + margin + 1).saturating_sub(first.y),
            }
        };
        let is_small =
            move |it: &Self| (1..=size.cells() / WORTH_CUTTING).contains(&(it.width * it.height));
        let margins = std::iter::successors(Some(margin.max(1)), |margin| margin.checked_mul(4));
        margins.map(around).take_while(is_small).chain([Self::whole(size)])
    }

    /// `point` counted from the subgrid's corner, if it is inside.
    #[inline(always)]
    pub fn inside(self, point: Point) -> Option<Point> {
        let (x, y) = (point.x.wrapping_sub(self.first.x), point.y.wrapping_sub(self.first.y));
        (x < self.width && y < self.height).then_some(Point::new(x, y))
    }

    /// Whether `leaks` holds for any cell from which a step leaves the subgrid, and stays in a grid
    /// of this `size`.
    #[inline]
    pub fn any_on_boundary(self, size: Size, leaks: impl Fn(Point) -> bool) -> bool {
        let (first, end) = (self.first, size.bottom_right());
        let last = Point::new(first.x + self.width - 1, first.y + self.height - 1);
        let in_row = |y| (first.x..=last.x).any(|x| leaks(Point::new(x, y)));
        let in_column = |x| (first.y..=last.y).any(|y| leaks(Point::new(x, y)));
        first.y > 0 && in_row(first.y)
            || last.y < end.y && in_row(last.y)
            || first.x > 0 && in_column(first.x)
            || last.x < end.x && in_column(last.x)
    }
}

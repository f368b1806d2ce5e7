//! The part of a grid that a search copies.

use gridbreak_core::{Point, Size};

use crate::policy::{MARGIN, WORTH_CUTTING};

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) first: Point,
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Window {
    #[inline]
    pub(crate) fn whole(size: Size) -> Self {
        Self { first: Point::new(0, 0), width: size.width(), height: size.height() }
    }

    /// Ever larger windows around two points, of which the last is the whole grid. The margin grows
    /// fourfold, so all the earlier ones together are small beside the one that suffices.
    #[inline]
    pub(crate) fn growing(size: Size, [a, b]: [Point; 2]) -> impl Iterator<Item = Self> {
        let margins =
            std::iter::successors(Some(MARGIN + a.steps_to(b)), |margin| margin.checked_mul(4));
        let around = move |margin: usize| {
            let first = Point::new(
                a.x.min(b.x).saturating_sub(margin),
                a.y.min(b.y).saturating_sub(margin),
            );
            Self {
                first,
                width: size.width().min(a.x.max(b.x) + margin + 1) - first.x,
                height: size.height().min(a.y.max(b.y) + margin + 1) - first.y,
            }
        };
        let is_small =
            move |window: &Self| window.width * window.height * WORTH_CUTTING <= size.cells();
        margins.map(around).take_while(is_small).chain([Self::whole(size)])
    }

    /// `point` counted from the window's corner, if it is inside.
    #[inline(always)]
    pub(crate) fn inside(self, point: Point) -> Option<Point> {
        let (x, y) = (point.x.wrapping_sub(self.first.x), point.y.wrapping_sub(self.first.y));
        (x < self.width && y < self.height).then_some(Point::new(x, y))
    }
}

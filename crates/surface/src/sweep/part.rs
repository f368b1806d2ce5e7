//! The piece of a field that one thread may write.

use gridbreak_core::{Point, Window as Bounds};

use super::square::SIDE;
use crate::{Extent, Surface};

pub(super) struct Part<'a> {
    pub(super) bounds: Bounds,
    rows: Rows<'a>,
}

enum Rows<'a> {
    /// The whole field.
    Joined(&'a mut [f64]),
    /// A tile borrows its share of each row, so threads need neither copies nor `unsafe`.
    Borrowed(Vec<&'a mut [f64]>),
}

impl<'a> Part<'a> {
    #[inline]
    pub(super) fn whole(extent: Extent, costs: &'a mut [f64]) -> Self {
        let bounds =
            Bounds { first: Point::new(0, 0), width: extent.width(), height: extent.height() };
        Self { bounds, rows: Rows::Joined(costs) }
    }

    pub(super) fn tile(first: Point, rows: Vec<&'a mut [f64]>) -> Self {
        Self {
            bounds: Bounds { first, width: rows[0].len(), height: rows.len() },
            rows: Rows::Borrowed(rows),
        }
    }

    /// The costs from `point` on, to the end of the part's row at least.
    #[inline(always)]
    pub(super) fn from(&self, point: Point) -> &[f64] {
        match &self.rows {
            Rows::Joined(all) => &all[point.y * self.bounds.width + point.x..],
            Rows::Borrowed(rows) => {
                &rows[point.y - self.bounds.first.y][point.x - self.bounds.first.x..]
            }
        }
    }

    #[inline(always)]
    pub(super) fn onward_mut(&mut self, point: Point) -> &mut [f64] {
        match &mut self.rows {
            Rows::Joined(all) => &mut all[point.y * self.bounds.width + point.x..],
            Rows::Borrowed(rows) => {
                &mut rows[point.y - self.bounds.first.y][point.x - self.bounds.first.x..]
            }
        }
    }

    pub(super) fn for_each_run(&mut self, change: impl Fn(&mut [f64])) {
        match &mut self.rows {
            Rows::Joined(all) => change(all),
            Rows::Borrowed(rows) => rows.iter_mut().for_each(|row| change(row)),
        }
    }

    /// As much of the window at `corner` as is inside the part.
    #[inline(always)]
    pub(super) fn window_at(&self, corner: Point) -> Bounds {
        let Bounds { first, width, height } = self.bounds;
        Bounds {
            first: corner,
            width: SIDE.min(first.x + width - corner.x),
            height: SIDE.min(first.y + height - corner.y),
        }
    }

    /// Whether a step from `point` may leave the part, and stay on the `surface`.
    #[inline(always)]
    pub(super) fn has_way_out(&self, surface: &Surface, Point { x, y }: Point) -> bool {
        let Bounds { first, width, height } = self.bounds;
        x == first.x && (x > 0 || surface.wraps)
            || x + 1 == first.x + width && (x + 1 < surface.extent().width() || surface.wraps)
            || y == first.y && y > 0
            || y + 1 == first.y + height && y + 1 < surface.extent().height()
    }
}

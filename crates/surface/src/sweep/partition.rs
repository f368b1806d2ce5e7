//! The piece of a field that one thread may write.

use gridbreak_core::{Point, Rect};

use super::matrix::SIDE;
use crate::{Extent, Surface};

pub(super) struct Partition<'a> {
    pub(super) bounds: Rect,
    rows: Storage<'a>,
}

enum Storage<'a> {
    /// The whole field.
    Joined(&'a mut [f64]),
    /// A piece of each of some rows, so threads need neither copies nor `unsafe`.
    Borrowed(Vec<&'a mut [f64]>),
}

impl<'a> Partition<'a> {
    #[inline]
    pub(super) fn whole(extent: Extent, costs: &'a mut [f64]) -> Self {
        let bounds =
            Rect { first: Point::new(0, 0), width: extent.width(), height: extent.height() };
        Self { bounds, rows: Storage::Joined(costs) }
    }

    pub(super) fn of_rows(first: Point, rows: Vec<&'a mut [f64]>) -> Self {
        Self {
            bounds: Rect { first, width: rows[0].len(), height: rows.len() },
            rows: Storage::Borrowed(rows),
        }
    }

    /// The costs from `point` on, to the end of the partition's row at least.
    #[inline(always)]
    pub(super) fn row_from(&self, point: Point) -> &[f64] {
        match &self.rows {
            Storage::Joined(all) => &all[point.y * self.bounds.width + point.x..],
            Storage::Borrowed(rows) => {
                &rows[point.y - self.bounds.first.y][point.x - self.bounds.first.x..]
            }
        }
    }

    #[inline(always)]
    pub(super) fn row_from_mut(&mut self, point: Point) -> &mut [f64] {
        match &mut self.rows {
            Storage::Joined(all) => &mut all[point.y * self.bounds.width + point.x..],
            Storage::Borrowed(rows) => {
                &mut rows[point.y - self.bounds.first.y][point.x - self.bounds.first.x..]
            }
        }
    }

    pub(super) fn for_each_run(&mut self, change: impl Fn(&mut [f64])) {
        match &mut self.rows {
            Storage::Joined(all) => change(all),
            Storage::Borrowed(rows) => rows.iter_mut().for_each(|row| change(row)),
        }
    }

    /// As much of the window at `corner` as is inside the partition.
    #[inline(always)]
    pub(super) fn window_at(&self, corner: Point) -> Rect {
        let Rect { first, width, height } = self.bounds;
        Rect {
            first: corner,
            width: SIDE.min(first.x + width - corner.x),
            height: SIDE.min(first.y + height - corner.y),
        }
    }

    /// Whether a step from `point` may leave the partition, and stay on the `surface`.
    #[inline(always)]
    pub(super) fn is_exit(&self, surface: &Surface, Point { x, y }: Point) -> bool {
        let Rect { first, width, height } = self.bounds;
        x == first.x && (x > 0 || surface.wraps)
            || x + 1 == first.x + width && (x + 1 < surface.extent().width() || surface.wraps)
            || y == first.y && y > 0
            || y + 1 == first.y + height && y + 1 < surface.extent().height()
    }
}

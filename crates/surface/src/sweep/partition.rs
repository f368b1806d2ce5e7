//! The piece of a field that one thread may write.
//!
//! Partitions share their edges, as windows do, so that every step lies inside one. A cell has one owner. The partition
//! before it has a copy, called a *ghost cell*:
//!
//! ```text
//! a a a g    b b b g     Each `g` is a copy of the first cell of the next partition. Where the surface wraps,
//! a a a g    b b b g     the last partition's are copies of the first column, and lie at x = width.
//! g g g g    g g g g
//! ```

use gridbreak_core::{Point, Rect};

use super::matrix::SIDE;
use crate::memory::refill;
use crate::{Error, Surface, WALL};

pub(super) struct Partition<'a> {
    /// With its ghost cells.
    pub(super) bounds: Rect,
    /// The column and the row after those that it owns, where any ghost cells lie.
    pub(super) end: Point,
    owned: Storage<'a>,
    ghosts: &'a mut Ghosts,
}

pub(super) enum Storage<'a> {
    /// The whole field.
    Joined(&'a mut [f64]),
    /// A piece of each of some rows, so threads need neither copies nor `unsafe`.
    Borrowed(Vec<&'a mut [f64]>),
}

/// The costs of a partition's ghost cells. The row has the corner.
#[derive(Clone, Debug, Default)]
pub(super) struct Ghosts {
    column: Vec<f64>,
    row: Vec<f64>,
}

impl<'a> Partition<'a> {
    /// The partition that owns the cells within a `rect` of a `surface`, whose costs are these.
    #[inline(always)]
    pub(super) fn new(
        surface: &Surface,
        rect: Rect,
        owned: Storage<'a>,
        ghosts: &'a mut Ghosts,
    ) -> Self {
        let end = Point::new(rect.first.x + rect.width, rect.first.y + rect.height);
        let bounds = Rect {
            width: rect.width + usize::from(end.x < surface.extent().width() || surface.wraps),
            height: rect.height + usize::from(end.y < surface.extent().height()),
            ..rect
        };
        Self { bounds, end, owned, ghosts }
    }

    #[inline(always)]
    pub(super) fn whole(surface: &Surface, costs: &'a mut [f64], ghosts: &'a mut Ghosts) -> Self {
        let (width, height) = (surface.extent().width(), surface.extent().height());
        let rect = Rect { first: Point::new(0, 0), width, height };
        Self::new(surface, rect, Storage::Joined(costs), ghosts)
    }

    /// Makes its ghost cells unreached. That comes before any is used.
    pub(super) fn reset_ghosts(&mut self) -> Result<(), Error> {
        let Rect { first, width, height } = self.bounds;
        let has_column = first.x + width > self.end.x;
        let has_row = first.y + height > self.end.y;
        refill(&mut self.ghosts.column, if has_column { height } else { 0 }, WALL)?;
        refill(&mut self.ghosts.row, if has_row { width } else { 0 }, WALL)
    }

    /// The cost at `point`, and those after it in the columns that the partition owns.
    #[inline(always)]
    pub(super) fn row_from(&self, point: Point) -> &[f64] {
        let (x, y) = (point.x - self.bounds.first.x, point.y - self.bounds.first.y);
        match &self.owned {
            _ if point.y == self.end.y => &self.ghosts.row[x..],
            _ if point.x == self.end.x => &self.ghosts.column[y..],
            Storage::Joined(all) => &all[y * self.end.x + x..],
            Storage::Borrowed(rows) => &rows[y][x..],
        }
    }

    #[inline(always)]
    pub(super) fn row_from_mut(&mut self, point: Point) -> &mut [f64] {
        let (x, y) = (point.x - self.bounds.first.x, point.y - self.bounds.first.y);
        match &mut self.owned {
            _ if point.y == self.end.y => &mut self.ghosts.row[x..],
            _ if point.x == self.end.x => &mut self.ghosts.column[y..],
            Storage::Joined(all) => &mut all[y * self.end.x + x..],
            Storage::Borrowed(rows) => &mut rows[y][x..],
        }
    }

    /// Changes the cells that it owns.
    pub(super) fn for_each_run(&mut self, change: impl Fn(&mut [f64])) {
        match &mut self.owned {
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

    /// Whether the cell at `point` is a ghost, or has one.
    #[inline(always)]
    pub(super) fn is_shared(&self, surface: &Surface, Point { x, y }: Point) -> bool {
        let first = self.bounds.first;
        let is_in_shared_column = x == self.end.x || x == first.x && (x > 0 || surface.wraps);
        is_in_shared_column || y == self.end.y || y == first.y && y > 0
    }
}

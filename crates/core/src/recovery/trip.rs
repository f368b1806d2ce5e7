//! What one search back is given.

use super::block::Block;
use crate::search::costs::Costs;
use crate::search::patch::{Patch, corner_of};
use crate::{Grid, Point, Side};

/// Where the first search began, and so where a search back ends.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    Cell(Point),
    Border,
    /// Any of these cells, which are sorted by the corners of their blocks.
    Sources(&'a [Point]),
}

impl Home<'_> {
    /// No more than the steps from `point` to home. Only a single cell can be steered at.
    pub(super) fn estimate(self, point: Point) -> usize {
        if let Self::Cell(home) = self { home.steps_to(point) } else { 0 }
    }

    /// What a step that is not toward home adds to the steps taken plus the estimate.
    pub(super) fn detour(self) -> usize {
        if let Self::Cell(_) = self { 2 } else { 1 }
    }

    /// For each side, the cells of the block at `corner` from which a step lowers the estimate.
    pub(super) fn toward(self, corner: Point) -> [Block; 4] {
        let Self::Cell(home) = self else { return [Block::EMPTY; 4] };
        Side::ALL.map(|side| match side {
            Side::North => !Block::rows((home.y + 1).saturating_sub(corner.y)),
            Side::West => !Block::columns((home.x + 1).saturating_sub(corner.x)),
            Side::East => Block::columns(home.x.saturating_sub(corner.x)),
            Side::South => Block::rows(home.y.saturating_sub(corner.y)),
        })
    }

    /// Its cells in the block at `corner`.
    pub(super) fn cells(self, grid: &Grid, corner: Point) -> Block {
        match self {
            Self::Cell(home) if corner_of(home) == corner => Block::cell(home),
            Self::Cell(_) => Block::EMPTY,
            Self::Border => {
                let last = grid.size().bottom_right();
                let inner = Block::columns(last.x - corner.x) & Block::rows(last.y - corner.y);
                let first = |at: usize| usize::from(at == 0);
                Block::columns(first(corner.x)) | Block::rows(first(corner.y)) | !inner
            }
            Self::Sources(sorted) => {
                let later = &sorted[sorted.partition_point(|&it| corner_of(it) < corner)..];
                let here = later.iter().take_while(|&&it| corner_of(it) == corner);
                here.fold(Block::EMPTY, |cells, &source| cells | Block::cell(source))
            }
        }
    }
}

/// The way back over the costs of one search.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub(super) grid: &'a Grid,
    /// Doors that count as floor, because a search started on them.
    pub(super) opened: &'a [Point],
    pub(super) costs: &'a dyn Costs,
    /// Every cost below this is known. Any other cell counts as costing exactly this.
    pub(super) cap: u32,
    pub(super) home: Home<'a>,
}

impl<'a> Trip<'a> {
    pub(super) fn patch(&self, corner: Point) -> Patch<'a> {
        Patch { grid: self.grid, corner, opened: self.opened, cap: self.cap }
    }

    /// What entering `point` costs, or `None` for a wall and outside the grid.
    pub(super) fn entry(&self, point: Point) -> Option<u32> {
        if self.opened.contains(&point) { Some(0) } else { self.grid.cost(point) }
    }

    /// The doors along some `routes`, which cost `cost` together.
    pub(super) fn doors(&self, routes: &[&[Point]], cost: u32) -> Vec<Point> {
        if cost == 0 {
            return Vec::new();
        }
        // Each cell is written, and only a door is kept: a branch on it would be hard to predict.
        let (bytes, width) = (self.grid.as_bytes(), self.grid.size().width());
        let cells: usize = routes.iter().map(|route| route.len()).sum();
        let (mut doors, mut kept) = (vec![Point::default(); cells.min(cost as usize) + 1], 0);
        for route in routes {
            for &point in *route {
                if let Some(spare) = doors.get_mut(kept) {
                    *spare = point;
                }
                let is_door = bytes[point.y * width + point.x] != Grid::FLOOR;
                kept += usize::from(is_door & !self.opened.contains(&point));
            }
        }
        doors.truncate(kept);
        doors
    }
}

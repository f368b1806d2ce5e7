//! What one search back is given.

use super::{Costs, Patch, block::Block};
use crate::{Grid, Point, Side, search::patch::corner_of};

/// Where the first search began, and so where a search back ends.
#[derive(Clone, Copy)]
pub(super) enum Home<'a> {
    Cell(Point),
    Border,
    /// Any of these cells, which are sorted by the corners of their blocks.
    Any(&'a [Point]),
}

impl<'a> Home<'a> {
    pub(super) fn among(cells: &'a mut [Point]) -> Self {
        cells.sort_unstable_by_key(|&cell| corner_of(cell));
        if let [one] = *cells { Self::Cell(one) } else { Self::Any(cells) }
    }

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
            Self::Any(sorted) => {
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
    pub(super) costs: &'a dyn Costs,
    /// Every cost below this is known. Any other cell counts as costing exactly this.
    pub(super) cap: u32,
    pub(super) home: Home<'a>,
}

impl<'a> Trip<'a> {
    pub(super) fn patch(&self, corner: Point) -> Patch<'a> {
        Patch { grid: self.grid, corner, cap: self.cap }
    }
}

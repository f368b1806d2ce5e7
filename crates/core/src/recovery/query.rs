//! What one search back is given.

use super::{Costs, Patch, bitboard::Bitboard};
use crate::{Grid, Point, Side, search::patch::corner_of};

/// Where the first search began, and so where a search back ends.
#[derive(Clone, Copy)]
pub(super) enum Sources<'a> {
    Cell(Point),
    Border,
    /// Any of these cells, which are sorted by the corners of their blocks.
    Any(&'a [Point]),
}

impl<'a> Sources<'a> {
    pub(super) fn among(cells: &'a mut [Point]) -> Self {
        cells.sort_unstable_by_key(|&cell| corner_of(cell));
        if let [one] = *cells { Self::Cell(one) } else { Self::Any(cells) }
    }

    /// No more than the steps from `point` to the source. Only a single cell can be steered at.
    pub(super) fn estimate(self, point: Point) -> usize {
        if let Self::Cell(source) = self { source.steps_to(point) } else { 0 }
    }

    /// What a step that is not toward the source adds to the steps taken plus the estimate.
    pub(super) fn detour(self) -> usize {
        if let Self::Cell(_) = self { 2 } else { 1 }
    }

    /// For each side, the cells of the block at `corner` from which a step lowers the estimate.
    pub(super) fn toward(self, corner: Point) -> [Bitboard; 4] {
        let Self::Cell(source) = self else { return [Bitboard::EMPTY; 4] };
        Side::ALL.map(|side| match side {
            Side::North => !Bitboard::rows((source.y + 1).saturating_sub(corner.y)),
            Side::West => !Bitboard::columns((source.x + 1).saturating_sub(corner.x)),
            Side::East => Bitboard::columns(source.x.saturating_sub(corner.x)),
            Side::South => Bitboard::rows(source.y.saturating_sub(corner.y)),
        })
    }

    /// Its cells in the block at `corner`.
    pub(super) fn cells(self, grid: &Grid, corner: Point) -> Bitboard {
        match self {
            Self::Cell(source) if corner_of(source) == corner => Bitboard::cell(source),
            Self::Cell(_) => Bitboard::EMPTY,
            Self::Border => {
                let last = grid.size().bottom_right();
                let inner =
                    Bitboard::columns(last.x - corner.x) & Bitboard::rows(last.y - corner.y);
                let first = |at: usize| usize::from(at == 0);
                Bitboard::columns(first(corner.x)) | Bitboard::rows(first(corner.y)) | !inner
            }
            Self::Any(sorted) => {
                let later = &sorted[sorted.partition_point(|&it| corner_of(it) < corner)..];
                let here = later.iter().take_while(|&&it| corner_of(it) == corner);
                here.fold(Bitboard::EMPTY, |cells, &source| cells | Bitboard::cell(source))
            }
        }
    }
}

/// One backward search, over the costs of a forward one.
#[derive(Clone, Copy)]
pub(super) struct BackwardQuery<'a> {
    pub(super) grid: &'a Grid,
    pub(super) costs: &'a dyn Costs,
    /// Every cost below this is known. Any other cell counts as costing exactly this.
    pub(super) cap: u32,
    pub(super) source: Sources<'a>,
}

impl<'a> BackwardQuery<'a> {
    pub(super) fn patch(&self, corner: Point) -> Patch<'a> {
        Patch { grid: self.grid, corner, cap: self.cap }
    }
}

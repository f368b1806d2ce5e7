//! Costs modulo 3, which is all that a plan needs of them: two neighbours never differ by 2.

use fearless_simd::Simd;
use gridbreak_core::meter::reserved;
use gridbreak_core::recovery::Costs;
use gridbreak_core::{Point, Size};

use crate::board::Board;
use crate::tile::{Rows, SIDE, Tile};

/// For each slot, the cells whose cost leaves 0, 1 and 2. A slot past the end has no cell reached.
#[derive(Clone, Debug, Default)]
pub(crate) struct Residues(Vec<[Rows; 3]>);

impl Residues {
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The costs on the grid of this `size` that `board` holds.
    pub(crate) fn on<'a>(&'a self, board: &'a Board, size: Size) -> impl Costs {
        OnBoard { residues: &self.0, board, size }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.0)
    }

    #[inline(always)]
    pub(crate) fn prepare(&mut self, slots: usize) {
        if self.0.len() < slots {
            self.0.resize(slots, [Rows::EMPTY; 3]);
        }
    }

    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, slot: usize, cells: Tile<S>, level: u32) {
        cells.add_to(&mut self.0[slot][level as usize % 3]);
    }
}

struct OnBoard<'a> {
    residues: &'a [[Rows; 3]],
    board: &'a Board,
    size: Size,
}

impl OnBoard<'_> {
    #[inline(always)]
    fn plane(&self, slot: usize, cost: u32) -> &Rows {
        self.residues.get(slot).map_or(&Rows::EMPTY, |planes| &planes[cost as usize % 3])
    }
}

impl Costs for OnBoard<'_> {
    #[inline]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.size.index(point).is_ok()
            && self
                .plane(self.board.slot_of(point), cost)
                .contains(self.board.layout.shifted(point))
    }

    #[inline(always)]
    fn neighbours_with_cost(&self, point: Point, cost: u32) -> u8 {
        let layout = self.board.layout;
        let (slot, Point { x, y }) = (self.board.slot_of(point), layout.shifted(point));
        let (here, x, y) = (self.plane(slot, cost), x % SIDE, y % SIDE);
        let row = here.row(y);
        let (mut above, mut below) = (here.row(y.wrapping_sub(1)), here.row(y + 1));
        let (mut left, mut right) = (row << 1 >> x, row >> 1 >> x);
        if x.wrapping_sub(1).max(y.wrapping_sub(1)) >= SIDE - 2 {
            let beside =
                |side: usize| self.plane(self.board.stacks[slot].around[side] as usize, cost);
            above = if y == 0 { beside(0).row(SIDE - 1) } else { above };
            left = if x == 0 { beside(1).row(y) >> (SIDE - 1) } else { left };
            right = if x == SIDE - 1 { beside(2).row(y) } else { right };
            below = if y == SIDE - 1 { beside(3).row(0) } else { below };
        }
        (above >> x & 1 | (left & 1) << 1 | (right & 1) << 2 | (below >> x & 1) << 3) as u8
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use gridbreak_core::recovery::Costs;
    use gridbreak_core::{Cell, Grid, Point, Size};

    use super::{Board, Residues, Rows};
    use crate::layout::Layout;

    /// Recovery asks about every goal, also one that the search never came near.
    #[test]
    fn a_tile_that_is_not_packed_has_no_reached_neighbours() {
        let grid = Grid::filled(Size::new(320, 320).unwrap(), Cell::Door);
        let (mut board, layout) = (Board::default(), Layout::of(grid.size()));
        board.reset(layout, &[]);
        let slot = dispatch!(Level::new(), simd => board.pack(simd, &grid, layout.place(1, 1)));
        let mut residues = Residues::default();
        residues.prepare(slot + 1);
        residues.0[slot] = [Rows::FULL; 3];
        let costs = residues.on(&board, grid.size());
        assert_eq!(costs.neighbours_with_cost(Point::new(32, 32), 0), 0b1100);
        assert_eq!([256, 287].map(|at| costs.neighbours_with_cost(Point::new(at, at), 0)), [0, 0]);
    }
}

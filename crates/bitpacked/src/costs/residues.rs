//! Costs modulo 3, which is all that a plan needs of them: two neighbours never differ by 2.

use fearless_simd::{Level as Instructions, Simd, dispatch};
use gridbreak_core::guard;
use gridbreak_core::meter::reserved;
use gridbreak_core::recovery::{Costs, Patch};
use gridbreak_core::{Grid, Point, Side, Size};

use crate::kernel::planes::{FIRST_SLOT, UNCLAIMED};
use crate::kernel::tile::{StoredTile, Tile};
use crate::packing::board::TileBoard;

#[derive(Clone, Debug, Default)]
pub(crate) struct Residues {
    /// For each slot, the cells whose cost leaves 0, 1 and 2.
    planes: Vec<[StoredTile; 3]>,
    /// For each slot and side, the cells from which a step back to that side is tight.
    tight: Vec<[StoredTile; 4]>,
}

impl Residues {
    pub(crate) fn clear(&mut self) {
        self.planes.clear();
    }

    /// Makes room for so many `slots`.
    #[inline(always)]
    pub(crate) fn prepare(&mut self, slots: usize) {
        if self.planes.len() < slots {
            guard::resize(&mut self.planes, slots, [StoredTile::EMPTY; 3]);
        }
    }

    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, slot: usize, cells: Tile<S>, level: u32) {
        cells.add_to(&mut self.planes[slot][level as usize % 3]);
    }

    /// Works out the tight steps of every packed tile. A cell that was not reached costs `cap`.
    pub(crate) fn find_tight_steps(&mut self, simd: Instructions, board: &TileBoard, cap: u32) {
        let slots = board.places.len();
        self.prepare(slots);
        if self.tight.len() < slots {
            guard::resize(&mut self.tight, slots, [StoredTile::EMPTY; 4]);
        }
        dispatch!(simd, simd => for slot in FIRST_SLOT..slots {
            let (tile, tight) = (&board.planes[slot], &mut self.tight[slot]);
            let here = Residue::load(simd, &self.planes[slot], cap);
            let wanted = here.before_entering(Tile::load(simd, &tile.floor));
            for side in Side::ALL {
                let beyond = Residue::load(simd, &self.planes[tile.around[side] as usize], cap);
                here.neighbours(side, beyond).equal_to(wanted).store(&mut tight[side]);
            }
        });
    }

    /// The costs on the grid of this `size` that `board` holds.
    pub(crate) fn on<'a>(&'a self, board: &'a TileBoard, size: Size) -> impl Costs {
        ResidueCosts { residues: self, board, size }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.planes) + reserved(&self.tight)
    }
}

/// The residues of one tile, counted from the cap's. A cell in neither set has the cap's own,
/// which thus takes in every cell that was not reached.
#[derive(Clone, Copy)]
struct Residue<S: Simd> {
    one: Tile<S>,
    two: Tile<S>,
}

impl<S: Simd> Residue<S> {
    #[inline(always)]
    fn load(simd: S, planes: &[StoredTile; 3], cap: u32) -> Self {
        let (one, two) = (&planes[(cap as usize + 1) % 3], &planes[(cap as usize + 2) % 3]);
        Self { one: Tile::load(simd, one), two: Tile::load(simd, two) }
    }

    /// The residues before entering: these on `floor`, and 1 less on a door.
    #[inline(always)]
    fn before_entering(self, floor: Tile<S>) -> Self {
        let Self { one, two } = self;
        Self { one: floor & one | !floor & two, two: floor & two | !floor & !(one | two) }
    }

    /// For each cell, the residue of its neighbour on one `side`, where the tile `beyond` lies.
    #[inline(always)]
    fn neighbours(self, side: Side, beyond: Self) -> Self {
        Self {
            one: self.one.neighbours(side, beyond.one),
            two: self.two.neighbours(side, beyond.two),
        }
    }

    #[inline(always)]
    fn equal_to(self, other: Self) -> Tile<S> {
        !(self.one ^ other.one | self.two ^ other.two)
    }
}

struct ResidueCosts<'a> {
    residues: &'a Residues,
    board: &'a TileBoard,
    size: Size,
}

impl Costs for ResidueCosts<'_> {
    #[inline]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        let in_tile = |planes: &[StoredTile; 3]| {
            planes[cost as usize % 3].contains(self.board.layout.shifted(point))
        };
        self.size.index(point).is_ok()
            && self.residues.planes.get(self.board.slot_of(point)).is_some_and(in_tile)
    }

    /// The layout is aligned, so a patch lies in one tile.
    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4] {
        let corner = self.board.layout.shifted(patch.corner());
        match self.board.slot_of(patch.corner()) {
            // No cell in it or next to it is below the cap.
            UNCLAIMED => [patch.cells_holding(Grid::FLOOR); 4],
            slot => self.residues.tight[slot].each_ref().map(|rows| rows.patch(corner)),
        }
    }
}

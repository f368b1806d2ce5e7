//! The costs that a search found, kept as bit planes.
//!
//! ```text
//! cost     0 1 2 3 - 5
//! reached  1 1 1 1 0 1
//! bit 0    0 1 0 1 0 1
//! bit 1    0 0 1 1 0 0
//! bit 2    0 0 0 0 0 1
//! ```

use fearless_simd::Simd;
use gridbreak_core::Point;
use gridbreak_core::guard;
use gridbreak_core::meter::reserved;

use crate::kernel::tile::{StoredTile, Tile};
use crate::packing::board::TileBoard;

/// No cost needs more bits than this, and neither does the sum of three.
pub(super) const MOST_BITS: usize = 32;

/// The plane of reached cells, and after it a plane for each bit of the highest cost so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct CostPlanes {
    planes: Vec<StoredTile>,
    /// The slots in one plane.
    slots: usize,
    pub(super) bits: usize,
}

impl CostPlanes {
    #[inline(always)]
    pub(crate) fn prepare(&mut self, level: u32) {
        if level >> self.bits != 0 {
            self.add_plane();
        }
    }

    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, slot: usize, cells: Tile<S>, level: u32) {
        let (all, slots) = (&mut self.planes[slot..], self.slots);
        let mut planes = level << 1 | 1;
        while planes != 0 {
            cells.add_to(&mut all[planes.trailing_zeros() as usize * slots]);
            planes &= planes - 1;
        }
    }

    /// Forgets every cost, for a board that is all packed.
    pub(crate) fn reset(&mut self, board: &TileBoard) {
        (self.slots, self.bits) = (board.places.len(), 0);
        self.planes.clear();
        guard::resize(&mut self.planes, self.slots, StoredTile::EMPTY);
    }

    #[cold]
    fn add_plane(&mut self) {
        guard::reserve_exact(&mut self.planes, self.slots);
        self.planes.resize(self.planes.len() + self.slots, StoredTile::EMPTY);
        self.bits += 1;
    }

    #[inline(always)]
    pub(crate) fn reached(&self) -> &[StoredTile] {
        &self.planes[..self.slots]
    }

    /// One tile of the plane for `bit`, which is empty if no cost is that high.
    #[inline(always)]
    pub(super) fn bit(&self, bit: usize, slot: usize) -> &StoredTile {
        self.planes.get((1 + bit) * self.slots + slot).unwrap_or(&StoredTile::EMPTY)
    }

    /// The cost of one reached cell.
    pub(crate) fn cost(&self, slot: usize, point: Point) -> u32 {
        (0..self.bits).map(|bit| u32::from(self.bit(bit, slot).contains(point)) << bit).sum()
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.planes)
    }
}

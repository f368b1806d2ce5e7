//! What a search knows of one tile. The tiles lie in one array, and a place in it is a *slot*.

use fearless_simd::Simd;
use gridbreak_core::both_ends::End;

use super::tile::{StoredTile, Tile};

/// The slot of every tile that has none of its own yet. It is all unvisited floor, so any touch shows;
/// and it counts as listed, so it is never visited.
pub(crate) const UNCLAIMED: usize = 0;
/// The slot of what lies beyond the grid's edge. It is never touched.
pub(crate) const FRAME: usize = 1;
/// The slots of real tiles start here.
pub(crate) const FIRST_SLOT: usize = 2;

/// The planes of one tile, side by side in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Planes {
    pub(crate) floor: StoredTile,
    /// The cells that are not walls, and that neither end has reached.
    pub(crate) unvisited: StoredTile,
    /// For each end of a route, the cells next to its floods: at even levels, and at odd ones.
    touched: [[StoredTile; 2]; 2],
    /// For each end and level, whether it is on that work list.
    listed: [[bool; 2]; 2],
    /// The slot of the tile on each side.
    pub(crate) around: [u32; 4],
    /// Whether `floor` and `unvisited` are only a guess, which packing has to replace before a visit.
    pub(crate) is_guessed: bool,
}

impl Planes {
    /// What [`UNCLAIMED`] holds.
    pub(crate) fn unclaimed() -> Self {
        Self {
            floor: StoredTile::FULL,
            unvisited: StoredTile::FULL,
            listed: [[true; 2]; 2],
            ..Self::default()
        }
    }

    /// Takes every cell for unvisited floor. Any touch then lists the tile, so no cell is missed.
    #[inline(always)]
    pub(crate) fn guess<S: Simd>(&mut self, simd: S) {
        let all = !Tile::empty(simd);
        all.store(&mut self.floor);
        all.store(&mut self.unvisited);
        self.is_guessed = true;
    }

    #[inline(always)]
    pub(crate) fn touched(&mut self, end: End, level: u32) -> &mut StoredTile {
        &mut self.touched[end][level as usize % 2]
    }

    #[inline(always)]
    pub(crate) fn is_listed(&mut self, end: End, level: u32) -> &mut bool {
        &mut self.listed[end][level as usize % 2]
    }

    /// Forgets what one `end` has touched and listed.
    #[inline(always)]
    pub(crate) fn forget<S: Simd>(&mut self, simd: S, end: End) {
        for rows in &mut self.touched[end] {
            Tile::empty(simd).store(rows);
        }
        self.listed[end] = [false; 2];
    }

    /// Where a search from the start alone stops: as if the goal's end had touched these cells and
    /// no more.
    #[inline(always)]
    pub(crate) fn goals(&mut self) -> &mut StoredTile {
        self.touched(End::Goal, 0)
    }
}

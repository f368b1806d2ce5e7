//! Storage for tiles of bits.

use bitvec::vec::BitVec;
use gridbreak_core::Point;

use crate::tile::{Rows, SIDE, slot};

const TILE_BITS: usize = SIDE * SIDE;
const CACHE_LINE: usize = 64;

/// A run of tiles that starts on a cache line, so that no vector load straddles two.
#[derive(Debug, Default)]
pub(crate) struct Planes {
    bits: BitVec<u32>,
    /// The words to skip to reach that line.
    skip: usize,
    tiles: usize,
}

impl Planes {
    /// Makes this `tiles` empty tiles.
    pub(crate) fn reset(&mut self, tiles: usize) {
        self.tiles = 0;
        self.extend(tiles);
    }

    /// Adds `more` empty tiles at the end.
    pub(crate) fn extend(&mut self, more: usize) {
        let (kept, tiles) = (self.tiles, self.tiles + more);
        let bits = tiles * TILE_BITS + CACHE_LINE * 8;
        if self.bits.len() < bits {
            self.bits.resize(bits, false);
            let address = self.bits.as_raw_slice().as_ptr().addr();
            let skip = address.wrapping_neg() % CACHE_LINE / size_of::<u32>();
            self.bits.as_raw_mut_slice().copy_within(self.skip..self.skip + kept * SIDE, skip);
            self.skip = skip;
        }
        self.tiles = tiles;
        self.tiles_mut()[kept..].fill([0; SIDE]);
    }

    #[inline(always)]
    pub(crate) fn tiles(&self) -> &[Rows] {
        &self.bits.as_raw_slice()[self.skip..].as_chunks().0[..self.tiles]
    }

    #[inline(always)]
    pub(crate) fn tiles_mut(&mut self) -> &mut [Rows] {
        &mut self.bits.as_raw_mut_slice()[self.skip..].as_chunks_mut().0[..self.tiles]
    }

    /// Sets the bit of `tile` that stands for `point`.
    #[inline]
    pub(crate) fn insert(&mut self, tile: usize, point: Point) {
        self.bits.set((self.skip + tile * SIDE + slot(point.y)) * SIDE + point.x % SIDE, true);
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.bits.capacity() / 8
    }
}

/// A copy lands at another address, so it has to find its own cache line.
impl Clone for Planes {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.reset(self.tiles);
        copy.tiles_mut().copy_from_slice(self.tiles());
        copy
    }
}

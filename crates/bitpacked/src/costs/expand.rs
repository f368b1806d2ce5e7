//! From bit planes to an integer for each cell, for `field`.

use fearless_simd::{
    Bytes, Level as Instructions, Select, Simd, SimdBase, SimdCombine, SimdMask, dispatch,
    mask8x32, u8x32, u16x32, u32x16,
};
use gridbreak_core::{Distances, Point, Size};

use super::store::{CostPlanes, MOST_BITS};
use crate::kernel::planes::FIRST_SLOT;
use crate::kernel::tile::{StoredTile, WIDTH};
use crate::packing::board::TileBoard;

impl CostPlanes {
    /// Writes every cost as an integer. The board's tiles start at the grid's corner.
    pub(crate) fn expand(
        &self,
        simd: Instructions,
        board: &TileBoard,
        size: Size,
        distances: &mut Distances,
    ) {
        dispatch!(simd, simd => self.expand_with(simd, board, size, distances));
    }

    #[inline(always)]
    fn expand_with<S: Simd>(
        &self,
        simd: S,
        board: &TileBoard,
        size: Size,
        distances: &mut Distances,
    ) {
        let costs = distances.overwrite(size);
        let mut bits = [&StoredTile::EMPTY; MOST_BITS];
        for (slot, place) in board.places.iter().enumerate().skip(FIRST_SLOT) {
            let Point { x: left, y: top } = place.corner();
            for (bit, rows) in bits[..self.bits].iter_mut().enumerate() {
                *rows = self.bit(bit, slot);
            }
            let (reached, columns) = (&self.reached()[slot], size.width() - left);
            for y in 0..WIDTH.min(size.height() - top) {
                let row = expand_row(simd, reached, &bits[..self.bits], y);
                store_row(row, &mut costs[(top + y) * size.width() + left..][..columns]);
            }
        }
    }
}

/// The costs of row `y` of a tile: its left half, and its right.
#[inline(always)]
fn expand_row<S: Simd>(
    simd: S,
    reached: &StoredTile,
    bits: &[&StoredTile],
    y: usize,
) -> [u32x16<S>; 2] {
    let reached = mask8x32::from_bitmask(simd, reached.row(y).into());
    // A byte at a time, since few costs need more than one, and a row of bytes is a short vector.
    let mut bytes = [u8x32::splat(simd, Distances::UNREACHED as u8); 4];
    for (index, byte) in bytes.iter_mut().enumerate() {
        let planes = bits.chunks(8).nth(index).unwrap_or_default();
        *byte = reached.select(gather(simd, planes, y), *byte);
    }
    let (left, right) = join(bytes[0], bytes[1]).interleave(join(bytes[2], bytes[3]));
    [left.bitcast(), right.bitcast()]
}

/// Makes 16-bit numbers from their low and high bytes.
#[inline(always)]
fn join<S: Simd>(low: u8x32<S>, high: u8x32<S>) -> u16x32<S> {
    let (left, right) = low.interleave(high);
    left.combine(right).bitcast()
}

/// Stores as much of a row as fits in `out`.
#[inline(always)]
fn store_row<S: Simd>(halves: [u32x16<S>; 2], out: &mut [u32]) {
    if let Some(out) = out.get_mut(..WIDTH) {
        halves[0].store_slice(&mut out[..WIDTH / 2]);
        halves[1].store_slice(&mut out[WIDTH / 2..]);
    } else {
        out.copy_from_slice(&[*halves[0], *halves[1]].as_flattened()[..out.len()]);
    }
}

/// For each cell of row `y`, the number that up to 8 planes spell.
#[inline(always)]
fn gather<S: Simd>(simd: S, planes: &[&StoredTile], y: usize) -> u8x32<S> {
    let mut numbers = u8x32::splat(simd, 0);
    for rows in planes.iter().rev() {
        numbers += numbers;
        numbers = mask8x32::from_bitmask(simd, rows.row(y).into()).select(numbers + 1, numbers);
    }
    numbers
}

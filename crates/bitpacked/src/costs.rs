//! The costs that a search found, kept as bit planes.
//!
//! ```text
//! cost     0 1 2 3 - 5
//! reached  1 1 1 1 0 1
//! bit 0    0 1 0 1 0 1
//! bit 1    0 0 1 1 0 0
//! bit 2    0 0 0 0 0 1
//! ```

use fearless_simd::{
    Bytes, Select, Simd, SimdBase, SimdCombine, SimdMask, mask8x32, u8x32, u16x32, u32x16,
};
use gridbreak_core::raw::{self, UNREACHED};
use gridbreak_core::{Distances, Point, Size};
use smallvec::SmallVec;

use crate::board::Layout;
use crate::planes::Planes;
use crate::tile::{Rows, SIDE, Tile, slot};

/// No cost needs more bits than this, and neither does the sum of three.
const MOST_BITS: usize = 32;

/// The plane of reached cells, and after it a plane for each bit of the highest cost so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    planes: Planes,
    /// The tiles in one plane.
    tiles: usize,
    bits: usize,
}

/// [`Costs`] while a search writes to them.
pub(crate) struct Recorder<'a> {
    planes: &'a mut [Rows],
    tiles: usize,
}

impl Recorder<'_> {
    /// Gives the cost `level` to `cells` of `tile`.
    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, tile: usize, cells: Tile<S>, level: u32) {
        let mut planes = level << 1 | 1;
        while planes != 0 {
            cells.add_to(&mut self.planes[planes.trailing_zeros() as usize * self.tiles + tile]);
            planes &= planes - 1;
        }
    }
}

impl Costs {
    pub(crate) fn reset(&mut self, layout: Layout) {
        (self.tiles, self.bits) = (layout.tiles(), 0);
        self.planes.reset(self.tiles);
    }

    /// A recorder for `level`, and for every later one up to the next power of two.
    pub(crate) fn recorder(&mut self, level: u32) -> Recorder<'_> {
        while level >> self.bits != 0 {
            self.planes.extend(self.tiles);
            self.bits += 1;
        }
        Recorder { planes: self.planes.tiles_mut(), tiles: self.tiles }
    }

    #[inline(always)]
    pub(crate) fn reached(&self) -> &[Rows] {
        &self.planes.tiles()[..self.tiles]
    }

    /// One tile of the plane for `bit`, which is empty if no cost is that high.
    #[inline(always)]
    fn bit(&self, bit: usize, tile: usize) -> &Rows {
        self.planes.tiles().get((1 + bit) * self.tiles + tile).unwrap_or(&[0; SIDE])
    }

    /// Writes every cost as an integer.
    #[inline(always)]
    pub(crate) fn expand<S: Simd>(&self, simd: S, size: Size, distances: &mut Distances) {
        let (layout, costs) = (Layout::of(size), raw::costs_mut(distances, size));
        let mut bits = [&[0; SIDE]; MOST_BITS];
        for top in (0..size.height()).step_by(SIDE) {
            for left in (0..size.width()).step_by(SIDE) {
                let tile = layout.tile_of(Point::new(left, top));
                for (bit, rows) in bits[..self.bits].iter_mut().enumerate() {
                    *rows = self.bit(bit, tile);
                }
                let (reached, columns) = (&self.reached()[tile], size.width() - left);
                for y in 0..SIDE.min(size.height() - top) {
                    let row = expand_row(simd, reached, &bits[..self.bits], y);
                    store_row(row, &mut costs[(top + y) * size.width() + left..][..columns]);
                }
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.planes.scratch_bytes()
    }
}

/// The costs of row `y` of a tile: its left half, and its right.
#[inline(always)]
fn expand_row<S: Simd>(simd: S, reached: &Rows, bits: &[&Rows], y: usize) -> [u32x16<S>; 2] {
    let reached = mask8x32::from_bitmask(simd, reached[slot(y)].into());
    // A byte at a time, since few costs need more than one, and a row of bytes is a short vector.
    let mut bytes = [u8x32::splat(simd, UNREACHED as u8); 4];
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
    if let Some(out) = out.get_mut(..SIDE) {
        halves[0].store_slice(&mut out[..SIDE / 2]);
        halves[1].store_slice(&mut out[SIDE / 2..]);
    } else {
        out.copy_from_slice(&[*halves[0], *halves[1]].as_flattened()[..out.len()]);
    }
}

/// For each cell of row `y`, the number that up to 8 planes spell.
#[inline(always)]
fn gather<S: Simd>(simd: S, planes: &[&Rows], y: usize) -> u8x32<S> {
    let mut numbers = u8x32::splat(simd, 0);
    for rows in planes.iter().rev() {
        numbers += numbers;
        numbers = mask8x32::from_bitmask(simd, rows[slot(y)].into()).select(numbers + 1, numbers);
    }
    numbers
}

/// The cheapest meeting cell of `tile`: the least `a + b + c`, less 2 at a door.
///
/// Two adders work through the planes as in long addition, on 1,024 cells at once. Each takes
/// `floor` as its first carry, which makes every sum 2 too high and none negative.
#[inline(always)]
pub(crate) fn cheapest_meeting<S: Simd>(
    simd: S,
    searches: &[Costs; 3],
    tile: usize,
    floor: &Rows,
) -> Option<u32> {
    let [a, b, c] = searches;
    let mut cheapest = Tile::load(simd, &a.reached()[tile])
        & Tile::load(simd, &b.reached()[tile])
        & Tile::load(simd, &c.reached()[tile]);
    if !cheapest.any() {
        return None;
    }
    let mut sums: SmallVec<[Tile<S>; MOST_BITS]> = SmallVec::new();
    let floor = Tile::load(simd, floor);
    let (mut first_carry, mut second_carry) = (floor, floor);
    for bit in 0..a.bits.max(b.bits).max(c.bits) + 2 {
        let partial = add(
            Tile::load(simd, a.bit(bit, tile)),
            Tile::load(simd, b.bit(bit, tile)),
            &mut first_carry,
        );
        sums.push(add(partial, Tile::load(simd, c.bit(bit, tile)), &mut second_carry));
    }
    // From the top bit down, keep the cells with a 0 there, if there are any.
    let mut least = 0;
    for &ones in sums.iter().rev() {
        let zeros = cheapest & !ones;
        least *= 2;
        if zeros.any() {
            cheapest = zeros;
        } else {
            least += 1;
        }
    }
    Some(least - 2)
}

#[inline(always)]
fn add<S: Simd>(a: Tile<S>, b: Tile<S>, carry: &mut Tile<S>) -> Tile<S> {
    let sum = a ^ b ^ *carry;
    *carry = a & b | *carry & (a ^ b);
    sum
}

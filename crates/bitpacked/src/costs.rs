//! The costs that a search found, kept as bit planes.
//!
//! ```text
//! cost     0 1 2 3 - 5
//! reached  1 1 1 1 0 1
//! bit 0    0 1 0 1 0 1
//! bit 1    0 0 1 1 0 0
//! bit 2    0 0 0 0 0 1
//! ```

use fearless_simd::{Bytes, Select, Simd, SimdBase, SimdMask, mask16x32, u16x32, u32x16};
use gridbreak_core::raw::{self, UNREACHED};
use gridbreak_core::{Distances, Size};
use smallvec::SmallVec;

use crate::board::Layout;
use crate::planes::Planes;
use crate::tile::{Rows, SIDE, Tile, slot};

/// No cost needs more bits than this, and neither does the sum of three.
const MOST_BITS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    reached: Planes,
    /// The first `width` are in use; the rest wait to be reused.
    bits: SmallVec<[Planes; 8]>,
    width: usize,
}

impl Costs {
    pub(crate) fn reset(&mut self, layout: Layout) {
        self.reached.reset(layout.tiles());
        self.width = 0;
    }

    /// Gives the cost `level` to `cells` of `tile`.
    #[inline(always)]
    pub(crate) fn record<S: Simd>(&mut self, tile: usize, cells: Tile<S>, level: u32) {
        while level >> self.width != 0 {
            self.widen();
        }
        cells.add_to(&mut self.reached.tiles_mut()[tile]);
        let mut ones = level;
        while ones != 0 {
            cells.add_to(&mut self.bits[ones.trailing_zeros() as usize].tiles_mut()[tile]);
            ones &= ones - 1;
        }
    }

    pub(crate) fn reached(&self) -> &[Rows] {
        self.reached.tiles()
    }

    #[cold]
    fn widen(&mut self) {
        if self.bits.len() == self.width {
            self.bits.push(Planes::default());
        }
        self.bits[self.width].reset(self.reached.tiles().len());
        self.width += 1;
    }

    /// Writes every cost as an integer.
    #[inline(always)]
    pub(crate) fn expand<S: Simd>(&self, simd: S, size: Size, distances: &mut Distances) {
        let (layout, costs) = (Layout::of(size), raw::costs_mut(distances, size));
        for corner in layout.corners() {
            let tile = layout.tile_of(corner);
            let reached = &self.reached.tiles()[tile];
            let mut bits = [reached; MOST_BITS];
            for (rows, plane) in bits.iter_mut().zip(&self.bits[..self.width]) {
                *rows = &plane.tiles()[tile];
            }
            let (low, high) = bits[..self.width].split_at(self.width.min(16));
            let width = SIDE.min(size.width() - corner.x);
            for y in 0..SIDE.min(size.height() - corner.y) {
                let reached = mask16x32::from_bitmask(simd, reached[slot(y)].into());
                let unreached = u16x32::splat(simd, UNREACHED as u16);
                let low = reached.select(gather(simd, low, y), unreached);
                let high = reached.select(gather(simd, high, y), unreached);
                let (left, right) = low.interleave(high);
                let mut row = [0; SIDE];
                left.bitcast::<u32x16<S>>().store_slice(&mut row[..16]);
                right.bitcast::<u32x16<S>>().store_slice(&mut row[16..]);
                let out = &mut costs[(corner.y + y) * size.width() + corner.x..];
                if width == SIDE {
                    out[..SIDE].copy_from_slice(&row);
                } else {
                    out[..width].copy_from_slice(&row[..width]);
                }
            }
        }
    }

    #[inline(always)]
    fn bit<S: Simd>(&self, simd: S, bit: usize, tile: usize) -> Tile<S> {
        if bit < self.width {
            Tile::load(simd, &self.bits[bit].tiles()[tile])
        } else {
            Tile::empty(simd)
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.bits.iter().chain([&self.reached]).map(Planes::scratch_bytes).sum()
    }
}

/// For each cell of row `y`, the number that up to 16 planes spell.
#[inline(always)]
fn gather<S: Simd>(simd: S, planes: &[&Rows], y: usize) -> u16x32<S> {
    let mut numbers = u16x32::splat(simd, 0);
    for rows in planes.iter().rev() {
        numbers += numbers;
        numbers = mask16x32::from_bitmask(simd, rows[slot(y)].into()).select(numbers + 1, numbers);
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
    let mut cheapest = Tile::load(simd, &a.reached.tiles()[tile])
        & Tile::load(simd, &b.reached.tiles()[tile])
        & Tile::load(simd, &c.reached.tiles()[tile]);
    if !cheapest.any() {
        return None;
    }
    let mut sums: SmallVec<[Tile<S>; MOST_BITS]> = SmallVec::new();
    let floor = Tile::load(simd, floor);
    let (mut first_carry, mut second_carry) = (floor, floor);
    for bit in 0..a.width.max(b.width).max(c.width) + 2 {
        let partial = add(a.bit(simd, bit, tile), b.bit(simd, bit, tile), &mut first_carry);
        sums.push(add(partial, c.bit(simd, bit, tile), &mut second_carry));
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

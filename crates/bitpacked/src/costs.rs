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
    Bytes, Level, Select, Simd, SimdBase, SimdCombine, SimdMask, dispatch, mask8x32, u8x32, u16x32,
    u32x16,
};
use gridbreak_core::meter::reserved;
use gridbreak_core::{Distances, Point, Size};
use smallvec::SmallVec;

use crate::board::{Board, FIRST_SLOT};
use crate::tile::{Rows, SIDE, Tile};

/// No cost needs more bits than this, and neither does the sum of three.
const MOST_BITS: usize = 32;

/// The plane of reached cells, and after it a plane for each bit of the highest cost so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct CostPlanes {
    planes: Vec<Rows>,
    /// The slots in one plane.
    slots: usize,
    bits: usize,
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
    pub(crate) fn reset(&mut self, board: &Board) {
        (self.slots, self.bits) = (board.places.len(), 0);
        self.planes.clear();
        self.planes.resize(self.slots, Rows::EMPTY);
    }

    #[cold]
    fn add_plane(&mut self) {
        self.planes.reserve_exact(self.slots);
        self.planes.resize(self.planes.len() + self.slots, Rows::EMPTY);
        self.bits += 1;
    }

    #[inline(always)]
    pub(crate) fn reached(&self) -> &[Rows] {
        &self.planes[..self.slots]
    }

    /// One tile of the plane for `bit`, which is empty if no cost is that high.
    #[inline(always)]
    fn bit(&self, bit: usize, slot: usize) -> &Rows {
        self.planes.get((1 + bit) * self.slots + slot).unwrap_or(&Rows::EMPTY)
    }

    /// The cost of one reached cell.
    pub(crate) fn cost(&self, slot: usize, point: Point) -> u32 {
        (0..self.bits).map(|bit| u32::from(self.bit(bit, slot).contains(point)) << bit).sum()
    }

    /// Writes every cost as an integer. The board's tiles start at the grid's corner.
    pub(crate) fn expand(&self, simd: Level, board: &Board, size: Size, distances: &mut Distances) {
        dispatch!(simd, simd => self.expand_with(simd, board, size, distances));
    }

    #[inline(always)]
    fn expand_with<S: Simd>(&self, simd: S, board: &Board, size: Size, distances: &mut Distances) {
        let costs = distances.overwrite(size);
        let mut bits = [&Rows::EMPTY; MOST_BITS];
        for (slot, place) in board.places.iter().enumerate().skip(FIRST_SLOT) {
            let Point { x: left, y: top } = place.corner();
            for (bit, rows) in bits[..self.bits].iter_mut().enumerate() {
                *rows = self.bit(bit, slot);
            }
            let (reached, columns) = (&self.reached()[slot], size.width() - left);
            for y in 0..SIDE.min(size.height() - top) {
                let row = expand_row(simd, reached, &bits[..self.bits], y);
                store_row(row, &mut costs[(top + y) * size.width() + left..][..columns]);
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.planes)
    }
}

/// The costs of row `y` of a tile: its left half, and its right.
#[inline(always)]
fn expand_row<S: Simd>(simd: S, reached: &Rows, bits: &[&Rows], y: usize) -> [u32x16<S>; 2] {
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
        numbers = mask8x32::from_bitmask(simd, rows.row(y).into()).select(numbers + 1, numbers);
    }
    numbers
}

/// The least price of meeting in one tile, and the cells that have it: `a + b + c`, less 2 at a door.
///
/// Two adders work through the planes as in long addition, on 1,024 cells at once. Each takes
/// `floor` as its first carry, which makes every sum 2 too high and none negative.
#[inline(always)]
pub(crate) fn cheapest_meeting<S: Simd>(
    simd: S,
    searches: &[CostPlanes; 3],
    slot: usize,
    floor: &Rows,
) -> Option<(u32, Tile<S>)> {
    let [a, b, c] = searches;
    let mut cheapest = Tile::load(simd, &a.reached()[slot])
        & Tile::load(simd, &b.reached()[slot])
        & Tile::load(simd, &c.reached()[slot]);
    if !cheapest.any() {
        return None;
    }
    let mut sums: SmallVec<[Tile<S>; MOST_BITS]> = SmallVec::new();
    let floor = Tile::load(simd, floor);
    let (mut first_carry, mut second_carry) = (floor, floor);
    for bit in 0..a.bits.max(b.bits).max(c.bits) + 2 {
        let partial = add(
            Tile::load(simd, a.bit(bit, slot)),
            Tile::load(simd, b.bit(bit, slot)),
            &mut first_carry,
        );
        sums.push(add(partial, Tile::load(simd, c.bit(bit, slot)), &mut second_carry));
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
    Some((least - 2, cheapest))
}

#[inline(always)]
fn add<S: Simd>(a: Tile<S>, b: Tile<S>, carry: &mut Tile<S>) -> Tile<S> {
    let sum = a ^ b ^ *carry;
    *carry = a & b | *carry & (a ^ b);
    sum
}

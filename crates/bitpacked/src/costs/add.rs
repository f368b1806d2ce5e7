//! Adding three searches' costs without leaving the bit planes, for `rescue`.

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::store::{CostPlanes, MOST_BITS};
use crate::kernel::tile::{StoredTile, Tile};

/// The least price of meeting in one tile, and the cells that have it: the same as
/// [`rescue::price`](gridbreak_core::rescue::price), for every cell at once.
///
/// Two adders work through the planes as in long addition, on 1,024 cells at once. Each takes
/// `floor` as its first carry, which makes every sum 2 too high and none negative.
#[inline(always)]
pub(crate) fn cheapest_meeting<S: Simd>(
    simd: S,
    searches: &[CostPlanes; 3],
    slot: usize,
    floor: &StoredTile,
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

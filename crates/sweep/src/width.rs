//! What a lane holds. The narrower it is, the more cells one instruction lowers.

use std::fmt::Debug;

use fearless_simd::{
    Select, Simd, SimdBase, SimdCombine, SimdInt, SimdIntElement, SimdWiden, u8x16, u8x32, u16x16,
    u32x16,
};
use gridbreak_core::{Distances, Grid};

/// Sums saturate, and a lane's maximum is a wall, or a cell that was not reached. So a cost that
/// does not fit is never wrong: it is only missing.
pub(crate) trait LaneWidth: Clone + Debug + Default {
    type Lane: SimdIntElement + From<u8> + Into<u32> + TryFrom<u32>;
    type Vector<S: Simd>: SimdInt<S, Element = Self::Lane>;

    const NONE: Self::Lane;
    const LANES: usize;
    /// A diagonal of this many vectors still leaves registers to work in.
    const MOST_VECTORS: usize;
    /// What a step to the left or up adds, besides the cell entered.
    const BACKWARD: u8 = 0;

    /// Whether a step on from a cell of this `cost` may not fit.
    fn is_nearly_full(cost: u32) -> bool;

    /// Stores what entering each of the grid's `bytes` costs.
    fn store_entries<S: Simd>(bytes: u8x16<S>, out: &mut [Self::Lane]);
}

/// Costs up to 254, where every door costs 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct U8Lanes;

impl LaneWidth for U8Lanes {
    type Lane = u8;
    type Vector<S: Simd> = u8x32<S>;

    const NONE: u8 = u8::MAX;
    const LANES: usize = 32;
    const MOST_VECTORS: usize = 4;

    fn is_nearly_full(cost: u32) -> bool {
        cost == 254
    }

    #[inline(always)]
    fn store_entries<S: Simd>(bytes: u8x16<S>, out: &mut [u8]) {
        bytes.store_slice(out);
    }
}

/// Costs up to 65,534.
#[derive(Clone, Debug, Default)]
pub(crate) struct U16Lanes;

impl LaneWidth for U16Lanes {
    type Lane = u16;
    type Vector<S: Simd> = u16x16<S>;

    const NONE: u16 = u16::MAX;
    const LANES: usize = 16;
    const MOST_VECTORS: usize = 8;

    fn is_nearly_full(cost: u32) -> bool {
        cost >= u32::from(u16::MAX - u16::from(Grid::MAX_COST))
    }

    #[inline(always)]
    fn store_entries<S: Simd>(bytes: u8x16<S>, out: &mut [u16]) {
        let costs = words(bytes);
        costs
            .simd_eq(u16::from(Grid::WALL))
            .select(u16x16::splat(bytes.simd, Self::NONE), costs)
            .store_slice(out);
    }
}

/// Any cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct U32Lanes;

impl LaneWidth for U32Lanes {
    type Lane = u32;
    type Vector<S: Simd> = u32x16<S>;

    const NONE: u32 = u32::MAX;
    const LANES: usize = 16;
    const MOST_VECTORS: usize = 4;

    fn is_nearly_full(cost: u32) -> bool {
        cost > Distances::MAX_COST
    }

    #[inline(always)]
    fn store_entries<S: Simd>(bytes: u8x16<S>, out: &mut [u32]) {
        let (low, high) = words(bytes).widen();
        let costs = low.combine(high);
        costs
            .simd_eq(u32::from(Grid::WALL))
            .select(u32x16::splat(bytes.simd, Self::NONE), costs)
            .store_slice(out);
    }
}

/// `256 * cost + backward steps`, where every door costs 1: see `keyed.rs`.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyLanes;

impl LaneWidth for KeyLanes {
    type Lane = u16;
    type Vector<S: Simd> = u16x16<S>;

    const NONE: u16 = u16::MAX;
    const LANES: usize = 16;
    const MOST_VECTORS: usize = 8;
    const BACKWARD: u8 = 1;

    /// Either byte may be. The low one would carry, and count steps as a door.
    fn is_nearly_full(key: u32) -> bool {
        (key % 256 == 255) | (key / 256 >= 254)
    }

    #[inline(always)]
    fn store_entries<S: Simd>(bytes: u8x16<S>, out: &mut [u16]) {
        let costs = words(bytes);
        costs
            .simd_eq(u16::from(Grid::WALL))
            .select(u16x16::splat(bytes.simd, Self::NONE), costs << 8)
            .store_slice(out);
    }
}

#[inline(always)]
fn words<S: Simd>(bytes: u8x16<S>) -> u16x16<S> {
    let (low, high) = bytes.widen();
    low.combine(high)
}

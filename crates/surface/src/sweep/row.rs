//! One row of a window, in registers.
//!
//! It is two vectors of eight numbers. With AVX-512 each is one register, and narrower CPUs split them.

use std::ops::{Add, Mul};

use fearless_simd::{Select, Simd, SimdBase, SimdMask, f64x8, mask64x8};

use crate::WALL;
use crate::numbers::Number;

/// Sixteen numbers.
#[derive(Clone, Copy)]
pub(super) struct RowVector<S: Simd>(f64x8<S>, f64x8<S>);

impl<S: Simd> RowVector<S> {
    /// The first sixteen of `numbers`.
    #[inline(always)]
    pub(super) fn load(simd: S, numbers: &[f64]) -> Self {
        let (low, high) = numbers[..16].split_at(8);
        Self(f64x8::from_slice(simd, low), f64x8::from_slice(simd, high))
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, number: f64) -> Self {
        Self(f64x8::splat(simd, number), f64x8::splat(simd, number))
    }

    #[inline(always)]
    pub(super) fn store(self, numbers: &mut [f64]) {
        let (low, high) = numbers[..16].split_at_mut(8);
        self.0.store_slice(low);
        self.1.store_slice(high);
    }

    /// For each cell, the number to its left.
    #[inline(always)]
    pub(super) fn left(self) -> Self {
        let Self(low, high) = self;
        Self(f64x8::splat(low.simd, WALL).slide::<7>(low), low.slide::<7>(high))
    }

    /// For each cell, the number to its right.
    #[inline(always)]
    pub(super) fn right(self) -> Self {
        let Self(low, high) = self;
        Self(low.slide::<1>(high), high.slide::<1>(f64x8::splat(low.simd, WALL)))
    }

    /// Infinity for each wall, and 0 for any other cost. To add this blocks a step, or changes nothing.
    #[inline(always)]
    pub(super) fn walls(self) -> Self {
        let Self(low, high) = self;
        let zero = f64x8::splat(low.simd, 0.0);
        Self(low.simd_eq(WALL).select(low, zero), high.simd_eq(WALL).select(high, zero))
    }

    /// The lanes in which either vector is below that of `other`.
    #[inline(always)]
    pub(super) fn below(self, other: Self) -> mask64x8<S> {
        self.0.simd_lt(other.0) | self.1.simd_lt(other.1)
    }
}

impl<S: Simd> Number for RowVector<S> {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.min(other.1))
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1.max(other.1))
    }
}

impl<S: Simd> Add for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Mul for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1)
    }
}

impl<S: Simd> Mul<f64> for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Swaps the rows and the columns of 16x16 numbers, a block of 8x8 at a time. Three *perfect shuffles* of a block's rows
/// transpose it.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, from: &[f64], to: &mut [f64]) {
    let (from, to) = (&from[..256], &mut to[..256]);
    for block in 0..4 {
        let (x, y) = (block % 2 * 8, block / 2 * 8);
        let (from, to) = (&from[16 * y + x..][..120], &mut to[16 * x + y..][..120]);
        // A loop over the vectors would go through the stack, and take a third of a search.
        macro_rules! with_rows {
            ($($y:literal)*) => {
                let rows = [$(f64x8::from_slice(simd, &from[16 * $y..][..8])),*];
                let rows = shuffle(shuffle(shuffle(rows)));
                $(rows[$y].store_slice(&mut to[16 * $y..][..8]);)*
            };
        }
        with_rows!(0 1 2 3 4 5 6 7);
    }
}

/// Interleaves the first half of 64 numbers with the second, as one riffles cards.
#[inline(always)]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [f64x8<S>; 8]) -> [f64x8<S>; 8] {
    let [(a, b), (c, d), (e, f), (g, h)] =
        [a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h)];
    [a, b, c, d, e, f, g, h]
}

/// No lanes.
#[inline(always)]
pub(super) fn no_lanes<S: Simd>(simd: S) -> mask64x8<S> {
    mask64x8::splat(simd, false)
}

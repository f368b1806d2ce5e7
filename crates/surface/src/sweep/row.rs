//! One row of a window, in registers.

use std::ops::{Add, Mul};

use fearless_simd::{Select, Simd, SimdBase, SimdMask, f64x4, mask64x4};

use crate::WALL;

/// Sixteen numbers.
#[derive(Clone, Copy)]
pub(super) struct RowVector<S: Simd>([f64x4<S>; 4]);

/// Applies an expression to each vector. A closure would lose the SIMD level, unless it were inlined.
macro_rules! each {
    ($at:ident => $vector:expr) => {
        Self([
            {
                let $at = 0;
                $vector
            },
            {
                let $at = 1;
                $vector
            },
            {
                let $at = 2;
                $vector
            },
            {
                let $at = 3;
                $vector
            },
        ])
    };
}

impl<S: Simd> RowVector<S> {
    /// The first sixteen of `numbers`.
    #[inline(always)]
    pub(super) fn load(simd: S, numbers: &[f64]) -> Self {
        let numbers = &numbers[..16];
        each!(at => f64x4::from_slice(simd, &numbers[4 * at..][..4]))
    }

    #[inline(always)]
    pub(super) fn store(self, numbers: &mut [f64]) {
        for (vector, out) in self.0.iter().zip(numbers[..16].chunks_exact_mut(4)) {
            vector.store_slice(out);
        }
    }

    #[inline(always)]
    pub(super) fn min(self, other: Self) -> Self {
        each!(at => self.0[at].min(other.0[at]))
    }

    /// For each cell, the number to its left.
    #[inline(always)]
    pub(super) fn left(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            f64x4::splat(a.simd, WALL).slide::<3>(a),
            a.slide::<3>(b),
            b.slide::<3>(c),
            c.slide::<3>(d),
        ])
    }

    /// For each cell, the number to its right.
    #[inline(always)]
    pub(super) fn right(self) -> Self {
        let [a, b, c, d] = self.0;
        Self([
            a.slide::<1>(b),
            b.slide::<1>(c),
            c.slide::<1>(d),
            d.slide::<1>(f64x4::splat(a.simd, WALL)),
        ])
    }

    /// Infinity for each wall, and 0 for any other cost. To add this blocks a step, or changes nothing.
    #[inline(always)]
    pub(super) fn walls(self) -> Self {
        each!(at => self.0[at].simd_eq(WALL).select(self.0[at], f64x4::splat(self.0[at].simd, 0.0)))
    }

    /// The lanes in which any vector is below that of `other`.
    #[inline(always)]
    pub(super) fn below(self, other: Self) -> mask64x4<S> {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        a.simd_lt(e) | b.simd_lt(f) | c.simd_lt(g) | d.simd_lt(h)
    }
}

impl<S: Simd> Add for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each!(at => self.0[at] + other.0[at])
    }
}

impl<S: Simd> Mul<f64> for RowVector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        each!(at => self.0[at] * factor)
    }
}

/// Swaps the rows and the columns of 16x16 numbers, a block of 4x4 at a time.
#[inline(always)]
pub(super) fn transpose<S: Simd>(simd: S, from: &[f64], to: &mut [f64]) {
    let (from, to) = (&from[..256], &mut to[..256]);
    for y in [0, 4, 8, 12] {
        let (from, to) = (&from[16 * y..][..64], &mut to[y..][..244]);
        // A loop over an array of the vectors would go through the stack, and take a third of a search.
        macro_rules! block {
            ($($x:literal)*) => {$(
                let a = f64x4::from_slice(simd, &from[$x..][..4]);
                let b = f64x4::from_slice(simd, &from[$x + 16..][..4]);
                let c = f64x4::from_slice(simd, &from[$x + 32..][..4]);
                let d = f64x4::from_slice(simd, &from[$x + 48..][..4]);
                let ((a, c), (b, d)) = (a.interleave(c), b.interleave(d));
                let ((a, b), (c, d)) = (a.interleave(b), c.interleave(d));
                a.store_slice(&mut to[16 * $x..][..4]);
                b.store_slice(&mut to[16 * $x + 16..][..4]);
                c.store_slice(&mut to[16 * $x + 32..][..4]);
                d.store_slice(&mut to[16 * $x + 48..][..4]);
            )*};
        }
        block!(0 4 8 12);
    }
}

/// No lanes.
#[inline(always)]
pub(super) fn no_lanes<S: Simd>(simd: S) -> mask64x4<S> {
    mask64x4::splat(simd, false)
}

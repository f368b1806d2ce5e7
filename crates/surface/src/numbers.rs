//! Costs as floats.

use std::ops::{Add, Mul};

/// The cost of a wall, and of a cell that is unreachable.
pub const WALL: f64 = f64::INFINITY;

/// The cost that a number in an array stands for. NaN and negative numbers are walls too.
#[inline(always)]
pub fn cost_of(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    if number >= 0.0 { number + 0.0 } else { WALL }
}

/// The lesser of two numbers, or `b` if `a` is NaN. It is one instruction, where `f64::min` takes three.
#[inline(always)]
pub(crate) fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater of two numbers, or `b` if `a` is NaN.
#[inline(always)]
pub(crate) fn greater(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// A float, or a row of them. A formula that is written for this rounds in the same way for both.
pub(crate) trait Number: Copy + Add<Output = Self> + Mul<Output = Self> {
    fn lesser(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
}

impl Number for f64 {
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        lesser(self, other)
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        greater(self, other)
    }
}

/// Only a closure that is an argument can be marked to be inlined.
#[inline(always)]
pub(crate) fn inlined<F>(closure: F) -> F {
    closure
}

//! Lowering one row of a window from the row before it, under each kind of rule.
//!
//! ```text
//! a b c      x = min(x, b + straight, min(a, c) + diagonal)
//!   x
//! ```
//!
//! With no diagonals, a kernel also takes one step along the row, so that a pass can follow a staircase.

use fearless_simd::Simd;

use super::matrix::Matrix;
use super::row::RowVector;
use crate::Step;
use crate::numbers::Number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Down,
    Up,
}

/// One row of a pass.
#[derive(Clone, Copy)]
pub(super) struct RowUpdate<S: Simd> {
    pub(super) simd: S,
    pub(super) pass: Pass,
    /// The row that the pass comes from, and its costs.
    pub(super) from: usize,
    pub(super) before: RowVector<S>,
    /// The row to lower, and its costs so far.
    pub(super) to: usize,
    pub(super) old: RowVector<S>,
}

pub(super) trait Kernel: Copy {
    /// The new costs of the row.
    fn lower<S: Simd>(self, update: RowUpdate<S>) -> RowVector<S>;
}

/// The price of entering a row's cells by steps of this `length`. It is so quickly worked out that
/// these first three kernels store no prices.
#[inline(always)]
fn entering<S: Simd>(weights: RowVector<S>, length: f64) -> RowVector<S> {
    Step::Enter.price(weights, weights, length)
}

/// Four neighbours, and the cost of the cell entered.
#[derive(Clone, Copy)]
pub(super) struct EnterFour<'a> {
    pub(super) weights: &'a Matrix,
}

impl Kernel for EnterFour<'_> {
    #[inline(always)]
    fn lower<S: Simd>(self, RowUpdate { simd, before, to, old, .. }: RowUpdate<S>) -> RowVector<S> {
        let price = entering(self.weights.row(simd, to), 1.0);
        let new = old.lesser(before + price);
        new.lesser(new.left().lesser(new.right()) + price)
    }
}

/// The cost of the cell entered, with diagonals that may pass a wall.
#[derive(Clone, Copy)]
pub(super) struct EnterCuttingCorners<'a> {
    pub(super) weights: &'a Matrix,
    pub(super) diagonal: f64,
}

impl Kernel for EnterCuttingCorners<'_> {
    #[inline(always)]
    fn lower<S: Simd>(self, RowUpdate { simd, before, to, old, .. }: RowUpdate<S>) -> RowVector<S> {
        let weights = self.weights.row(simd, to);
        let new = old.lesser(before + entering(weights, 1.0));
        new.lesser(before.left().lesser(before.right()) + entering(weights, self.diagonal))
    }
}

/// The cost of the cell entered, with diagonals that may not pass a wall.
#[derive(Clone, Copy)]
pub(super) struct EnterKeepingOffCorners<'a> {
    pub(super) weights: &'a Matrix,
    /// The [`RowVector::walls`] of each row.
    pub(super) walls: &'a Matrix,
    pub(super) diagonal: f64,
}

impl Kernel for EnterKeepingOffCorners<'_> {
    #[inline(always)]
    fn lower<S: Simd>(
        self,
        RowUpdate { simd, from, before, to, old, .. }: RowUpdate<S>,
    ) -> RowVector<S> {
        let weights = self.weights.row(simd, to);
        let new = old.lesser(before + entering(weights, 1.0));
        // The cell under the step's start must be open, and so must the one over its end.
        let source = before + self.walls.row(simd, to);
        let price = entering(weights, self.diagonal) + self.walls.row(simd, from);
        new.lesser(source.left().lesser(source.right()) + price)
    }
}

/// The prices of a window's edges in one direction. Each is kept at the edge's lower cell, or its right one.
#[derive(Clone, Debug, Default)]
pub(super) struct Prices {
    /// The edge to the cell above.
    pub(super) straight: Matrix,
    /// To the cell on the left: in the row above if there are diagonals, and else in the same row.
    pub(super) left: Matrix,
    /// To the cell on the right in the row above.
    pub(super) right: Matrix,
}

/// Four neighbours, and any prices: `there` for the steps down and to the right, and `back` for the others.
#[derive(Clone, Copy)]
pub(super) struct PricedFour<'a> {
    pub(super) there: &'a Prices,
    pub(super) back: &'a Prices,
}

impl Kernel for PricedFour<'_> {
    #[inline(always)]
    fn lower<S: Simd>(
        self,
        RowUpdate { simd, pass, from, before, to, old }: RowUpdate<S>,
    ) -> RowVector<S> {
        let straight = match pass {
            Pass::Down => self.there.straight.row(simd, to),
            Pass::Up => self.back.straight.row(simd, from),
        };
        let new = old.lesser(before + straight);
        let from_left = new.left() + self.there.left.row(simd, to);
        let from_right = (new + self.back.left.row(simd, to)).right();
        new.lesser(from_left).lesser(from_right)
    }
}

/// Eight neighbours, and any prices: `there` for the steps down, and `back` for those up.
#[derive(Clone, Copy)]
pub(super) struct PricedEight<'a> {
    pub(super) there: &'a Prices,
    pub(super) back: &'a Prices,
}

impl Kernel for PricedEight<'_> {
    #[inline(always)]
    fn lower<S: Simd>(
        self,
        RowUpdate { simd, pass, from, before, to, old }: RowUpdate<S>,
    ) -> RowVector<S> {
        // Going down, a price lies at the step's end, and going up at its start.
        match pass {
            Pass::Down => old
                .lesser(before + self.there.straight.row(simd, to))
                .lesser(before.left() + self.there.left.row(simd, to))
                .lesser(before.right() + self.there.right.row(simd, to)),
            Pass::Up => old
                .lesser(before + self.back.straight.row(simd, from))
                .lesser((before + self.back.left.row(simd, from)).right())
                .lesser((before + self.back.right.row(simd, from)).left()),
        }
    }
}

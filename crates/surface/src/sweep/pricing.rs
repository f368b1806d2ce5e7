//! The prices of a window's steps, worked out once for all its passes. Stored for a whole surface, they would take
//! 64 bytes a cell.
//!
//! An edge is kept at its lower cell, or its right one, and has two prices: *there*, which is down or to the right,
//! and *back*. The window is searched both upright and transposed, so each view needs its own:
//!
//! ```text
//! upright, with eight neighbours     the same edges, transposed
//! a b c     x-b is `straight`        a d      x-d is `straight`
//! d x       x-a is `left`            b x      x-a is `left`
//!           x-c is `right`           c        x-c is `right`, but kept at c, which is now the lower cell
//! ```
//!
//! A pass with eight neighbours takes no step along a row, such as x-d. With four it does, and that is its `left`.

use fearless_simd::{Level as Instructions, Simd, dispatch};
use gridbreak_core::Rect;

use super::kernels::Prices;
use super::matrix::{Matrix, SIDE};
use super::row::transpose;
use crate::moving::direction::Direction;
use crate::moving::edges::CellRows;
use crate::moving::spacing::Spacing;
use crate::{Lengths, Rules, Step, Surface, Travel};

/// Something for the steps there, and for those back.
#[derive(Clone, Debug, Default)]
struct TwoWay<T> {
    there: T,
    back: T,
}

/// The prices of one window, and the memory in which they are worked out.
#[derive(Clone, Debug, Default)]
pub(super) struct WindowPrices {
    upright: TwoWay<Prices>,
    transposed: TwoWay<Prices>,
    /// With eight neighbours, the edges along the upright rows.
    along_rows: TwoWay<Matrix>,
    transposed_weights: Matrix,
    heights: Matrix,
    /// Those of the kind of edge that is being priced, if they vary.
    lengths: Matrix,
    /// A matrix for each direction, if the surface has prices on its moves.
    moves: Vec<Matrix>,
}

impl WindowPrices {
    /// Prices the window within these `bounds`, whose cells have these `weights`. Returns the prices of a search's
    /// steps there and back, for the upright view and then for the transposed one.
    pub(super) fn price(
        &mut self,
        simd: Instructions,
        surface: &Surface,
        bounds: Rect,
        weights: &Matrix,
        travel: Travel,
    ) -> [[&Prices; 2]; 2] {
        let is_symmetric = surface.has_symmetric_rules();
        if is_symmetric && let Spacing::Even(lengths) = surface.spacing {
            dispatch!(simd, simd => self.price_plain_means(simd, surface.rules(), lengths, weights));
        } else {
            dispatch!(simd, simd => {
                self.price_upright(simd, surface, bounds, weights);
                self.transpose(simd, surface.rules(), is_symmetric);
            });
        }
        [&self.upright, &self.transposed].map(|TwoWay { there, back }| {
            if is_symmetric { [there, there] } else { travel.order([there, back]) }
        })
    }

    /// The rule of every GIS: the mean of both cells, with the same lengths in every row. Priced in registers, and
    /// for each view from its own cells, that makes a search 1.1 times as fast as the general code does.
    #[inline(always)]
    fn price_plain_means<S: Simd>(
        &mut self,
        simd: S,
        rules: Rules,
        lengths: Lengths,
        weights: &Matrix,
    ) {
        let swapped = Lengths { across: lengths.down, down: lengths.across, ..lengths };
        self.transposed_weights.transpose_from(simd, weights);
        price_means(simd, rules, lengths, weights, &mut self.upright.there);
        price_means(simd, rules, swapped, &self.transposed_weights, &mut self.transposed.there);
    }

    /// Prices the upright view under any rules.
    #[inline(always)]
    fn price_upright<S: Simd>(
        &mut self,
        simd: S,
        surface: &Surface,
        bounds: Rect,
        weights: &Matrix,
    ) {
        let Self { upright: TwoWay { there, back }, along_rows, heights, lengths, moves, .. } =
            self;
        if let Some((_, plane)) = &surface.heights {
            heights.copy_plane(simd, bounds, surface.extent(), plane);
        }
        if let Some(stored) = &surface.moves {
            moves.resize(Direction::ALL.len(), Matrix::default());
            for (matrix, direction) in moves.iter_mut().zip(Direction::ALL) {
                matrix.copy_plane(simd, bounds, surface.extent(), stored.plane(direction));
            }
        }
        let cells = CellRows {
            rules: surface.rules(),
            stride: SIDE,
            costs: &weights.0,
            heights: surface.heights.as_ref().map(|&(slope, _)| (slope, &heights.0[..])),
            moves: surface.moves.as_ref().map(|_| std::array::from_fn(|plane| &moves[plane].0[..])),
        };
        let mut window = WindowCells { cells, surface, bounds, lengths };

        window.price(Direction::Down, &mut there.straight, &mut back.straight);
        if surface.rules().diagonal.is_some() {
            window.price(Direction::Right, &mut along_rows.there, &mut along_rows.back);
            window.price(Direction::DownRight, &mut there.left, &mut back.left);
            window.price(Direction::DownLeft, &mut there.right, &mut back.right);
        } else {
            window.price(Direction::Right, &mut there.left, &mut back.left);
        }
    }

    /// Fills the transposed view from the upright one. If the prices are symmetric, those there serve for both.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, rules: Rules, is_symmetric: bool) {
        let Self { upright: TwoWay { there, back }, transposed, along_rows, .. } = self;
        let back = if is_symmetric { &*there } else { &*back };
        let both = [
            (&mut transposed.there, &*there, back, &along_rows.there),
            (&mut transposed.back, back, &*there, &along_rows.back),
        ];
        for (transposed, same, opposite, along_rows) in
            both.into_iter().take(if is_symmetric { 1 } else { 2 })
        {
            if rules.diagonal.is_some() {
                transposed.straight.transpose_from(simd, along_rows);
                transposed.left.transpose_from(simd, &same.left);
                // From `c` in the picture, `x` is a row down and a column back. A step to `x` now goes up.
                transpose(simd, &opposite.right.0[SIDE - 1..], &mut transposed.right.0);
            } else {
                transposed.straight.transpose_from(simd, &same.left);
                transposed.left.transpose_from(simd, &same.straight);
            }
        }
    }
}

#[inline(always)]
fn price_means<S: Simd>(
    simd: S,
    rules: Rules,
    lengths: Lengths,
    weights: &Matrix,
    prices: &mut Prices,
) {
    for y in 0..SIDE {
        let above = weights.row(simd, y.max(1) - 1);
        let here = weights.row(simd, y);
        Step::Mean.price(above, here, lengths.down).store(prices.straight.row_mut(y));
        if rules.diagonal.is_none() {
            Step::Mean.price(here.left(), here, lengths.across).store(prices.left.row_mut(y));
            continue;
        }
        // The cell under a step's start must be open, and so must the one over its end.
        let (above, here) = if rules.cuts_corners {
            (above, here)
        } else {
            (above + here.walls(), here + above.walls())
        };
        Step::Mean.price(above.left(), here, lengths.diagonal).store(prices.left.row_mut(y));
        Step::Mean.price(above.right(), here, lengths.diagonal).store(prices.right.row_mut(y));
    }
}

/// The `cells` of the window within some `bounds` of a `surface`.
struct WindowCells<'a> {
    cells: CellRows<'a>,
    surface: &'a Surface,
    bounds: Rect,
    lengths: &'a mut Matrix,
}

impl WindowCells<'_> {
    /// Prices one kind of `edge`, in one loop over all rows. At the window's side an edge wraps around into the next
    /// row, and gets a price that no kernel uses.
    #[inline(always)]
    fn price(&mut self, edge: Direction, there: &mut Matrix, back: &mut Matrix) {
        // An edge to the row above begins in the second row, and one to the column before in the second column.
        let first_row = usize::from(edge != Direction::Right);
        let first_column = usize::from(matches!(edge, Direction::Right | Direction::DownRight));
        let run = first_row * SIDE + first_column..SIDE * SIDE + first_column;
        let prices = [&mut there.0[run.clone()], &mut back.0[run.clone()]];
        if let Spacing::Even(lengths) = self.surface.spacing {
            let length = lengths.of(edge);
            self.cells.price(edge, run, |_| length, prices);
        } else {
            self.lengths.copy_lengths(self.surface, edge, self.bounds);
            let lengths = &self.lengths.0[run.clone()];
            self.cells.price(edge, run, |at| lengths[at], prices);
        }
    }
}

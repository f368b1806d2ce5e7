//! The kernel for any angle: that of eight neighbours, and the two triangles between the three cells of the row before.

use fearless_simd::{Level as Instructions, Simd, SimdMask, dispatch};
use gridbreak_core::Rect;

use super::kernels::{Kernel, Pass, Prices, RowUpdate};
use super::matrix::{Matrix, SIDE};
use super::row::RowVector;
use crate::Surface;
use crate::moving::edges::EDGES;
use crate::moving::triangles::{Neighbour, Triangle, Triangles};
use crate::numbers::{Number, inlined};

/// A triangle for each cell of a row.
type RowOfTriangles = Triangle<[f64; SIDE]>;

/// The shapes of the triangles in one view of a window.
#[derive(Clone, Copy)]
pub(super) enum Shapes<'a> {
    /// Those of rectangles. The last serves for any later row.
    Rows { rows: &'a [[Triangle<f64>; 2]], view: usize },
    /// Those of rectangles that differ by row, in the transposed view.
    Columns(&'a RowOfTriangles),
    /// For each row, those beside the falling diagonal, and those beside the rising one.
    Cells(&'a [[RowOfTriangles; 2]]),
}

/// Any angle, and any prices: `there` for the steps down, and `back` for those up.
#[derive(Clone, Copy)]
pub(super) struct AnyAngle<'a> {
    pub(super) there: &'a Prices,
    pub(super) back: &'a Prices,
    pub(super) shapes: Shapes<'a>,
    pub(super) is_causal: bool,
}

impl Kernel for AnyAngle<'_> {
    #[inline(always)]
    fn lower<S: Simd>(
        self,
        RowUpdate { simd, pass, from, before, to, old }: RowUpdate<S>,
    ) -> RowVector<S> {
        let Self { there, back, shapes, is_causal } = self;
        // Going down, a price lies at the step's end, and going up at its start.
        let [straight, falling, rising] = match pass {
            Pass::Down => [
                Neighbour { cost: before, price: there.straight.row(simd, to) },
                Neighbour { cost: before.left(), price: there.left.row(simd, to) },
                Neighbour { cost: before.right(), price: there.right.row(simd, to) },
            ],
            Pass::Up => [
                Neighbour { cost: before, price: back.straight.row(simd, from) },
                Neighbour { cost: before.right(), price: back.left.row(simd, from).right() },
                Neighbour { cost: before.left(), price: back.right.row(simd, from).left() },
            ],
        };
        let by_steps = old
            .lesser(straight.cost + straight.price)
            .lesser(falling.cost + falling.price)
            .lesser(rising.cost + rising.price);
        let splat = inlined(
            #[inline(always)]
            |&number: &f64| RowVector::splat(simd, number),
        );
        let load = inlined(
            #[inline(always)]
            |row: &[f64; SIDE]| RowVector::load(simd, row),
        );
        // No causal triangle gives less than its straight neighbour has. That spares the passes which go against the search.
        if is_causal && !straight.cost.below(old).any_true() {
            return by_steps;
        }
        by_steps.lesser(match shapes {
            Shapes::Rows { rows, view } => {
                rows[to.min(rows.len() - 1)][view].cost_of_pair(splat, straight, [falling, rising])
            }
            Shapes::Columns(row) => row.cost_of_pair(load, straight, [falling, rising]),
            Shapes::Cells(rows) => {
                let [one, other] = &rows[to];
                one.cost(load, straight, falling).lesser(other.cost(load, straight, rising))
            }
        })
    }
}

/// The memory in which the shapes of a window's triangles are worked out, where they vary.
#[derive(Clone, Debug, Default)]
pub(super) struct WindowShapes {
    by_column: RowOfTriangles,
    /// The rows of the upright view, and then those of the transposed one.
    by_cell: Vec<[RowOfTriangles; 2]>,
    /// For each of the [`EDGES`], upright and transposed.
    lengths: [[Matrix; 2]; 4],
}

impl WindowShapes {
    /// Those of the window within these `bounds`: upright, and transposed.
    pub(super) fn of<'a>(
        &'a mut self,
        simd: Instructions,
        surface: &Surface,
        triangles: &'a Triangles,
        bounds: Rect,
    ) -> [Shapes<'a>; 2] {
        match triangles {
            Triangles::Rectangles(rows) if rows.len() == 1 => {
                [0, 1].map(|view| Shapes::Rows { rows, view })
            }
            Triangles::Rectangles(rows) => {
                let rows = &rows[bounds.first.y..];
                self.by_column.fill(|y| rows[y.min(rows.len() - 1)][1].clone());
                [Shapes::Rows { rows, view: 0 }, Shapes::Columns(&self.by_column)]
            }
            Triangles::ByCell { .. } => {
                self.by_cell.resize(2 * SIDE, Default::default());
                dispatch!(simd, simd => self.work_out_by_cell(simd, surface, bounds));
                let (upright, transposed) = self.by_cell.split_at(SIDE);
                [upright, transposed].map(Shapes::Cells)
            }
        }
    }

    #[inline(always)]
    fn work_out_by_cell<S: Simd>(&mut self, simd: S, surface: &Surface, bounds: Rect) {
        for ([upright, transposed], edge) in self.lengths.iter_mut().zip(EDGES) {
            upright.copy_lengths(surface, edge, bounds);
            transposed.transpose_from(simd, upright);
        }
        let [down, across, diagonals @ ..] = &self.lengths;
        for (view, rows) in self.by_cell.chunks_mut(SIDE).enumerate() {
            let [straight, side] = if view == 0 { [down, across] } else { [across, down] };
            for (y, row) in rows.iter_mut().enumerate() {
                for (triangles, diagonal) in row.iter_mut().zip(diagonals) {
                    let [straight, diagonal, side] =
                        [straight, diagonal, side].map(|it| &it[view].0[y * SIDE..][..SIDE]);
                    triangles.fill(
                        #[inline(always)]
                        |x| Triangle::of_sides(straight[x], diagonal[x], side[x]),
                    );
                }
            }
        }
    }
}

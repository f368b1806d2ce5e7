//! A number for each cell of a window.

use fearless_simd::Simd;
use gridbreak_core::{Point, Rect};

use super::row::{RowVector, transpose};
use crate::moving::direction::Direction;
use crate::{Extent, Surface, WALL};

pub(super) const SIDE: usize = 16;

/// The numbers row by row, and a spare row, so that a loop may start a few cells late and stay whole.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct Matrix(pub(super) [f64; SIDE * (SIDE + 1)]);

impl Default for Matrix {
    fn default() -> Self {
        Self([WALL; SIDE * (SIDE + 1)])
    }
}

impl Matrix {
    #[inline(always)]
    pub(super) fn row<S: Simd>(&self, simd: S, y: usize) -> RowVector<S> {
        RowVector::load(simd, &self.0[y * SIDE..])
    }

    #[inline(always)]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [f64] {
        &mut self.0[y * SIDE..]
    }

    #[inline(always)]
    pub(super) fn transpose_from<S: Simd>(&mut self, simd: S, other: &Self) {
        transpose(simd, &other.0, &mut self.0);
    }

    /// Copies the cells within some `bounds`, where `from` gives those from a point on. The others are walls. Any
    /// ghost cells are in the column `end`, and do not follow those before them in memory.
    #[inline(always)]
    pub(super) fn copy_in<'a, S: Simd>(
        &mut self,
        simd: S,
        bounds: Rect,
        end: usize,
        from: impl Fn(Point) -> &'a [f64],
    ) {
        let Rect { first, width, height } = bounds;
        if (width, height) != (SIDE, SIDE) {
            self.0.fill(WALL);
        }
        let joined = width.min(end - first.x);
        for y in 0..height {
            let row = from(Point::new(first.x, first.y + y));
            if joined == SIDE {
                RowVector::load(simd, row).store(self.row_mut(y));
                continue;
            }
            self.row_mut(y)[..joined].copy_from_slice(&row[..joined]);
            if joined < width {
                self.row_mut(y)[joined] = from(Point::new(end, first.y + y))[0];
            }
        }
    }

    /// Copies the lengths of one kind of `edge` within some `bounds`. Beyond the surface a length is 1, and the walls there
    /// block the step.
    #[inline(always)]
    pub(super) fn copy_lengths(&mut self, surface: &Surface, edge: Direction, bounds: Rect) {
        let Rect { first, width, height } = bounds;
        let (spacing, extent) = (&surface.spacing, surface.extent());
        if (width, height) != (SIDE, SIDE) {
            self.0.fill(1.0);
        }
        let before_seam = width.min(extent.width() - first.x);
        for y in 0..height {
            let (first, row) = (Point::new(first.x, first.y + y), self.row_mut(y));
            // With a width that the compiler knows, this is a few vectors and no loop.
            if before_seam == SIDE {
                spacing.fill(extent, edge, first, &mut row[..SIDE]);
            } else {
                spacing.fill(extent, edge, first, &mut row[..before_seam]);
                spacing.fill(extent, edge, Point::new(0, first.y), &mut row[before_seam..width]);
            }
        }
    }

    /// Copies the cells within some `bounds` from a `plane` that has a number for each cell of this `extent`.
    #[inline(always)]
    pub(super) fn copy_plane<S: Simd>(
        &mut self,
        simd: S,
        bounds: Rect,
        extent: Extent,
        plane: &[f64],
    ) {
        let width = extent.width();
        self.copy_in(
            simd,
            bounds,
            width,
            #[inline(always)]
            |Point { x, y }| &plane[y * width + if x == width { 0 } else { x }..],
        );
    }
}

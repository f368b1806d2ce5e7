//! A grid as diagonals, and back.

use std::ops::{Deref, DerefMut};

use fearless_simd::{Level as Instructions, Simd, SimdBase, dispatch, u8x16};
use gridbreak_core::guard;
use gridbreak_core::meter::reserved;
use gridbreak_core::recovery::{Costs, Patch};
use gridbreak_core::{Distances, Grid, Point, Rect, Size};

use crate::blocks::{BLOCK, Columns, copy_row, transposed};
use crate::layout::{DiagonalLayout, Orientation};
use crate::width::LaneWidth;

const CACHE_LINE: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct DiagonalBoard<W: LaneWidth> {
    pub(crate) orientation: Orientation,
    pub(crate) layout: DiagonalLayout,
    /// What entering each cell costs.
    pub(crate) weights: Aligned<W::Lane>,
    /// The cost of the cheapest route to each cell so far.
    pub(crate) costs: Aligned<W::Lane>,
    /// The bytes of one strip, at the stride that skews them.
    skewed: Vec<u8>,
}

impl<W: LaneWidth> DiagonalBoard<W> {
    /// Takes in an oriented subgrid of `grid`, with no cell reached.
    pub(crate) fn load(&mut self, simd: Instructions, grid: &Grid, orientation: Orientation) {
        let Point { x: width, y: height } =
            orientation.flip(Point::new(orientation.subgrid.width, orientation.subgrid.height));
        self.orientation = orientation;
        // The walls between the rows stay where they are for as long as the layout does.
        if self.layout.fit::<W>(width, height) {
            self.skewed.clear();
            guard::resize(&mut self.skewed, self.layout.strip_length() + 1, Grid::WALL);
        }
        let lanes = self.layout.strips * self.layout.strip_length();
        self.weights.resize(lanes);
        self.costs.resize(lanes);
        dispatch!(simd, simd => {
            self.costs.fill(W::NONE);
            for strip in 0..self.layout.strips {
                self.skew(simd, grid, strip);
                self.transpose(simd, strip);
            }
        });
    }

    #[inline(always)]
    fn skew<S: Simd>(&mut self, simd: S, grid: &Grid, strip: usize) {
        let Self { orientation, layout, skewed, .. } = self;
        // Where an oriented place is among the grid's bytes, and what a step to the right or down adds.
        let at = |x, y| {
            orientation.undo(Point::new(x, y)).x as isize
                + orientation.undo(Point::new(x, y)).y as isize * grid.size().width() as isize
        };
        let (rows, width, bytes) = (layout.rows_of(strip), layout.width, grid.as_bytes());
        let (mut first, right, down) = (
            at(0, rows.start),
            at(1.min(width - 1), 0) - at(0, 0),
            at(0, 1.min(layout.rows.len() - 1)) - at(0, 0),
        );
        let stride = layout.diagonals + 1;
        if right.abs() > 1 && width >= BLOCK {
            for top in (0..rows.len()).step_by(BLOCK) {
                let columns =
                    Columns { first: first + top as isize * down, along: right, across: down };
                let count = BLOCK.min(rows.len() - top);
                columns.copy(simd, bytes, [count, width], &mut skewed[top * stride..], stride);
            }
        } else {
            for out in skewed.chunks_mut(stride).take(rows.len()).map(|out| &mut out[..width]) {
                match right {
                    1 if width >= BLOCK => {
                        copy_row::<S, false>(simd, &bytes[first as usize..][..width], out)
                    }
                    -1 if width >= BLOCK => copy_row::<S, true>(
                        simd,
                        &bytes[first as usize + 1 - width..][..width],
                        out,
                    ),
                    _ => (0..)
                        .zip(out)
                        .for_each(|(x, out)| *out = bytes[(first + x * right) as usize]),
                }
                first += down;
            }
        }
        // The last strip may have fewer rows than the one before it.
        skewed
            .iter_mut()
            .take(layout.strip_rows * stride)
            .skip(rows.len() * stride)
            .for_each(|it| *it = Grid::WALL);
    }

    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, strip: usize) {
        let DiagonalLayout { diagonals, vectors, length, .. } = self.layout;
        let (skewed, blocks) = (self.skewed.as_chunks::<BLOCK>().0, diagonals / BLOCK);
        let weights = &mut self.weights[strip * diagonals * length..][..diagonals * length];
        // The strides are known to be small, so one check of each slice covers all sixteen rows.
        let (down, across) = ((vectors * blocks) as u32 as usize, (length / BLOCK) as u32 as usize);
        for (block, weights) in weights.chunks_exact_mut(BLOCK * length).enumerate() {
            let weights = weights.as_chunks_mut::<BLOCK>().0;
            for lane in (0..length).step_by(BLOCK) {
                let first_row = lane % W::LANES * vectors + lane / W::LANES;
                let from = &skewed[first_row * blocks + block..][..=(BLOCK - 1) * down];
                let to = &mut weights[lane / BLOCK..][..=(BLOCK - 1) * across];
                let mut rows = [u8x16::splat(simd, 0); BLOCK];
                for (row, bytes) in rows.iter_mut().enumerate() {
                    *bytes = u8x16::from_slice(simd, &from[row * down]);
                }
                for (diagonal, &bytes) in transposed(rows).iter().enumerate() {
                    W::store_entries(bytes, &mut to[diagonal * across]);
                }
            }
        }
    }

    /// The index of a `point` of the grid, if it is in the subgrid.
    #[inline(always)]
    pub(crate) fn index(&self, point: Point) -> Option<usize> {
        Some(self.layout.index(self.orientation.apply(point)?))
    }

    /// The cost at a `point` of the grid, if it was reached.
    #[inline(always)]
    pub(crate) fn cost(&self, point: Point) -> Option<u32> {
        Some(self.costs[self.index(point)?]).filter(|&cost| cost != W::NONE).map(Into::into)
    }

    /// Whether some cost is so high that a sum may have saturated.
    pub(crate) fn is_nearly_full(&self, simd: Instructions) -> bool {
        let is_high = |&cost: &W::Lane| (cost != W::NONE) & W::is_nearly_full(cost.into());
        dispatch!(simd, _ => self.costs.iter().fold(false, |any, cost| any | is_high(cost)))
    }

    /// Writes every cost of up to `limit`, for a grid of this `size`.
    pub(crate) fn write(&self, size: Size, limit: u32, distances: &mut Distances) {
        let Rect { first, width, height } = self.orientation.subgrid;
        let (out, limit) = (
            distances.overwrite_subgrid(size, self.orientation.subgrid),
            limit.min(W::NONE.into() - 1),
        );
        for y in first.y..first.y + height {
            let row = &mut out[y * size.width() + first.x..][..width];
            self.read_run(Point::new(first.x, y), row);
            row.iter_mut()
                .for_each(|cost| *cost = if *cost <= limit { *cost } else { Distances::UNREACHED });
        }
    }

    /// Copies the lanes of some cells from `first` eastward, as far as they are in the subgrid.
    #[inline(always)]
    fn read_run(&self, first: Point, run: &mut [u32]) {
        let (Orientation { subgrid, mirrors, is_flipped }, costs) =
            (self.orientation, &*self.costs);
        let (left, right) = (
            first.x.max(subgrid.first.x),
            (first.x + run.len()).min(subgrid.first.x + subgrid.width),
        );
        let Some(Point { mut x, y }) =
            self.orientation.apply(Point::new(left, first.y)).filter(|_| left < right)
        else {
            return;
        };
        let run = &mut run[left - first.x..right - first.x];
        let step = if mirrors[0] { -1 } else { 1 };
        if is_flipped {
            (0..).zip(run).for_each(|(at, cost)| {
                *cost =
                    costs[self.layout.index(Point::new(x, y.wrapping_add_signed(at * step)))].into()
            });
        } else {
            let (row, length) = (self.layout.rows[y], self.layout.length);
            for cost in run {
                (*cost, x) = (costs[row.index(x, length)].into(), x.wrapping_add_signed(step));
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.weights.lanes)
            + reserved(&self.costs.lanes)
            + reserved(&self.skewed)
            + reserved(&self.layout.rows)
    }
}

impl<W: LaneWidth> Costs for DiagonalBoard<W> {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.cost(point) == Some(cost)
    }

    /// A lane that was not reached is above any cap.
    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4] {
        patch.steps_from_costs(|first, run| self.read_run(first, run))
    }
}

/// Lanes that start at a cache line, so that no vector straddles two.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aligned<T> {
    lanes: Vec<T>,
    used: std::ops::Range<usize>,
}

impl<T: Copy + Default> Aligned<T> {
    /// Makes it hold `length` lanes of any value.
    fn resize(&mut self, length: usize) {
        if self.lanes.len() < length + CACHE_LINE {
            self.lanes = guard::filled(length + CACHE_LINE, T::default());
        }
        let start = self.lanes.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        self.used = start..start + length;
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.lanes[self.used.clone()]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.lanes[self.used.clone()]
    }
}

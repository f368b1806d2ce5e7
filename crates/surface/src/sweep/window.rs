//! Settling one window.
//!
//! A *pass* lowers each row from the one before it, which covers three of the eight steps. A pass down
//! and a pass up leave only the steps along a row. So the window is transposed, and the same two passes
//! take those.
//!
//! ```text
//! until the window is settled:
//!     a pass down, and a pass up
//!     transpose the window
//! ```
//!
//! A pass changes nothing if it is repeated at once, so the window is settled when the three that follow
//! one change nothing either.

use std::mem;

use fearless_simd::{Level as Instructions, Simd, SimdMask, dispatch};
use gridbreak_core::{Point, Rect};

use super::any_angle::{AnyAngle, WindowShapes};
use super::kernels::{
    EnterCuttingCorners, EnterFour, EnterKeepingOffCorners, Kernel, Pass, PricedEight, PricedFour,
    RowUpdate,
};
use super::matrix::{Matrix, SIDE};
use super::partition::Partition;
use super::pricing::WindowPrices;
use super::row::no_lanes;
use crate::{Step, Surface, Travel, WALL};

/// Down and up, in the window upright and transposed.
const PASSES: u32 = 4;

/// Each array holds the window upright, and then transposed.
#[derive(Clone, Debug, Default)]
pub(super) struct Window {
    /// The cost of the cheapest route to each cell so far.
    costs: [Matrix; 2],
    /// Those costs before it was settled, upright.
    old_costs: Matrix,
    /// What each cell itself costs.
    weights: [Matrix; 2],
    walls: [Matrix; 2],
    /// Each of these is made when a rule first needs it.
    priced: Option<Box<WindowPrices>>,
    shapes: Option<Box<WindowShapes>>,
}

impl Window {
    #[inline(always)]
    pub(super) fn cost(&self, x: usize, y: usize) -> f64 {
        self.costs[0].0[y * SIDE + x]
    }

    /// The cost of a cell if settling took it below this `share` of what it was, and otherwise infinity.
    #[inline(always)]
    pub(super) fn improved_cost(&self, x: usize, y: usize, share: f64) -> f64 {
        let new = self.cost(x, y);
        if new < self.old_costs.0[y * SIDE + x] * share { new } else { WALL }
    }

    pub(super) fn copy_in(&mut self, simd: Instructions, partition: &Partition<'_>, bounds: Rect) {
        dispatch!(simd, simd => {
            self.costs[0].copy_in(simd, bounds, partition.end.x, #[inline(always)] |point| partition.row_from(point));
            for y in 0..SIDE {
                self.costs[0].row(simd, y).store(self.old_costs.row_mut(y));
            }
        });
    }

    /// Makes one cell cost nothing, and leaves the others unreached.
    pub(super) fn start_at(&mut self, x: usize, y: usize) {
        self.costs[0].0.fill(WALL);
        self.costs[0].0[y * SIDE + x] = 0.0;
    }

    pub(super) fn copy_back(
        &self,
        simd: Instructions,
        partition: &mut Partition<'_>,
        bounds: Rect,
    ) {
        let Rect { first, width, height } = bounds;
        let end = partition.end.x;
        let joined = width.min(end - first.x);
        dispatch!(simd, simd => for y in 0..height {
            let row = partition.row_from_mut(Point::new(first.x, first.y + y));
            if joined == SIDE {
                self.costs[0].row(simd, y).store(row);
                continue;
            }
            row[..joined].copy_from_slice(&self.costs[0].0[y * SIDE..][..joined]);
            if joined < width {
                partition.row_from_mut(Point::new(end, first.y + y))[0] = self.cost(joined, y);
            }
        });
    }

    /// Relaxes the steps within these `bounds` of the `surface`, until none lowers a cost.
    pub(super) fn settle(
        &mut self,
        simd: Instructions,
        surface: &Surface,
        bounds: Rect,
        travel: Travel,
    ) {
        let Self { costs, weights, walls, priced, shapes, .. } = self;
        let rules = surface.rules();
        dispatch!(simd, simd => weights[0].copy_plane(simd, bounds, surface.extent(), surface.costs()));
        let is_entering = rules.step == Step::Enter && travel == Travel::Away;
        if !is_entering || surface.is_spaced || surface.moves.is_some() || rules.any_angle {
            let views =
                priced.get_or_insert_default().price(simd, surface, bounds, &weights[0], travel);
            if let Some(triangles) = &surface.triangles {
                let shapes = shapes.get_or_insert_default().of(simd, surface, triangles, bounds);
                let kernel = |view: usize| {
                    let [there, back] = views[view];
                    AnyAngle { there, back, shapes: shapes[view], is_causal: surface.is_causal() }
                };
                return settle(simd, costs, [kernel(0), kernel(1)]);
            }
            return match rules.diagonal {
                None => settle(simd, costs, views.map(|[there, back]| PricedFour { there, back })),
                Some(_) => {
                    settle(simd, costs, views.map(|[there, back]| PricedEight { there, back }))
                }
            };
        }
        let [upright, transposed] = weights;
        dispatch!(simd, simd => transposed.transpose_from(simd, upright));
        let views = [&*upright, &*transposed];
        match rules.diagonal {
            None => settle(simd, costs, views.map(|weights| EnterFour { weights })),
            Some(diagonal) if rules.cuts_corners => {
                settle(simd, costs, views.map(|weights| EnterCuttingCorners { weights, diagonal }));
            }
            Some(diagonal) => {
                dispatch!(simd, simd => for (weights, walls) in views.into_iter().zip(&mut *walls) {
                    for y in 0..SIDE {
                        weights.row(simd, y).walls().store(walls.row_mut(y));
                    }
                });
                let kernel = |view: usize| EnterKeepingOffCorners {
                    weights: views[view],
                    walls: &walls[view],
                    diagonal,
                };
                settle(simd, costs, [kernel(0), kernel(1)]);
            }
        }
    }
}

/// The loop at the top of this file. In a function of its own, each kernel has all the registers.
#[inline(never)]
fn settle(simd: Instructions, costs: &mut [Matrix; 2], kernels: [impl Kernel; 2]) {
    dispatch!(simd, simd => {
        let [mut view, mut other] = costs.each_mut();
        let [mut kernel, mut others_kernel] = kernels;
        let mut is_upright = true;
        let mut progress = Convergence { passes_due: PASSES, is_other_stale: true };
        loop {
            if progress.passes_due > 0 {
                progress.note(pass(simd, view, kernel, Pass::Down));
            }
            if progress.passes_due > 0 {
                progress.note(pass(simd, view, kernel, Pass::Up));
            }
            if progress.passes_due == 0 && is_upright {
                return;
            }
            if mem::take(&mut progress.is_other_stale) {
                other.transpose_from(simd, view);
            }
            mem::swap(&mut view, &mut other);
            mem::swap(&mut kernel, &mut others_kernel);
            is_upright = !is_upright;
        }
    });
}

struct Convergence {
    /// The passes that must yet change nothing.
    passes_due: u32,
    /// Whether the other view lacks a change.
    is_other_stale: bool,
}

impl Convergence {
    #[inline(always)]
    fn note(&mut self, has_changed: bool) {
        self.passes_due = if has_changed { PASSES } else { self.passes_due } - 1;
        self.is_other_stale |= has_changed;
    }
}

/// Lowers each row from the one before it, and says whether any changed.
#[inline(always)]
fn pass<S: Simd>(simd: S, costs: &mut Matrix, kernel: impl Kernel, pass: Pass) -> bool {
    let row = |step: usize| if pass == Pass::Down { step } else { SIDE - 1 - step };
    let mut before = costs.row(simd, row(0));
    let mut changes = no_lanes(simd);
    for step in 1..SIDE {
        let to = row(step);
        let old = costs.row(simd, to);
        before = kernel.lower(RowUpdate { simd, pass, from: row(step - 1), before, to, old });
        changes |= before.below(old);
        before.store(costs.row_mut(to));
    }
    changes.any_true()
}

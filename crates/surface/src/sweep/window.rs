//! Settling one window.
//!
//! A *pass* lowers each row from the one before it, which covers three of the eight steps:
//!
//! ```text
//! a b c      x = min(x, b + straight, min(a, c) + diagonal)
//!   x
//! ```
//!
//! A pass down and a pass up leave only the steps along a row. So the window is transposed, and the same
//! two passes take those. A pass changes nothing if it is repeated at once, so the window is settled
//! when the three that follow one change nothing either.

use fearless_simd::{Level as Instructions, Simd, SimdMask, dispatch};
use gridbreak_core::Point;

use super::row::{Row, no_lanes, transpose};
use crate::{Extent, Step, Surface, WALL};

pub(super) const SIDE: usize = 16;

/// A number for each cell of a window, row by row.
#[derive(Clone, Debug)]
#[repr(align(64))]
struct Square([f64; SIDE * SIDE]);

impl Default for Square {
    fn default() -> Self {
        Self([WALL; SIDE * SIDE])
    }
}

impl Square {
    #[inline(always)]
    fn row<S: Simd>(&self, simd: S, y: usize) -> Row<S> {
        Row::load(simd, &self.0[y * SIDE..])
    }

    #[inline(always)]
    fn row_mut(&mut self, y: usize) -> &mut [f64] {
        &mut self.0[y * SIDE..]
    }

    /// Copies the cells at `corner`. Those beyond the edge are walls.
    #[inline(always)]
    fn copy_in<S: Simd>(&mut self, simd: S, extent: Extent, all: &[f64], corner: Point) {
        let (width, height) = clipped(extent, corner);
        if (width, height) != (SIDE, SIDE) {
            self.0.fill(WALL);
        }
        for y in 0..height {
            let row = &all[(corner.y + y) * extent.width() + corner.x..];
            if width == SIDE {
                Row::load(simd, row).store(self.row_mut(y))
            } else {
                self.row_mut(y)[..width].copy_from_slice(&row[..width])
            }
        }
    }
}

/// The columns and the rows of the window at `corner` that are inside the surface.
#[inline(always)]
fn clipped(extent: Extent, corner: Point) -> (usize, usize) {
    (SIDE.min(extent.width() - corner.x), SIDE.min(extent.height() - corner.y))
}

/// A window as it lies, or transposed.
#[derive(Clone, Debug, Default)]
struct View {
    /// The cost of the cheapest route to each cell so far.
    costs: Square,
    /// What each cell itself costs.
    entries: Square,
    /// For means, the price of the step into each cell from above, from the left and from the right.
    /// With diagonals, those two come from the row above. A step costs the same both ways.
    prices: [Square; 3],
    /// For keeping off corners without means: the `Row::walls` of each row.
    walls: Square,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Window([View; 2]);

// The kinds of diagonal step.
const NONE: u8 = 0;
const CUTS_CORNERS: u8 = 1;
const KEEPS_OFF_CORNERS: u8 = 2;

impl Window {
    #[inline(always)]
    pub(super) fn cost(&self, x: usize, y: usize) -> f64 {
        self.0[0].costs.0[y * SIDE + x]
    }

    /// Copies the window at `corner` out of a `field`, and lowers it until no step inside it gains.
    pub(super) fn settle(
        &mut self,
        simd: Instructions,
        surface: &Surface,
        field: &[f64],
        corner: Point,
    ) {
        let (rules, extent) = (surface.rules(), surface.extent());
        dispatch!(simd, simd => {
            let [upright, transposed] = &mut self.0;
            upright.costs.copy_in(simd, extent, field, corner);
            upright.entries.copy_in(simd, extent, surface.costs(), corner);
            transpose(simd, upright.entries.row_mut(0), transposed.entries.row_mut(0));
        });
        let length = rules.diagonal.unwrap_or_default();
        match (rules.step, rules.diagonal, rules.cuts_corners) {
            (Step::Enter, None, _) => self.sweep::<false, NONE>(simd, length),
            (Step::Enter, _, true) => self.sweep::<false, CUTS_CORNERS>(simd, length),
            (Step::Enter, _, false) => self.sweep::<false, KEEPS_OFF_CORNERS>(simd, length),
            (Step::Mean, None, _) => self.sweep::<true, NONE>(simd, length),
            (Step::Mean, _, true) => self.sweep::<true, CUTS_CORNERS>(simd, length),
            (Step::Mean, _, false) => self.sweep::<true, KEEPS_OFF_CORNERS>(simd, length),
        }
    }

    #[inline(never)]
    fn sweep<const IS_MEAN: bool, const DIAGONAL: u8>(&mut self, simd: Instructions, length: f64) {
        dispatch!(simd, simd => {
            let [mut view, mut other] = self.0.each_mut();
            if IS_MEAN {
                view.price_means::<_, DIAGONAL>(simd, length);
                other.price_means::<_, DIAGONAL>(simd, length);
            } else if DIAGONAL == KEEPS_OFF_CORNERS {
                for y in 0..SIDE {
                    view.entries.row(simd, y).walls().store(view.walls.row_mut(y));
                    other.entries.row(simd, y).walls().store(other.walls.row_mut(y));
                }
            }
            // The passes since the last that changed anything. The very first counts as one that did.
            let (mut quiet, mut is_upright, mut is_other_stale) = (-1, true, true);
            loop {
                let down = quiet < 3 && view.pass::<_, IS_MEAN, DIAGONAL, true>(simd, length);
                quiet = if down { 0 } else { quiet + 1 };
                let up = quiet < 3 && view.pass::<_, IS_MEAN, DIAGONAL, false>(simd, length);
                quiet = if up { 0 } else { quiet + 1 };
                is_other_stale |= down || up;
                if quiet >= 3 && is_upright {
                    return;
                } else if std::mem::take(&mut is_other_stale) {
                    transpose(simd, view.costs.row_mut(0), other.costs.row_mut(0));
                }
                (view, other, is_upright) = (other, view, !is_upright);
            }
        });
    }

    pub(super) fn copy_back(
        &self,
        simd: Instructions,
        extent: Extent,
        field: &mut [f64],
        corner: Point,
    ) {
        let ((width, height), costs) = (clipped(extent, corner), &self.0[0].costs);
        dispatch!(simd, simd => for y in 0..height {
            let row = &mut field[(corner.y + y) * extent.width() + corner.x..];
            if width == SIDE { costs.row(simd, y).store(row) } else { row[..width].copy_from_slice(&costs.0[y * SIDE..][..width]) }
        });
    }
}

impl View {
    /// A mean takes two more operations than a cell's own cost, so it is worked out once for all passes.
    #[inline(always)]
    fn price_means<S: Simd, const DIAGONAL: u8>(&mut self, simd: S, length: f64) {
        let Self { entries, prices: [straight, from_left, from_right], .. } = self;
        for y in 0..SIDE {
            let (above, here) = (entries.row(simd, y.max(1) - 1), entries.row(simd, y));
            ((above + here) * 0.5).store(straight.row_mut(y));
            if DIAGONAL == NONE {
                ((here.left() + here) * 0.5).store(from_left.row_mut(y));
                continue;
            }
            // The cell under a step's start must be open, and so must the one over its end.
            let (above, here) = match DIAGONAL {
                KEEPS_OFF_CORNERS => (above + here.walls(), here + above.walls()),
                _ => (above, here),
            };
            ((above.left() + here) * (0.5 * length)).store(from_left.row_mut(y));
            ((above.right() + here) * (0.5 * length)).store(from_right.row_mut(y));
        }
    }

    /// Lowers each row from the one before it, and says whether any changed.
    #[inline(always)]
    fn pass<S: Simd, const IS_MEAN: bool, const DIAGONAL: u8, const IS_DOWN: bool>(
        &mut self,
        simd: S,
        length: f64,
    ) -> bool {
        let Self { costs, entries, prices: [straight, from_left, from_right], walls } = self;
        let (mut before, mut changes) =
            (costs.row(simd, if IS_DOWN { 0 } else { SIDE - 1 }), no_lanes(simd));
        for step in 1..SIDE {
            let (from, to) =
                if IS_DOWN { (step - 1, step) } else { (SIDE - step, SIDE - 1 - step) };
            let (old, entered, lower) = (costs.row(simd, to), entries.row(simd, to), from.max(to));
            let new = old.min(before + if IS_MEAN { straight.row(simd, lower) } else { entered });
            let (left, right) = (
                from_left.row(simd, if DIAGONAL == NONE { to } else { lower }),
                from_right.row(simd, lower),
            );
            before = match (DIAGONAL, IS_MEAN) {
                // With no diagonals, one step along the row lets a pass follow a staircase.
                (NONE, true) => new.min(new.left() + left).min((new + left).right()),
                (NONE, false) => new.min(new.left().min(new.right()) + entered),
                (_, true) if IS_DOWN => new.min(before.left() + left).min(before.right() + right),
                (_, true) => new.min((before + left).right()).min((before + right).left()),
                (CUTS_CORNERS, false) => {
                    new.min(before.left().min(before.right()) + entered * length)
                }
                (_, false) => {
                    // The cell under the step's start must be open, and so must the one over its end.
                    let (source, price) =
                        (before + walls.row(simd, to), entered * length + walls.row(simd, from));
                    new.min(source.left().min(source.right()) + price)
                }
            };
            changes |= before.below(old);
            before.store(costs.row_mut(to));
        }
        changes.any_true()
    }
}

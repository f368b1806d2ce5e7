//! The search of 32 cases at once.

use fearless_simd::{Select, Simd, SimdBase, SimdInt, SimdMask, u8x32};

use crate::policy;

/// The cases in a bundle: the bytes of an AVX2 vector.
pub const LANES: usize = 32;
/// A wall, a cell that was not reached, or a sum that does not fit.
pub(crate) const NONE: u8 = u8::MAX;

/// One cell of every case.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct CellVector(pub(crate) [u8; LANES]);

impl CellVector {
    pub(crate) const NONE: Self = Self([NONE; LANES]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> u8x32<S> {
        u8x32::from_slice(simd, &self.0)
    }
}

/// A bit for each lane.
pub(crate) type LaneSet = u32;

/// One search of a bundle.
pub(crate) struct BundleSearch<'a> {
    pub(crate) width: usize,
    /// What entering each cell costs, row by row.
    pub(crate) weights: &'a [CellVector],
    /// The cheapest route to each cell so far. A row of `NONE` lies above the first and below the last.
    pub(crate) costs: &'a mut [CellVector],
    /// For each of those rows, whether it or a row beside it has changed since its last pass.
    pub(crate) is_due: &'a mut [bool],
}

impl BundleSearch<'_> {
    /// Lowers the costs of the first so many `lanes` until none falls below its `bound`, which may look at the
    /// cells so far. Returns the lanes that it gave up on.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        lanes: usize,
        bound: impl Fn(&[CellVector]) -> CellVector,
    ) -> LaneSet {
        let rows = 1..=self.weights.len() / self.width;
        let mut steps = 0;
        for round in 1.. {
            let mut unconverged = 0;
            for is_forward in [true, false] {
                let bound = bound(&self.costs[self.width..]).load(simd);
                // A source can go both ways along its row, so the first round takes every row twice.
                if round == 1 {
                    self.is_due.fill(true);
                }
                for row in rows.clone() {
                    let y = if is_forward { row } else { rows.end() + 1 - row };
                    if std::mem::take(&mut self.is_due[y]) {
                        steps += self.width;
                        let improved =
                            self.lower_row(simd, y, is_forward).simd_lt(bound).to_bitmask()
                                as LaneSet;
                        unconverged |= improved;
                        self.is_due[y - 1..=y + 1]
                            .iter_mut()
                            .for_each(|is_due| *is_due |= improved != 0);
                    }
                }
            }
            unconverged &= LaneSet::MAX >> (LANES - lanes);
            if unconverged == 0
                || policy::should_give_up(
                    round,
                    steps,
                    self.weights.len(),
                    unconverged.count_ones() as usize,
                    lanes,
                )
            {
                return unconverged;
            }
        }
        LaneSet::MAX
    }

    /// Lowers row `y` from the rows beside it and along itself. Returns the least cost that a cell fell to.
    #[inline(always)]
    fn lower_row<S: Simd>(&mut self, simd: S, y: usize, is_forward: bool) -> u8x32<S> {
        let width = self.width;
        let (above, rest) = self.costs[(y - 1) * width..].split_at_mut(width);
        let (row, below) = rest.split_at_mut(width);
        let cells = row
            .iter_mut()
            .zip(&self.weights[(y - 1) * width..][..width])
            .zip(above.iter().zip(&below[..width]));
        if is_forward { lower(simd, cells) } else { lower(simd, cells.rev()) }
    }
}

/// The kernel. Each line works on 32 cases.
#[inline(always)]
fn lower<'a, S: Simd>(
    simd: S,
    cells: impl Iterator<
        Item = ((&'a mut CellVector, &'a CellVector), (&'a CellVector, &'a CellVector)),
    >,
) -> u8x32<S> {
    let none = u8x32::splat(simd, NONE);
    // The cost of the cell before, which stays in a register.
    let mut held = none;
    let mut least_new = none;
    for ((cost, weight), (above, below)) in cells {
        let old = cost.load(simd);
        let weight = weight.load(simd);
        // This line does not need `held`, so the CPU works it out while it waits for that.
        let upright = old.min(weight.saturating_add(above.load(simd).min(below.load(simd))));
        held = upright.min(weight.saturating_add(held));
        held.store_slice(&mut cost.0);
        // In place of `if held != old`, both sides are worked out, and each lane selects one.
        least_new = least_new.min(held.simd_eq(old).select(none, held));
    }
    least_new
}

/// The lanes in which a sum may have saturated. In the others, a cell that was not reached is unreachable.
#[inline(always)]
pub(crate) fn nearly_full<S: Simd>(
    simd: S,
    weights: &[CellVector],
    costs: &[CellVector],
) -> LaneSet {
    // Adding 1 wraps `NONE` round to 0, and so leaves it out of the maximum.
    let above_highest = |cells: &[CellVector]| {
        let mut highest = u8x32::splat(simd, 0);
        for cell in cells {
            highest = highest.max(cell.load(simd) + 1);
        }
        highest
    };
    above_highest(weights).saturating_add(above_highest(costs)).simd_eq(NONE).to_bitmask()
        as LaneSet
}

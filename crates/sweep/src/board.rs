//! A grid as diagonals, and back.

use fearless_simd::{Simd, SimdBase, u8x16};
use gridbreak_core::meter::reserved;
use gridbreak_core::recovery::{Costs, Patch};
use gridbreak_core::{Distances, Grid, Point, Size};

use crate::diagonal::{Cost, Lanes};
use crate::layout::{LANES, Layout};

#[derive(Clone, Debug, Default)]
pub(crate) struct Board<C> {
    pub(crate) layout: Layout,
    /// What entering each cell costs.
    pub(crate) entries: Vec<Lanes<C>>,
    /// The cost of the cheapest route to each cell so far.
    pub(crate) costs: Vec<Lanes<C>>,
    /// The grid's bytes at the stride that skews them, and the size of that grid.
    skewed: Vec<u8>,
    size: Option<Size>,
}

impl<C: Cost> Board<C> {
    /// Takes in `grid`, with no cell reached, for a search from `start`.
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&mut self, simd: S, grid: &Grid, start: Point) {
        self.layout = Layout::of(grid.size(), start);
        self.skew(grid);
        let Layout { diagonals, vectors, .. } = self.layout;
        let (skewed, entries) = (self.skewed.as_chunks::<LANES>().0, &mut self.entries[..]);
        let blocks = diagonals / LANES;
        for (block, entries) in entries.chunks_exact_mut(LANES * vectors).enumerate() {
            for vector in 0..vectors {
                let mut rows = [u8x16::splat(simd, 0); LANES];
                for (lane, bytes) in rows.iter_mut().enumerate() {
                    *bytes = u8x16::from_slice(
                        simd,
                        &skewed[(lane * vectors + vector) * blocks + block],
                    );
                }
                let columns = shuffle(shuffle(shuffle(shuffle(rows))));
                for (diagonal, &bytes) in columns.iter().enumerate() {
                    entries[diagonal * vectors + vector].set_entries(simd, bytes);
                }
            }
        }
        self.costs.clear();
        self.costs.resize(self.layout.len(), Lanes::NONE);
    }

    fn skew(&mut self, grid: &Grid) {
        // The walls between the rows outlive a search, so only a change of size has to draw them.
        if self.size.replace(grid.size()) != Some(grid.size()) {
            self.skewed.clear();
            self.skewed.resize(self.layout.len() * LANES, Grid::WALL);
            self.entries.resize(self.layout.len(), Lanes::NONE);
        }
        let (layout, stride) = (self.layout, self.layout.diagonals + 1);
        for (y, row) in grid.rows().enumerate() {
            if layout.is_flipped {
                row.iter()
                    .enumerate()
                    .for_each(|(x, &byte)| self.skewed[layout.row(x) * stride + y] = byte);
            } else {
                self.skewed[layout.row(y) * stride..][..row.len()].copy_from_slice(row);
            }
        }
    }

    /// The cost at a point of the grid.
    #[inline(always)]
    pub(crate) fn cost(&self, point: Point) -> Option<u32> {
        let place = self.layout.place(point);
        Some(self.costs[place.vector].0[place.lane]).filter(|&cost| cost != C::NONE).map(Into::into)
    }

    /// Whether some cost is so high that a sum may have saturated.
    #[inline(always)]
    pub(crate) fn is_nearly_full(&self) -> bool {
        let is_high = |&cost: &C| (cost != C::NONE) & (cost.into() > C::SAFE);
        self.costs.iter().any(|lanes| lanes.0.iter().fold(false, |any, cost| any | is_high(cost)))
    }

    /// Writes every cost of up to `limit`.
    pub(crate) fn write(&self, size: Size, limit: u32, distances: &mut Distances) {
        let (out, layout, limit) =
            (distances.overwrite(size), self.layout, limit.min(C::NONE.into() - 1));
        let last = layout.flip(size.bottom_right());
        let (along, down) = if layout.is_flipped { (size.width(), 1) } else { (1, size.width()) };
        for y in 0..=last.y {
            // Along a row, each cell is in the next diagonal, until they wrap round.
            let mut x = 0;
            while x <= last.x {
                let place = layout.place(layout.flip(Point::new(x, y)));
                let run = (layout.diagonals - place.diagonal).min(last.x + 1 - x);
                let (costs, out) = (&self.costs[place.vector..], &mut out[y * down + x * along..]);
                for step in 0..run {
                    let cost = costs[step * layout.vectors].0[place.lane % LANES].into();
                    out[step * along] = if cost <= limit { cost } else { Distances::UNREACHED };
                }
                x += run;
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.entries) + reserved(&self.costs) + reserved(&self.skewed)
    }
}

impl<C: Cost> Costs for Board<C> {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.size.is_some_and(|size| size.index(point).is_ok()) && self.cost(point) == Some(cost)
    }

    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4] {
        let layout = self.layout;
        patch.steps_from_costs(|first, run| {
            let place = layout.place(first);
            if layout.is_flipped || place.diagonal + run.len() > layout.diagonals {
                for (x, cost) in (first.x..).zip(run) {
                    *cost = self.cost(Point::new(x, first.y)).unwrap_or(Distances::UNREACHED);
                }
            } else {
                // Each cell is in the next diagonal. One that was not reached is above any cap.
                let costs = &self.costs[place.vector..];
                for (step, cost) in run.iter_mut().enumerate() {
                    *cost = costs[step * layout.vectors].0[place.lane % LANES].into();
                }
            }
        })
    }
}

/// Interleaves the first half of a 16x16 block with the second. Four rounds of this transpose it.
#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; LANES]) -> [u8x16<S>; LANES] {
    let mut mixed = rows;
    for pair in 0..LANES / 2 {
        (mixed[2 * pair], mixed[2 * pair + 1]) = rows[pair].interleave(rows[pair + LANES / 2]);
    }
    mixed
}

//! The cost of reaching each cell.

use gridbreak_core::Point;

use crate::error::refill;
use crate::{Error, Extent, Surface, WALL};

/// A cell where a search begins, and what it has cost by then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// Where it is.
    pub point: Point,
    /// The cost that it starts at.
    pub cost: f64,
}

impl Start {
    /// Puts `starts` in order of their points, and keeps the cheapest at each.
    pub(crate) fn sort(starts: &mut Vec<Self>) {
        starts.sort_unstable_by(|a, b| a.point.cmp(&b.point).then(a.cost.total_cmp(&b.cost)));
        starts.dedup_by_key(|start| start.point);
    }
}

/// A start that costs nothing.
impl From<Point> for Start {
    fn from(point: Point) -> Self {
        Self { point, cost: 0.0 }
    }
}

/// The cost of reaching each cell of a surface, as [`Router::field`](crate::Router::field) fills it.
///
/// Pass the same value to the next search, and only the part that this one reached has to be wiped.
#[derive(Clone, Debug)]
pub struct Field {
    extent: Extent,
    pub(crate) costs: Vec<f64>,
    /// The starts that are not on walls, in order of their points.
    pub(crate) starts: Vec<Start>,
    /// For each block of cells, whether any of them may have been reached; and those blocks.
    is_touched: Vec<bool>,
    touched: Vec<u32>,
}

/// The side of a block. It is that of the sweep's windows, without the row and the column they share.
pub(crate) const BLOCK: usize = 15;

impl Field {
    /// A field of no cells. A search resizes it.
    pub fn new() -> Self {
        let (costs, starts, is_touched, touched) = Default::default();
        Self { extent: Extent::NO_CELLS, costs, starts, is_touched, touched }
    }

    /// The extent of the surface last searched.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// The cost at `point`, or `None` if it was not reached or is outside.
    #[inline]
    pub fn get(&self, point: Point) -> Option<f64> {
        Some(self.costs[self.extent.index(point).ok()?]).filter(|&cost| cost != WALL)
    }

    /// Every cost, row by row, with infinity where there is none.
    pub fn as_slice(&self) -> &[f64] {
        &self.costs
    }

    /// The same, with no copy.
    pub fn into_costs(self) -> Vec<f64> {
        self.costs
    }

    /// Makes it the field of a search of `surface` that has reached only its `starts`, up to `limit`.
    pub(crate) fn begin(
        &mut self,
        surface: &Surface,
        starts: &[Start],
        limit: f64,
    ) -> Result<(), Error> {
        if self.extent == surface.extent() {
            self.for_each_touched_run(|run| run.fill(WALL));
            self.touched.drain(..).for_each(|block| self.is_touched[block as usize] = false);
        } else {
            *self = Self::new();
            let [across, down] = blocks(surface.extent());
            refill(&mut self.costs, surface.extent().cells(), WALL)?;
            refill(&mut self.is_touched, across * down, false)?;
            self.touched.try_reserve_exact(across * down)?;
            self.extent = surface.extent();
        }
        self.starts.clear();
        self.starts.try_reserve(starts.len())?;
        for &Start { point, cost } in starts {
            let index = self.extent.index(point)?;
            if cost.is_nan() || cost < 0.0 {
                return Err(Error::StartCost(cost));
            }
            surface.check(cost)?;
            if surface.cost(point).is_some() && cost <= limit && cost < self.costs[index] {
                self.costs[index] = cost + 0.0;
                self.touch(point);
                self.starts.push(Start { point, cost });
            }
        }
        Start::sort(&mut self.starts);
        Ok(())
    }

    /// Notes that the block around `point`, with the row and the column after it, has to be wiped.
    #[inline(always)]
    pub(crate) fn touch(&mut self, point: Point) {
        let block = point.y / BLOCK * self.extent.width().div_ceil(BLOCK) + point.x / BLOCK;
        if !std::mem::replace(&mut self.is_touched[block], true) {
            self.touched.push(block as u32);
        }
    }

    /// Makes every cell that costs more than `limit` unreached.
    pub(crate) fn cut_off(&mut self, limit: f64) {
        self.for_each_touched_run(|run| {
            run.iter_mut().for_each(|cost| *cost = if *cost <= limit { *cost } else { WALL })
        });
    }

    fn for_each_touched_run(&mut self, change: impl Fn(&mut [f64])) {
        if 2 * self.touched.len() > self.is_touched.len() {
            return change(&mut self.costs);
        }
        let (width, [across, _]) = (self.extent.width(), blocks(self.extent));
        for &block in &self.touched {
            let (x, y) = (block as usize % across * BLOCK, block as usize / across * BLOCK);
            let rows = self.costs[y * width..].chunks_exact_mut(width).take(BLOCK + 1);
            rows.for_each(|row| change(&mut row[x..width.min(x + BLOCK + 1)]));
        }
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

/// The blocks across and down.
pub(crate) fn blocks(extent: Extent) -> [usize; 2] {
    [extent.width(), extent.height()].map(|side| side.div_ceil(BLOCK))
}

//! The cost of reaching each cell.

use gridbreak_core::{Distances, Point, Size, guard};

use crate::error::refill;
use crate::{Error, Extent, Origin, WALL};

/// The cost of reaching each cell of a surface, as [`Router::field`](crate::Router::field) fills it.
///
/// Pass the same value to the next search, and only the part that this one reached has to be wiped.
#[derive(Clone, Debug)]
pub struct Field {
    extent: Extent,
    pub(crate) costs: Vec<f64>,
    pub(crate) origin: Origin,
    /// For each block of cells, whether any of them may have been reached; and those blocks.
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    /// Whether any cell at all may have been, whatever those say.
    is_all_touched: bool,
}

/// The side of a block. It is that of the sweep's windows, without the row and the column they share.
pub(crate) const BLOCK: usize = 15;

impl Field {
    /// A field of no cells. A search resizes it.
    pub fn new() -> Self {
        Self::of_costs(Vec::new(), Origin::default())
    }

    /// The field that some other search found for this `origin`, with one of the `costs` for each cell.
    pub fn of_costs(costs: Vec<f64>, origin: Origin) -> Self {
        Self {
            extent: origin.extent,
            costs,
            origin,
            is_touched: Vec::new(),
            touched: Vec::new(),
            is_all_touched: true,
        }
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

    /// The same as a grid's solver would give it, if its size and its costs fit. Fractions are dropped.
    pub fn to_distances(&self) -> Option<Distances> {
        let fits =
            self.costs.iter().all(|&cost| cost <= f64::from(Distances::MAX_COST) || cost == WALL);
        self.extent.size().filter(|_| fits).map(|size| distances(size, &self.costs))
    }

    /// What was asked.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Its costs and its origin, with no copy.
    pub fn into_parts(self) -> (Vec<f64>, Origin) {
        (self.costs, self.origin)
    }

    /// Makes it the field of a search that has reached only the starts of its origin.
    pub(crate) fn begin(&mut self) -> Result<(), Error> {
        if self.extent != self.origin.extent || self.is_all_touched {
            self.extent = Extent::NO_CELLS;
            self.touched.clear();
            let [across, down] = blocks(self.origin.extent.width(), self.origin.extent.height());
            self.costs.clear();
            self.costs.try_reserve_exact(self.origin.extent.cells())?;
            // New memory is slow to come by, so a huge field can be stopped while it is being filled.
            while self.costs.len() < self.origin.extent.cells() {
                self.costs
                    .resize(self.origin.extent.cells().min(self.costs.len() + (1 << 22)), WALL);
                guard::checkpoint();
            }
            refill(&mut self.is_touched, across * down, false)?;
            self.touched.try_reserve_exact(across * down)?;
            self.extent = self.origin.extent;
            self.is_all_touched = false;
        } else {
            self.wipe();
        }
        for seed in 0..self.origin.seeds.len() {
            let seed = self.origin.seeds[seed];
            self.costs[seed.cell as usize] = seed.cost;
            self.touch(self.extent.point(seed.cell as usize));
        }
        Ok(())
    }

    /// Makes the blocks that the last search came to unreached again.
    pub(crate) fn wipe(&mut self) {
        self.for_each_touched_run(|run| run.fill(WALL));
        for block in self.touched.drain(..) {
            self.is_touched[block as usize] = false;
        }
    }

    /// Gives it the extent of its origin, for a search that will write every cell itself.
    pub(crate) fn begin_blank(&mut self) -> Result<(), Error> {
        let cells = self.origin.extent.cells();
        if self.costs.len() != cells {
            self.costs = guard::guarded(None, || guard::filled(cells, 0.0))?;
        }
        self.extent = self.origin.extent;
        self.touched.clear();
        self.is_all_touched = true;
        Ok(())
    }

    /// About what share of the surface the search came to.
    pub(crate) fn share_touched(&self) -> f64 {
        self.touched.len() as f64 / self.is_touched.len().max(1) as f64
    }

    /// The cells that the search reached, each with the number of its block in the order of their first visits.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Point, u32)> {
        let across = self.extent.width().div_ceil(BLOCK);
        // A block's last row and column are in the next blocks too.
        let cells = move |block: usize| {
            let first = Point::new(block % across * BLOCK, block / across * BLOCK);
            (first.y..=first.y + BLOCK)
                .flat_map(move |y| (first.x..=first.x + BLOCK).map(move |x| Point::new(x, y)))
        };
        let numbered = self.touched.iter().zip(1..);
        numbered
            .flat_map(move |(&block, number)| cells(block as usize).map(move |cell| (cell, number)))
            .filter(|&(cell, _)| self.get(cell).is_some())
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
        self.for_each_touched_run(|run| cut_off(run, limit));
    }

    fn for_each_touched_run(&mut self, change: impl Fn(&mut [f64])) {
        if 2 * self.touched.len() > self.is_touched.len() {
            return change(&mut self.costs);
        }
        let width = self.extent.width();
        let across = width.div_ceil(BLOCK);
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

/// Some `costs` as whole numbers.
pub(crate) fn distances(size: Size, costs: &[f64]) -> Distances {
    let mut distances = Distances::new();
    for (whole, &cost) in distances.overwrite(size).iter_mut().zip(costs) {
        // Infinity becomes the mark of a cell that was not reached.
        *whole = cost as u32;
    }
    distances
}

/// Makes each of some `costs` unreached if it is above `limit`.
pub(crate) fn cut_off(costs: &mut [f64], limit: f64) {
    costs.iter_mut().for_each(|cost| *cost = if *cost <= limit { *cost } else { WALL });
}

/// The blocks across and down.
pub(crate) fn blocks(width: usize, height: usize) -> [usize; 2] {
    [width, height].map(|side| side.div_ceil(BLOCK))
}

//! The cost of reaching each cell.

use gridbreak_core::{Distances, Point, Size, guard};

use crate::memory::{refill, zeroed};
use crate::{Error, Extent, SearchParams, WALL};

/// The cost of reaching each cell.
///
/// Pass the same value to the next search, and its memory is reused.
#[derive(Clone, Debug)]
pub struct Field {
    extent: Extent,
    pub(crate) costs: Vec<f64>,
    pub(crate) params: SearchParams,
    /// For each window, whether any of its cells may have been reached; and those windows. Only they have to be wiped.
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    /// Whether any cell at all may have been reached, whatever those say.
    is_all_touched: bool,
}

/// The cells from one window to the next. A window is one more, as it shares its last row and column.
pub(crate) const STRIDE: usize = 15;

impl Field {
    /// A field of no cells. A search resizes it.
    pub fn new() -> Self {
        Self {
            extent: Extent::NO_CELLS,
            costs: Vec::new(),
            params: SearchParams::default(),
            is_touched: Vec::new(),
            touched: Vec::new(),
            is_all_touched: true,
        }
    }

    /// The field that a grid's solver found for these `params`, with one of the `costs` for each cell.
    pub fn from_parts(costs: Vec<f64>, params: SearchParams) -> Self {
        Self { extent: params.extent, costs, params, ..Self::new() }
    }

    /// The extent of the ground last searched.
    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// The cost at `point`, or `None` if it was not reached or is outside.
    #[inline]
    pub fn get(&self, point: Point) -> Option<f64> {
        Some(self.costs[self.extent.index(point).ok()?]).filter(|&cost| cost != WALL)
    }

    /// The one of some `goals` that costs least, with its cost; or `None` if none was reached.
    pub fn nearest(&self, goals: &[Point]) -> Option<(Point, f64)> {
        nearest(self.extent, &self.costs, goals)
    }

    /// Every cost, row by row, with infinity for a cell that was not reached.
    pub fn as_slice(&self) -> &[f64] {
        &self.costs
    }

    /// The field as a grid's solver would give it, if its size and its costs fit. Fractions are dropped.
    pub fn to_distances(&self) -> Option<Distances> {
        let fits =
            self.costs.iter().all(|&cost| cost <= f64::from(Distances::MAX_COST) || cost == WALL);
        self.extent.size().filter(|_| fits).map(|size| distances(size, &self.costs))
    }

    /// What was asked.
    pub fn params(&self) -> &SearchParams {
        &self.params
    }

    /// Its costs and its parameters, with no copy.
    pub fn into_parts(self) -> (Vec<f64>, SearchParams) {
        (self.costs, self.params)
    }

    /// Makes it the field of a search that has reached only its starts.
    pub(crate) fn reset(&mut self) -> Result<(), Error> {
        if self.extent != self.params.extent || self.is_all_touched {
            self.extent = Extent::NO_CELLS;
            self.touched.clear();
            let [across, down] = windows(self.params.extent.width(), self.params.extent.height());
            self.costs.clear();
            self.costs.try_reserve_exact(self.params.extent.cells())?;
            // New pages are slow to fault in, so a huge field can be stopped while it is being filled.
            while self.costs.len() < self.params.extent.cells() {
                self.costs
                    .resize(self.params.extent.cells().min(self.costs.len() + (1 << 22)), WALL);
                guard::checkpoint();
            }
            refill(&mut self.is_touched, across * down, false)?;
            self.touched.try_reserve_exact(across * down)?;
            self.extent = self.params.extent;
            self.is_all_touched = false;
        } else {
            self.wipe();
        }
        for number in 0..self.params.starts.len() {
            let start = self.params.starts[number];
            self.costs[start.cell as usize] = start.cost;
            self.touch(self.extent.point(start.cell as usize));
        }
        Ok(())
    }

    /// Makes the windows that the last search touched unreached again.
    pub(crate) fn wipe(&mut self) {
        self.for_each_touched_run(|run| run.fill(WALL));
        for window in self.touched.drain(..) {
            self.is_touched[window as usize] = false;
        }
    }

    /// Gives it the extent of its parameters, for a search that will write every cell itself.
    pub(crate) fn allocate(&mut self) -> Result<(), Error> {
        let cells = self.params.extent.cells();
        if self.costs.len() != cells {
            self.costs = zeroed(cells, 0.0)?;
        }
        self.extent = self.params.extent;
        self.touched.clear();
        self.is_all_touched = true;
        Ok(())
    }

    /// The share of the windows that the search touched.
    pub(crate) fn share_touched(&self) -> f64 {
        self.touched.len() as f64 / self.is_touched.len().max(1) as f64
    }

    /// How many windows it has.
    pub(crate) fn windows(&self) -> usize {
        self.is_touched.len()
    }

    /// The cells that the search reached, each with the number of its window in the order of their first visits.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Point, u32)> {
        let across = self.extent.width().div_ceil(STRIDE);
        // A window's last row and column are in the next windows too.
        let cells = move |window: usize| {
            let first = Point::new(window % across * STRIDE, window / across * STRIDE);
            (first.y..=first.y + STRIDE)
                .flat_map(move |y| (first.x..=first.x + STRIDE).map(move |x| Point::new(x, y)))
        };
        let numbered = self.touched.iter().zip(1..);
        numbered
            .flat_map(move |(&window, number)| {
                cells(window as usize).map(move |cell| (cell, number))
            })
            .filter(|&(cell, _)| self.get(cell).is_some())
    }

    /// Notes that the window whose stride holds `point` has to be wiped.
    #[inline(always)]
    pub(crate) fn touch(&mut self, point: Point) {
        let window = point.y / STRIDE * self.extent.width().div_ceil(STRIDE) + point.x / STRIDE;
        if !std::mem::replace(&mut self.is_touched[window], true) {
            self.touched.push(window as u32);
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
        let across = width.div_ceil(STRIDE);
        for &window in &self.touched {
            let (x, y) = (window as usize % across * STRIDE, window as usize / across * STRIDE);
            let rows = self.costs[y * width..].chunks_exact_mut(width).take(STRIDE + 1);
            rows.for_each(|row| change(&mut row[x..width.min(x + STRIDE + 1)]));
        }
    }
}

impl Default for Field {
    fn default() -> Self {
        Self::new()
    }
}

/// The first of the `goals` that has the least of these `costs`, with that cost.
pub(crate) fn nearest(extent: Extent, costs: &[f64], goals: &[Point]) -> Option<(Point, f64)> {
    let with_cost = |&goal: &Point| Some((goal, costs[extent.index(goal).ok()?]));
    let reached = goals.iter().filter_map(with_cost).filter(|&(_, cost)| cost != WALL);
    reached.min_by(|a, b| a.1.total_cmp(&b.1))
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

/// The windows across and down.
pub(crate) fn windows(width: usize, height: usize) -> [usize; 2] {
    [width, height].map(|side| side.div_ceil(STRIDE))
}

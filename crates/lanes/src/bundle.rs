//! The tasks, for up to 32 cases at once.

use fearless_simd::{Level as Instructions, Select, Simd, SimdBase, SimdInt, dispatch, u8x32};
use gridbreak_core::{Distances, Grid, Job, Point};

use crate::kernel::{self, BundleSearch, CellVector, LANES, LaneSet, NONE};
use crate::transpose::{BLOCK, into_lanes, out_of_lanes};

/// The cases in the lanes, and their scratch memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bundle {
    /// The sides of a grid that holds the largest case.
    width: usize,
    height: usize,
    weights: Vec<CellVector>,
    /// A rescue takes three searches, and the other tasks one.
    costs: [Vec<CellVector>; 3],
    is_due: Vec<bool>,
    /// A run of cells for each lane, on the way in or out.
    runs: Vec<u8>,
}

/// A cost for each lane, and the lanes in which that is not to be trusted.
pub(crate) struct LaneCosts {
    costs: CellVector,
    unsure: LaneSet,
}

impl LaneCosts {
    /// The answer in one `lane`, if it has one.
    #[inline]
    pub(crate) fn answer(&self, lane: usize) -> Option<Option<u32>> {
        let cost = self.costs.0[lane];
        (self.unsure >> lane & 1 == 0).then_some((cost != NONE).then_some(cost.into()))
    }
}

impl Bundle {
    /// Puts some `jobs` into the lanes. A smaller grid lies at the top left, with `padding` around it.
    fn load(&mut self, simd: Instructions, jobs: &[Job<'_>], padding: u8) {
        let sizes = jobs.iter().map(|job| job.grid.size());
        self.width = sizes.clone().map(|size| size.width()).max().unwrap_or(1);
        self.height = sizes
            .clone()
            .map(|size| size.height())
            .max()
            .unwrap_or(1)
            .max(BLOCK.div_ceil(self.width));
        let cells = self.width * self.height;
        self.weights.resize(cells, CellVector::NONE);
        self.is_due.resize(self.height + 2, true);
        // Lanes that are left over repeat the first case, and so never take longer than it does.
        let mut runs = [jobs[0].grid.as_bytes(); LANES];
        if sizes.clone().all(|size| size.cells() == cells) {
            runs.iter_mut().zip(jobs).for_each(|(run, job)| *run = job.grid.as_bytes());
        } else {
            self.runs.clear();
            self.runs.resize(jobs.len() * cells, padding);
            for (run, job) in self.runs.chunks_exact_mut(cells).zip(jobs) {
                for (padded, row) in run.chunks_exact_mut(self.width).zip(job.grid.rows()) {
                    padded[..row.len()].copy_from_slice(row);
                }
            }
            runs = [&self.runs[..cells]; LANES];
            runs.iter_mut()
                .zip(self.runs.chunks_exact(cells))
                .for_each(|(run, padded)| *run = padded);
        }
        dispatch!(simd, simd => into_lanes(simd, &runs, &mut self.weights));
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        point.y * self.width + point.x
    }

    /// For each lane, the cell of the first or the second `end` of its job.
    fn ends(&self, jobs: &[Job<'_>], end: usize) -> [usize; LANES] {
        let mut cells = [self.index(jobs[0].query.ends()[end]); LANES];
        cells
            .iter_mut()
            .zip(jobs)
            .for_each(|(cell, job)| *cell = self.index(job.query.ends()[end]));
        cells
    }

    /// Makes every cell of one `search` unreached, and returns them.
    fn clear(&mut self, search: usize) -> &mut [CellVector] {
        self.costs[search].clear();
        self.costs[search].resize(self.width * (self.height + 2), CellVector::NONE);
        &mut self.costs[search][self.width..]
    }

    /// Starts a `search` from one cell of each lane, unless that is a wall.
    fn start(&mut self, search: usize, sources: &[usize; LANES]) {
        self.clear(search);
        for (lane, &source) in sources.iter().enumerate() {
            if self.weights[source].0[lane] != Grid::WALL {
                self.costs[search][self.width + source].0[lane] = 0;
            }
        }
    }

    fn cells(&self, search: usize) -> &[CellVector] {
        &self.costs[search][self.width..][..self.weights.len()]
    }

    /// Runs a `search` up to the `bound` of each lane.
    fn run(
        &mut self,
        simd: Instructions,
        search: usize,
        lanes: usize,
        bound: Bound<'_>,
    ) -> LaneSet {
        let Self { width, weights, costs, is_due, .. } = self;
        let mut search = BundleSearch { width: *width, weights, costs: &mut costs[search], is_due };
        dispatch!(simd, simd => search.run(simd, lanes, #[inline(always)] |cells| bound.at(cells)))
    }

    /// Those of some `lanes` in which a `search` may have saturated.
    fn saturated(&self, simd: Instructions, search: usize, lanes: LaneSet) -> LaneSet {
        if lanes == 0 {
            0
        } else {
            lanes
                & dispatch!(simd, simd => kernel::nearly_full(simd, &self.weights, self.cells(search)))
        }
    }

    pub(crate) fn routes(&mut self, simd: Instructions, jobs: &[Job<'_>]) -> LaneCosts {
        self.load(simd, jobs, Grid::WALL);
        self.start(0, &self.ends(jobs, 0));
        let goals = self.ends(jobs, 1);
        let goal = Bound::of_goals(&goals);
        let unconverged = self.run(simd, 0, jobs.len(), goal);
        let costs = goal.at(self.cells(0));
        LaneCosts {
            costs,
            unsure: unconverged | self.saturated(simd, 0, lanes_at_least(costs, NONE)),
        }
    }

    /// Calls `take` with each lane whose field it has found, and with a function that writes that field.
    pub(crate) fn fields(
        &mut self,
        simd: Instructions,
        jobs: &[Job<'_>],
        mut take: impl FnMut(usize, &dyn Fn(&mut Distances)),
    ) {
        self.load(simd, jobs, Grid::WALL);
        self.start(0, &self.ends(jobs, 0));
        let unsure = self.run(simd, 0, jobs.len(), Bound::Fixed(CellVector::NONE))
            | self.saturated(simd, 0, LaneSet::MAX);
        let cells = self.weights.len();
        self.runs.resize(LANES * cells, NONE);
        dispatch!(simd, simd => out_of_lanes(simd, &self.costs[0][self.width..][..cells], &mut self.runs));
        for (lane, job) in jobs.iter().enumerate().filter(|(lane, _)| unsure >> lane & 1 == 0) {
            let size = job.grid.size();
            // With no padding at the side, the whole grid is one run.
            let (length, stride) = if size.width() == self.width {
                (size.cells(), cells)
            } else {
                (size.width(), self.width)
            };
            take(lane, &|field| {
                let runs = self.runs[lane * cells..].chunks(stride);
                for (costs, bytes) in field.overwrite(size).chunks_exact_mut(length).zip(runs) {
                    for (cost, &byte) in costs.iter_mut().zip(bytes) {
                        *cost = if byte == NONE { Distances::UNREACHED } else { byte.into() };
                    }
                }
            });
        }
    }

    /// Three searches, from the outside and from each prisoner, and the cell where their sum is least. The
    /// padding is floor, and so is part of the outside.
    pub(crate) fn rescues(&mut self, simd: Instructions, jobs: &[Job<'_>]) -> LaneCosts {
        const OUTSIDE: usize = 2;
        self.load(simd, jobs, Grid::FLOOR);
        let prisoners = [self.ends(jobs, 0), self.ends(jobs, 1)];
        for (lane, &cell) in prisoners.iter().flat_map(|cells| cells.iter().enumerate()) {
            let weight = &mut self.weights[cell].0[lane];
            *weight = if *weight == Grid::WALL { Grid::WALL } else { Grid::FLOOR };
        }
        self.clear(OUTSIDE);
        let (width, cells) = (self.width, self.weights.len());
        let sides = (0..cells).step_by(width).flat_map(|first| [first, first + width - 1]);
        for cell in (0..width).chain(cells - width..cells).chain(sides) {
            self.costs[OUTSIDE][width + cell] = self.weights[cell];
        }
        let mut unsure = self.run(simd, OUTSIDE, jobs.len(), Bound::Fixed(CellVector::NONE));
        let exits =
            prisoners.each_ref().map(|cells| Bound::of_goals(cells).at(self.cells(OUTSIDE)));
        let apart = CellVector(std::array::from_fn(|lane| {
            exits[0].0[lane].saturating_add(exits[1].0[lane])
        }));
        let enclosed = lanes_at_least(exits[0], NONE) | lanes_at_least(exits[1], NONE);
        // A route to a meeting is of no use unless it costs less than it does to leave separately.
        for (search, cells) in prisoners.iter().enumerate() {
            self.start(search, cells);
            unsure |= self.run(simd, search, jobs.len(), Bound::Fixed(apart));
        }
        let costs = dispatch!(simd, simd => self.least_sum(simd, apart));
        // From here on, the sum for a meeting on a door may have saturated.
        let too_high = lanes_at_least(costs, NONE - 2) & !enclosed;
        LaneCosts { costs, unsure: unsure | too_high | self.saturated(simd, OUTSIDE, enclosed) }
    }

    /// The least that the three searches add up to at any cell, where a door counts once; or else `apart`.
    #[inline(always)]
    fn least_sum<S: Simd>(&self, simd: S, apart: CellVector) -> CellVector {
        let mut least = apart.load(simd);
        for (((first, second), outside), weight) in
            self.cells(0).iter().zip(self.cells(1)).zip(self.cells(2)).zip(&self.weights)
        {
            let sum: u8x32<S> = first
                .load(simd)
                .saturating_add(second.load(simd))
                .saturating_add(outside.load(simd));
            let weight = weight.load(simd);
            least = least.min(sum.simd_eq(NONE).select(sum, sum - weight - weight));
        }
        let mut costs = CellVector::NONE;
        least.store_slice(&mut costs.0);
        costs
    }
}

/// For each lane, the cost from which on a search need not be right.
#[derive(Clone, Copy)]
enum Bound<'a> {
    Fixed(CellVector),
    /// The cost so far at one cell, which is every lane's goal,
    Goal(usize),
    /// or at a cell for each.
    Goals(&'a [usize; LANES]),
}

impl<'a> Bound<'a> {
    fn of_goals(goals: &'a [usize; LANES]) -> Self {
        if *goals == [goals[0]; LANES] { Self::Goal(goals[0]) } else { Self::Goals(goals) }
    }

    #[inline(always)]
    fn at(self, cells: &[CellVector]) -> CellVector {
        match self {
            Self::Fixed(bound) => bound,
            Self::Goal(goal) => cells[goal],
            Self::Goals(goals) => {
                CellVector(std::array::from_fn(|lane| cells[goals[lane]].0[lane]))
            }
        }
    }
}

fn lanes_at_least(costs: CellVector, least: u8) -> LaneSet {
    costs
        .0
        .iter()
        .enumerate()
        .fold(0, |lanes, (lane, &cost)| lanes | LaneSet::from(cost >= least) << lane)
}

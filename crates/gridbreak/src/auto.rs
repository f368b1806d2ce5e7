//! A solver that picks a variant for each search.

use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, SimdLevel, Solver, Source, Visits,
};

use crate::{BitPacked, Dial, Sweep};

/// The cells that one look reads.
const SAMPLES: usize = 48;
/// Where doors cost 1, at least this many of them must be doors if the sweep is to run.
const FEWEST_DOORS: usize = 38;
/// Where they have costs, the upper quartile may be this many times the lower. Beyond that, dear
/// doors act as walls.
const MOST_CONTRAST: u32 = 16;
/// The sweep's budget, in passes over the grid: about the time that another variant would take.
const PASSES: u32 = 250;
/// On a grid with a shorter side, most of the sweep's lanes would be idle.
const SHORTEST_SIDE: usize = 12;

/// Picks a variant for each search, from a look at 48 cells and at the query.
///
/// The search goes to [`Sweep`] if all of these hold:
///
/// 1. It will cover most of the grid: its nearest goal is at least three quarters of the width plus
///    the height away, or half of that sum if the grid has costs. For a `field` with no limit, the
///    goal is the corner furthest from its first source.
/// 2. Neither side of the grid is under 12.
/// 3. Routes are unlikely to wind. If doors cost 1, at least 38 of the cells looked at are doors.
///    If they have costs, at most a quarter are walls, and the upper quartile of the costs is at
///    most 16 times the lower.
///
/// Any other search goes to [`BitPacked`], or to [`Dial`] if the grid has costs. So does one on
/// which the sweep has spent the work of 250 passes over the grid, which a winding route can cause.
#[derive(Clone, Debug)]
pub struct Auto {
    bitpacked: BitPacked,
    dial: Dial,
    sweep: Sweep,
}

impl Auto {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver whose vector kernels run at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self {
            bitpacked: BitPacked::with_simd(level),
            dial: Dial::new(),
            sweep: Sweep::with_simd(level).budget(PASSES),
        }
    }

    /// Runs a `search` that has at least this many `steps` to go.
    #[inline]
    fn run<T>(
        &mut self,
        grid: &Grid,
        steps: usize,
        mut search: impl FnMut(&mut dyn Solver) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if is_for_the_sweep(grid, steps) {
            match search(&mut self.sweep) {
                Err(Error::OverBudget) => {}
                outcome => return outcome,
            }
        }
        if grid.has_costs() { search(&mut self.dial) } else { search(&mut self.bitpacked) }
    }
}

/// The steps between two points, which are not yet known to be inside the grid.
fn steps(from: Point, to: Point) -> usize {
    from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y))
}

#[inline]
fn is_for_the_sweep(grid: &Grid, steps: usize) -> bool {
    let (size, bytes) = (grid.size(), grid.as_bytes());
    let far = (size.width() + size.height()) * if grid.has_costs() { 2 } else { 3 } / 4;
    if steps < far || size.width().min(size.height()) < SHORTEST_SIDE {
        return false;
    }
    // Steps of the golden ratio spread the looks evenly, and fall in step with no pattern of walls.
    let mut cells: [u8; SAMPLES] = std::array::from_fn(|look| {
        let fraction = u64::from((look as u32 + 1).wrapping_mul(0x9E37_79B9));
        bytes[((fraction * bytes.len() as u64) >> 32) as usize]
    });
    let count = |byte: u8| cells.iter().filter(|&&cell| cell == byte).count();
    if !grid.has_costs() {
        return count(Grid::DOOR) >= FEWEST_DOORS;
    }
    cells.sort_unstable();
    let [lower, upper] = [cells[SAMPLES / 4], cells[SAMPLES * 3 / 4 - 1]];
    upper != Grid::WALL && u32::from(upper) <= MOST_CONTRAST * u32::from(lower)
}

impl Default for Auto {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Auto {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        let last = grid.size().bottom_right();
        let corners = [Point::new(0, 0), Point::new(last.x, 0), Point::new(0, last.y), last];
        let from = sources.first().filter(|_| limit.is_none()).map(|source| source.point());
        let furthest = corners.into_iter().filter_map(|corner| Some(steps(from?, corner))).max();
        self.run(grid, furthest.unwrap_or(0), |solver| {
            solver.field(grid, sources, limit, distances)
        })
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.run(grid, steps(from, to), |solver| solver.route(grid, from, to))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.bitpacked.rescue(grid, prisoners)
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let nearest = goals.iter().map(|&goal| steps(from, goal)).min();
        self.run(grid, nearest.unwrap_or(0), |solver| solver.plan_nearest(grid, from, goals))
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.bitpacked.plan_rescue(grid, prisoners)
    }

    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let is_swept =
            matches!(query, Query::Route { from, to } if is_for_the_sweep(grid, steps(from, to)));
        let other: &dyn Solver = if grid.has_costs() { &self.dial } else { &self.bitpacked };
        is_swept
            .then(|| self.sweep.trace(grid, query))
            .flatten()
            .or_else(|| other.trace(grid, query))
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }
}

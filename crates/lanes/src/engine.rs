//! The solver: bundles, and Dial's buckets for what is left.

use std::slice;

use gridbreak_core::{
    Distances, Error, Grid, Job, Plan, Point, Query, Refusal, SimdLevel, Solver, Source, Wanted,
};
use gridbreak_dial::Dial;

use crate::Bundler;

/// A case in each lane of a vector: O(cells x the turns of the most winding route) for 32 cases.
///
/// It gains only in [`solve_many`](Solver::solve_many). A single case takes one lane, and leaves 31 idle.
/// Plans, several ends, limits and grids above [`Bundler::MOST_CELLS`] are [`Dial`]'s work.
#[derive(Clone, Debug)]
pub struct Lanes {
    bundler: Bundler,
    unanswered: Vec<usize>,
    alone: Dial,
}

impl Lanes {
    /// A solver that holds no memory yet, for the best instruction set that this CPU has.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver that runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self { bundler: Bundler::with_simd(level), unanswered: Vec::new(), alone: Dial::default() }
    }

    fn cost(&mut self, grid: &Grid, query: Query) -> Result<Option<u32>, Error> {
        let mut cost = [None];
        self.solve_many(&[Job { grid, query }], Wanted::Costs(&mut cost))
            .map_err(|refusal| refusal.error)?;
        Ok(cost[0])
    }
}

impl Default for Lanes {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Lanes {
    fn solve_many(&mut self, jobs: &[Job<'_>], mut wanted: Wanted<'_>) -> Result<(), Refusal> {
        self.bundler.answer(jobs, &mut wanted, &mut self.unanswered, |_| true);
        self.unanswered
            .iter()
            .try_for_each(|&index| wanted.ask_alone(&mut self.alone, index, jobs[index]))
    }

    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        match (sources, limit) {
            (&[source], None) if source.cost() == 0 => {
                let query = Query::Route { from: source.point(), to: source.point() };
                self.solve_many(&[Job { grid, query }], Wanted::Fields(slice::from_mut(distances)))
                    .map_err(|refusal| refusal.error)
            }
            _ => self.alone.field(grid, sources, limit, distances),
        }
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.cost(grid, Query::Route { from, to })
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.cost(grid, Query::Rescue { prisoners })
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        self.alone.nearest(grid, sources, goals)
    }

    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        self.alone.plan(grid, sources, goals)
    }

    fn plan_within(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<Option<Plan>, Error> {
        self.alone.plan_within(grid, sources, goals, limit)
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.alone.plan_rescue(grid, prisoners)
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }
}

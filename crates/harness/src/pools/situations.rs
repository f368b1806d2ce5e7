//! The pools behind the headline, which are drawn so that another seed gives the same figures.
//!
//! Rare cases decide a mean: an enclosed end can take a search thirty times as long as an open one.
//! Small grids are therefore drawn in their hundreds. Large ones take too long for that, so their
//! routes are a *stratified sample*: of many that are drawn, each degree of difficulty keeps its share.

use gridbreak_core::{Grid, Query, Size, Solver};
use gridbreak_workloads::Workload;

use crate::{Draw, Ends, Grids, Pool, PoolError, Situation, Task};

const NEAR_REACH: u32 = 16;

/// How to sample routes.
struct Strata {
    grids: usize,
    /// The routes that are kept on each grid.
    kept: usize,
    /// The routes that are drawn for each one that is kept.
    drawn_for_each: usize,
}

const SMALL: Strata = Strata { grids: 400, kept: 2, drawn_for_each: 1 };
const NEAR: Strata = Strata { grids: 2, kept: 600, drawn_for_each: 64 };
const MAPS: Strata = Strata { grids: 24, kept: 16, drawn_for_each: 8 };

impl Situation {
    /// The workloads that its figures are taken over.
    pub fn workloads(self) -> Vec<Workload> {
        match self {
            Self::Corners | Self::Anywhere => Workload::STANDARD.to_vec(),
            Self::Near => {
                let is_near =
                    |it: &Workload| ["random-10", "random-50", "rooms"].contains(&it.name());
                Workload::named().filter(is_near).collect()
            }
            Self::Maps => Workload::MAPS.to_vec(),
        }
    }

    /// The size of its grids.
    pub fn size(self) -> Size {
        let side = match self {
            Self::Corners | Self::Anywhere => 100,
            Self::Near => 1024,
            Self::Maps => 512,
        };
        Size::new(side, side).expect("the size is within the limits")
    }

    /// Its routes on one `workload`. Any right `solver` gives the same pool.
    ///
    /// # Errors
    /// If the workload's grids have no end points to draw.
    pub fn pool(
        self,
        workload: Workload,
        seed: u64,
        solver: &mut dyn Solver,
    ) -> Result<Pool, PoolError> {
        let (strata, ends) = match self {
            Self::Corners => (SMALL, None),
            Self::Anywhere => (SMALL, Some(Ends::Anywhere)),
            Self::Near => (NEAR, Some(Ends::Near(NEAR_REACH))),
            Self::Maps => (MAPS, Some(Ends::Anywhere)),
        };
        let grids = Grids::Generated { workload, size: self.size(), count: strata.grids };
        let draw = ends.map(|ends| Draw { ends, pairs: strata.kept * strata.drawn_for_each });
        let thin = |grid: &Grid, routes| one_of_each(strata.drawn_for_each, routes, grid, solver);
        let mut pool = Pool::thinned(Task::Route, grids, draw, seed, thin)?;
        pool.input.situation = Some(self);
        Ok(pool)
    }
}

/// Sorts `routes` by their cost and then by their steps, and keeps the middle one of each `run`.
/// They stay in the order in which they were drawn.
fn one_of_each(run: usize, routes: Vec<Query>, grid: &Grid, solver: &mut dyn Solver) -> Vec<Query> {
    let mut order: Vec<_> = (0..routes.len()).collect();
    order.sort_by_cached_key(|&at| {
        let plan = routes[at].plan(solver, grid).ok().flatten();
        plan.map(|plan| (plan.cost(), plan.routes()[0].len()))
    });
    let mut kept: Vec<_> = order.into_iter().skip(run / 2).step_by(run).collect();
    kept.sort_unstable();
    kept.into_iter().map(|at| routes[at]).collect()
}

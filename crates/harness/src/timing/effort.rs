//! What an entry does on a pool, counted apart from its timing.

use gridbreak_core::{Solver, Work};

use crate::pools::pool::PoolCase;
use crate::{BuiltIn, Coverage, Picked, Pool};

/// A trace takes up to 32 bytes for each cell of its grid, so a larger grid has none.
const LARGEST_TRACED: usize = 1 << 22;
/// Cases are traced, evenly spread, until their grids have about this many cells in all.
const CELLS_TRACED: u64 = 1 << 21;
const MOST_CASES_TRACED: usize = 64;

#[derive(Clone, Default)]
pub(crate) struct Effort {
    pub(crate) work: Option<Work>,
    pub(crate) coverage: Option<Coverage>,
    pub(crate) picks: Vec<Picked>,
}

/// Puts some cases to a solver.
type Ask<'a> = &'a mut dyn FnMut(&mut dyn Solver, &[PoolCase]);

impl Effort {
    /// The effort of one pass over `pool`, or `None` if `solver` has no metered twin.
    pub(crate) fn of(solver: &dyn Solver, pool: &Pool, ask: Ask<'_>) -> Option<Self> {
        let mut twin = solver.metered(None)?;
        ask(&mut *twin, &pool.problems);
        let picks = twin.picks().iter().map(|&(pick, searches)| Picked {
            chose: pick.chose.into(),
            restarted_with: pick.restarted_with.map(Into::into),
            searches,
        });
        let work = twin.work();
        // Cases are traced one by one, which says nothing of those that were searched together.
        let is_traceable =
            twin.picks().iter().all(|(pick, _)| pick.chose.parse() != Ok(BuiltIn::Lanes));
        let coverage = is_traceable.then(|| coverage(solver, pool, work.visits, ask)).flatten();
        Some(Self { work: Some(work), coverage, picks: picks.collect() })
    }
}

/// Traces some of the cases, to learn how many cells one visit covers and how often a cell is visited.
/// The share of the grid then follows from the `visits` of the whole pool, so that it goes with the time.
fn coverage(solver: &dyn Solver, pool: &Pool, visits: u64, ask: Ask<'_>) -> Option<Coverage> {
    let step = pool.cases().len().div_ceil(MOST_CASES_TRACED);
    let step = step.max(pool.input.cells.div_ceil(CELLS_TRACED) as usize);
    let (mut cells, mut cell_visits, mut traced_visits) = (0, 0, 0);
    for problem @ (grid, _) in pool.problems.iter().step_by(step) {
        let size = Some(grid.size()).filter(|size| size.cells() <= LARGEST_TRACED)?;
        let mut twin = solver.metered(Some(size))?;
        ask(&mut *twin, std::slice::from_ref(problem));
        let covered = twin.visits()?.covered();
        (cells, cell_visits) = (cells + covered.0, cell_visits + covered.1);
        traced_visits += twin.work().visits;
    }
    let share = cells as f64 / traced_visits as f64 * visits as f64 / pool.input.cells as f64;
    let passes = cell_visits as f64 / cells as f64;
    // Where a share is estimated at over the whole grid, the rest was further passes.
    (cells > 0 && traced_visits > 0)
        .then(|| Coverage { share: share.min(1.0), passes: passes * share.max(1.0) })
}

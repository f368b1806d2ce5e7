//! Contests that are named now, and built only if they are going to run.

use std::fmt;

use gridbreak::{Size, Variant};
use gridbreak_harness::{Contest, Entrant, POOL_CELLS, Pool, Task};
use gridbreak_workloads::Workload;

use crate::libraries;

/// The seed of every generated pool.
pub const SEED: u64 = 1;

/// The size of the standard suite.
pub fn standard_size() -> Size {
    Size::new(100, 100).expect("100x100 is within the limits")
}

/// Every variant.
pub fn entrants() -> Vec<Entrant> {
    Variant::ALL
        .iter()
        .map(|&variant| Entrant::new(variant.name(), move || variant.solver()))
        .collect()
}

/// Enough grids that a branch predictor cannot learn them, and at least `fewest`.
pub fn pool(task: Task, workload: Workload, size: Size, fewest: usize) -> Pool {
    Pool::generated(task, workload, size, SEED, POOL_CELLS.div_ceil(size.cells()).max(fewest))
        .expect("a standard workload always has a search to time")
}

/// The reference rows of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rivals {
    /// Only the variants are timed.
    None,
    /// The control is timed too.
    Control,
    /// So are the outside libraries, which know only `route`.
    Libraries,
}

/// A contest's id and entries, and how to build it.
pub struct Lineup {
    pub(crate) id: String,
    pub(crate) names: Vec<String>,
    pub(crate) build: Box<dyn Fn() -> Contest>,
}

impl Lineup {
    /// The variants and their `rivals` on a pool of at least `fewest` generated grids.
    pub fn search(
        task: Task,
        workload: Workload,
        size: Size,
        fewest: usize,
        rivals: Rivals,
    ) -> Self {
        let build = move || {
            let pool = pool(task, workload, size, fewest);
            let mut contest = if rivals == Rivals::None {
                Contest::without_control(&pool, &entrants())
            } else {
                Contest::new(&pool, &entrants())
            };
            if rivals == Rivals::Libraries {
                libraries::enter(&mut contest, &pool, size);
            }
            contest
        };
        Self {
            id: format!("{task}/{workload}/{size}"),
            names: names(rivals),
            build: Box::new(build),
        }
    }

    /// The same cases as a standard search, with their doors and routes recovered.
    pub fn recovery(task: Task, workload: Workload) -> Self {
        let size = standard_size();
        let build = move || {
            Contest::new(
                &pool(task, workload, size, 1).with_recovery().expect("the task has routes"),
                &entrants(),
            )
        };
        Self {
            id: format!("{task}+recovery/{workload}/{size}"),
            names: names(Rivals::Control),
            build: Box::new(build),
        }
    }
}

pub(crate) fn names(rivals: Rivals) -> Vec<String> {
    let control = (rivals != Rivals::None).then(Entrant::control);
    let libraries =
        libraries::NAMES.into_iter().filter(|_| rivals == Rivals::Libraries).map(String::from);
    entrants()
        .into_iter()
        .chain(control)
        .map(|entrant| entrant.name().to_owned())
        .chain(libraries)
        .collect()
}

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lineup")
            .field("id", &self.id)
            .field("names", &self.names)
            .finish_non_exhaustive()
    }
}

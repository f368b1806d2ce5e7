//! Contests that are named now, and built only if they are going to run.

use std::fmt;

use gridbreak::{Size, Variant};
use gridbreak_harness::{Contest, Ends, Entrant, POOL_CELLS, Pool, Task};
use gridbreak_workloads::Workload;

use crate::libraries;

/// The seed of every generated pool.
pub const SEED: u64 = 1;

/// `anywhere`: the pairs of end points on each standard grid.
const ANYWHERE: (Ends, usize) = (Ends::Anywhere, 2);
/// `near`: the side of its one grid, and the pairs on it.
const NEAR_SIDE: usize = 1024;
const NEAR: (Ends, usize) = (Ends::Near(16), 200);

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

/// Every variant, and `auto`.
pub(crate) fn with_auto() -> Vec<Entrant> {
    [entrants(), vec![Entrant::chooser(Variant::AUTO.name(), || Variant::AUTO.solver())]].concat()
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
    /// So are the outside libraries, in every task that they know.
    Libraries,
}

/// A contest's id and entries, and how to build it.
pub struct Lineup {
    pub(crate) id: String,
    pub(crate) names: Vec<String>,
    pub(crate) build: Box<dyn Fn() -> Contest>,
    /// Whether criterion times it even when no filter asks for it.
    pub(crate) is_for_criterion: bool,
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
        let (id, has_control) = (format!("{task}/{workload}/{size}"), rivals != Rivals::None);
        let calls = if rivals == Rivals::Libraries { libraries::names(task) } else { &[] };
        let lineup = Self::on_pool(id, workload, has_control, calls, move || {
            pool(task, workload, size, fewest)
        });
        Self { is_for_criterion: true, ..lineup }
    }

    /// The same cases as a standard search, with their doors and routes recovered.
    pub fn recovery(task: Task, workload: Workload) -> Self {
        let size = standard_size();
        Self::on_pool(
            format!("{task}+recovery/{workload}/{size}"),
            workload,
            true,
            libraries::names(task),
            move || pool(task, workload, size, 1).with_recovery().expect("the task has routes"),
        )
    }

    /// The standard grids, with end points drawn anywhere on them.
    pub fn anywhere(workload: Workload, recovery: bool) -> Self {
        Self::drawn(workload, standard_size(), ANYWHERE, recovery)
    }

    /// Many short routes on one large grid. The control has no early exit, so it would take
    /// thousands of times as long as the rest, and only supplies the answers.
    pub fn near(workload: Workload, recovery: bool) -> Self {
        let size = Size::new(NEAR_SIDE, NEAR_SIDE).expect("the size is within the limits");
        Self::drawn(workload, size, NEAR, recovery)
    }

    fn drawn(workload: Workload, size: Size, ends: (Ends, usize), recovery: bool) -> Self {
        let task = if recovery { "route+recovery" } else { "route" };
        let id = format!("{task}/{}/{workload}/{size}", ends.0);
        let is_near = matches!(ends.0, Ends::Near(_));
        let calls = if is_near { &libraries::NEAR_CALLS } else { libraries::names(Task::Route) };
        Self::on_pool(id, workload, !is_near, calls, move || {
            let grids = POOL_CELLS.div_ceil(size.cells());
            Pool::generated_with_ends(Task::Route, workload, size, SEED, grids, ends)
                .and_then(|pool| if recovery { pool.with_recovery() } else { Ok(pool) })
                .expect("a standard workload always has end points to draw")
        })
    }

    fn on_pool(
        id: String,
        workload: Workload,
        has_control: bool,
        calls: &'static [&'static str],
        pool: impl Fn() -> Pool + 'static,
    ) -> Self {
        let build = move || {
            let pool = pool();
            let new = if has_control { Contest::new } else { Contest::without_control };
            let mut contest = new(&pool, &with_auto());
            if !calls.is_empty() {
                libraries::enter(&mut contest, &pool, calls);
            }
            contest
        };
        let names =
            names(workload, has_control).into_iter().chain(calls.iter().map(|&call| call.into()));
        Self { id, names: names.collect(), build: Box::new(build), is_for_criterion: false }
    }
}

/// The names of whoever takes the costs of `workload`, and of the control if it runs.
pub(crate) fn names(workload: Workload, has_control: bool) -> Vec<String> {
    let size = Size::new(20, 20).expect("the size is within the limits");
    let sample =
        Pool::generated(Task::Route, workload, size, SEED, 1).expect("there is a route to time");
    let all = with_auto().into_iter().chain(has_control.then(|| Entrant::control_for(&sample)));
    all.filter(|entrant| entrant.takes(&sample)).map(|entrant| entrant.name().to_owned()).collect()
}

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lineup")
            .field("id", &self.id)
            .field("names", &self.names)
            .finish_non_exhaustive()
    }
}

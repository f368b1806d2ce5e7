//! Contests that are named now, and built only if they are going to run.

use std::fmt;

use gridbreak::{SimdLevel, Size, Variant};
use gridbreak_harness::{Contest, Draw, Entrant, Grids, POOL_CELLS, Pool, Task};
use gridbreak_workloads::Workload;

use crate::libraries::{self, Call};

/// The seed of every generated pool.
pub const SEED: u64 = 1;

/// The size of the standard suite.
pub fn standard_size() -> Size {
    Size::new(100, 100).expect("100x100 is within the limits")
}

/// Every variant.
pub fn entrants() -> Vec<Entrant> {
    gridbreak::entrants(Variant::ALL, SimdLevel::default())
}

/// Every variant, and `auto`.
pub(crate) fn with_auto() -> Vec<Entrant> {
    gridbreak::entrants(&Vec::from_iter(Variant::with_auto()), SimdLevel::default())
}

/// Enough grids that a branch predictor cannot learn them, and at least `fewest`.
pub fn pool(task: Task, workload: Workload, size: Size, fewest: usize) -> Pool {
    Pool::new(
        task,
        Grids::Generated { workload, size, count: POOL_CELLS.div_ceil(size.cells()).max(fewest) },
        None,
        SEED,
    )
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

type MakeContest = dyn Fn(&[&str]) -> Contest;

/// A contest's id and entries, and how to build it.
pub struct Lineup {
    pub(crate) id: String,
    pub(crate) names: Vec<String>,
    build: Box<MakeContest>,
    /// Whether criterion times it even when no filter asks for it.
    pub(crate) is_for_criterion: bool,
}

impl Lineup {
    pub(crate) fn new(
        id: String,
        names: Vec<String>,
        build: impl Fn(&[&str]) -> Contest + 'static,
    ) -> Self {
        Self { id, names, build: Box::new(build), is_for_criterion: false }
    }

    pub(crate) fn for_criterion(self) -> Self {
        Self { is_for_criterion: true, ..self }
    }

    /// Its contest. That may leave out a library's call as needless, unless a filter `named` it.
    pub fn build(&self, named: &[&str]) -> Contest {
        (self.build)(named)
    }

    /// The variants and their `rivals` on a pool of at least `fewest` generated grids.
    pub fn search(
        task: Task,
        workload: Workload,
        size: Size,
        fewest: usize,
        rivals: Rivals,
    ) -> Self {
        let (id, has_control) = (format!("{task}/{workload}/{size}"), rivals != Rivals::None);
        let calls = if rivals == Rivals::Libraries { Call::all_for(task) } else { &[] };
        let pool = move || pool(task, workload, size, fewest);
        Self::on_pool(id, names(workload, size, false, has_control), has_control, calls, pool)
            .for_criterion()
    }

    /// Leaves it to the race alone, unless a filter asks criterion for it.
    #[must_use]
    pub fn only_raced(self) -> Self {
        Self { is_for_criterion: false, ..self }
    }

    /// The cases of a standard search, with their doors and routes recovered. The libraries'
    /// rows come from that search, as their calls are the same.
    pub fn recovery(task: Task, workload: Workload) -> Self {
        let size = standard_size();
        Self::on_pool(
            format!("{task}+recovery/{workload}/{size}"),
            names(workload, size, true, true),
            true,
            &[],
            move || pool(task, workload, size, 1).with_recovery().expect("the task has routes"),
        )
    }

    /// The variants alone on two large grids with costs, where `auto` has a choice to make.
    pub fn large(task: Task, workload: Workload, draw: Option<Draw>) -> Self {
        let size = Size::new(500, 500).expect("the size is within the limits");
        let ends = draw.map(|draw| format!("{}/", draw.ends)).unwrap_or_default();
        let pool = move || {
            Pool::new(task, Grids::Generated { workload, size, count: 2 }, draw, SEED)
                .expect("the grids have ends")
        };
        Self::on_pool(
            format!("{task}/{ends}{workload}/{size}"),
            names(workload, size, false, false),
            false,
            &[],
            pool,
        )
    }

    fn on_pool(
        id: String,
        names: Vec<String>,
        has_control: bool,
        calls: &'static [Call],
        pool: impl Fn() -> Pool + 'static,
    ) -> Self {
        let build = move |_: &[&str]| {
            let pool = pool();
            let new = if has_control { Contest::new } else { Contest::without_control };
            let mut contest = new(&pool, &with_auto());
            libraries::enter(&mut contest, &pool, calls);
            contest
        };
        let names = names.into_iter().chain(calls.iter().map(|call| call.name().into()));
        Self::new(id, names.collect(), build)
    }
}

/// The names of whoever takes part on this `workload` and `size`, with or without `recovery`, and of the control if it runs.
pub(crate) fn names(
    workload: Workload,
    size: Size,
    recovery: bool,
    has_control: bool,
) -> Vec<String> {
    let small = Size::new(20, 20).expect("the size is within the limits");
    let sample =
        Pool::new(Task::Route, Grids::Generated { workload, size: small, count: 1 }, None, SEED)
            .expect("there is a route to time");
    let all = with_auto().into_iter().chain(has_control.then(|| Entrant::control_for(&sample)));
    all.filter(|entrant| entrant.takes_costs(&sample) && entrant.searches(size.cells(), recovery))
        .map(|entrant| entrant.name().to_owned())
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

//! One call that tests a solver and races it against ours.

use std::fmt;
use std::time::Duration;

use gridbreak_harness::{Contest, Grids, POOL_CELLS, Pool, Race, Record, Task};
use gridbreak_workloads::Workload;

use crate::{SimdLevel, Size, Solver, Variant, entrants};

/// The outcome of a [`race`]. It prints as the ranking.
#[derive(Clone, Debug)]
pub struct Ranking(Record);

impl Ranking {
    /// The record as JSON, which `gridbreak report` and `gridbreak compare` read.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }
}

impl fmt::Display for Ranking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.build.is_optimised() {
            writeln!(
                f,
                "This build is unoptimised, so its ranking says little: run it with --release.\n"
            )?;
        }
        write!(f, "{}{}", gridbreak_report::ranking(&self.0), gridbreak_report::advice(&self.0))
    }
}

/// Puts `S` through the conformance suite, and then races it under `name` against every variant,
/// on `route` and on `rescue`, over the standard workloads. It takes about a quarter of a minute.
///
/// # Panics
/// At the first wrong answer, with the input that shows it; or if a variant already has this name.
pub fn race<S: Solver + Default + Send + 'static>(name: &'static str) -> Ranking {
    assert!(Variant::named(name).is_none() && name != "textbook", "the name {name:?} is taken");
    gridbreak_conformance::check(&mut S::default());

    let simd = SimdLevel::default();
    let entrants = entrants(&[Variant::ALL, &[Variant::of::<S>(name, "")]].concat(), simd);
    let size = Size::new(100, 100).expect("100x100 is within the limits");
    let contest = |(task, &workload): (Task, &Workload)| {
        let pool = Pool::new(
            task,
            Grids::Generated { workload, size, count: POOL_CELLS / size.cells() },
            None,
            1,
        );
        Contest::new(&pool.expect("a standard workload has cases to time"), &entrants)
    };
    let inputs = |task| Workload::STANDARD.iter().map(move |workload| (task, workload));
    let mut contests: Vec<_> =
        inputs(Task::Route).chain(inputs(Task::Rescue)).map(contest).collect();
    let rows = Race::new().budget(Duration::from_secs(12)).show_progress().run(&mut contests);
    Ranking(Record::new("own", simd.name(), rows.unwrap_or_else(|wrong| panic!("{wrong}"))))
}

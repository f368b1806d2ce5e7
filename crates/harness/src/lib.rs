//! The measuring engine behind `cargo bench` and `gridbreak race`.
//!
//! A [`Pool`] of cases and some [`Entrant`]s make a [`Contest`]. A [`Race`] times contests in short
//! interleaved rounds, checks every answer, and returns the rows of a [`Record`]. Everything that
//! ranks, compares or draws only reads records.
//!
//! | word | meaning |
//! |---|---|
//! | pool | the distinct cases on which one input is timed |
//! | entrant | a named solver; an *entry* is one entrant in one contest |
//! | contest | the entries that are compared on one pool |
//! | sample | one timing of one entry; a *round* takes a sample of each |
//! | trial | the code that a sample runs, and the check of its answers |
//! | control | the frozen solver through which two runs are compared |
//! | referee | the solver whose answers count as right |
//! | chooser | a solver that picks among the variants, and so is not ranked with them |
//! | heat | one run of both builds, when two are raced |
//!
//! ```
//! use gridbreak_harness::{Contest, Entrant, Grids, Pool, Race, Task, Textbook};
//!
//! let pool = Pool::new(Task::Route, Grids::Generated { workload: "maze".parse()?, size: "9x9".parse()?, count: 10 }, None, 1)?;
//! let contest = Contest::new(&pool, &[Entrant::new("mine", || Box::new(Textbook))]);
//! let rows = Race::new().rounds(3).run(&mut [contest])?;
//! assert_eq!((rows[0].solver.as_str(), rows[0].ratio), ("mine", 1.0));
//! assert_eq!(rows[1].solver, "textbook");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod builds;
mod controls;
mod pools;
mod record;
mod timing;

pub use controls::dijkstra::Dijkstra;
pub use controls::textbook::Textbook;
pub use pools::pool::{Draw, Grids, Pool, PoolError};
pub use pools::surfaces::{Question, SurfacePool};
pub use record::build::Build;
pub use record::input::{Ends, Input, Origin, POOL_CELLS, Situation, Task};
pub use record::machine::Machine;
pub use record::names::{Benchmark, BuiltIn, Name};
pub use record::rows::{Coverage, PerCase, Picked, Record, Role, Row};
pub use record::statistics::{
    NOISE_FLOOR, Ratio, Standing, WIDEST_TIE, geometric_mean, median, rank,
};
pub use record::storage::RecordError;
pub use timing::contest::Contest;
pub use timing::entry::Entrant;
pub use timing::race::Race;
pub use timing::trial::{Disagreement, TimedAnswer};

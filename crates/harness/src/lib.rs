//! The measuring engine behind `cargo bench` and `gridbreak race`.
//!
//! A [`Pool`] of cases and some [`Entrant`]s make a [`Contest`]. A [`Race`] times contests in short
//! interleaved rounds, checks every answer, and returns the rows of a [`Record`]. Everything that
//! ranks, compares or draws only reads records.
//!
//! ```
//! use gridbreak_harness::{Contest, Entrant, Pool, Race, Task, Textbook};
//!
//! let pool = Pool::generated(Task::Route, "maze".parse()?, "9x9".parse()?, 1, 10)?;
//! let contest = Contest::new(&pool, &[Entrant::new("mine", || Box::new(Textbook))]);
//! let rows = Race::new().rounds(3).run(&mut [contest])?;
//! assert_eq!((rows[0].solver.as_str(), rows[0].ratio), ("mine", 1.0));
//! assert_eq!(rows[1].solver, "textbook");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod atomic;
#[doc(hidden)]
pub mod builds;
mod contest;
mod dijkstra;
mod entry;
mod input;
mod pool;
mod race;
mod record;
mod sampling;
mod setup;
mod situations;
mod statistics;
mod storage;
mod textbook;
mod trial;

pub use atomic::write_atomically;
pub use contest::Contest;
pub use entry::Entrant;
pub use input::{Ends, Input, Origin, Situation, Task};
pub use pool::{POOL_CELLS, Pool, PoolError};
pub use race::{Disagreement, Race};
pub use record::{Counts, Record, Role, Row, Standing};
pub use setup::{Build, Machine};
pub use statistics::{NOISE_FLOOR, Ratio, geometric_mean, rank};
pub use storage::RecordError;
pub use textbook::Textbook;
pub use trial::Answer;

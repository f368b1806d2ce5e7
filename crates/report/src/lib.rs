//! Records to rankings, comparisons and pages. Nothing here measures.
//!
//! ```
//! use gridbreak_harness::{Contest, Entrant, Grids, Pool, Race, Record, Task, Textbook};
//!
//! let pool = Pool::new(Task::Route, Grids::Generated { workload: "maze".parse()?, size: "9x9".parse()?, count: 10 }, None, 1)?;
//! let contest = Contest::new(&pool, &[Entrant::new("mine", || Box::new(Textbook))]);
//! let record = Record::new("race", "none", Race::new().rounds(3).run(&mut [contest])?);
//! assert!(gridbreak_report::ranking(&record).contains("maze"));
//! assert_eq!(gridbreak_report::advice(&record), "Use mine: it is the only variant that ran.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
pub mod builds;
mod chart;
mod compare;
mod gains;
mod group;
mod headline;
mod means;
mod page;
mod problems;
mod programs;
mod prose;
mod ranking;
mod table;
mod text;

pub use advice::advice;
pub use compare::{Comparison, NothingInCommon};
pub use gains::with_gains;
pub use headline::with_headline;
pub use page::{Page, PageError};
pub use ranking::{details, ranking};
pub use text::plain;

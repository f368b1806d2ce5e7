//! Checks another program's answers as a judge would, and shrinks the input that it gets wrong.
//!
//! A [`Problem`] knows which inputs its judge could give. A [`Program`] is run on one [`Test`] at
//! a time, and [`check`] goes through many until one fails. A *family* is a generator of cases that provoke one kind
//! of mistake, and a *stray* is a process that a program leaves running.
//!
//! ```no_run
//! use std::time::Duration;
//! use gridbreak_judge::{Problem, Program, check};
//!
//! let program = Program::new(["python3", "a.py"], Problem::Jailbreak.limits());
//! if let Err(failure) = check(&program, Problem::Jailbreak.tests(1), |_| {})? {
//!     print!("{}", failure.shrink(&program, Duration::from_secs(20))?.test.text());
//! }
//! # Ok::<(), gridbreak_judge::RunError>(())
//! ```

mod family;
mod hints;
mod limits;
mod problem;
mod program;
mod shrink;
mod squares;
mod strays;
mod suite;
mod test;
mod verdict;

pub use limits::{Limits, MB};
pub use problem::{Illegal, Problem};
pub use program::{Program, RunError};
pub use test::Test;
pub use verdict::{Failure, Fault, Passed, Verdict, check};

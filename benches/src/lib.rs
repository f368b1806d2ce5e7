//! What the benchmarks share: their contests, how they are run, and where their records go.
//!
//! The words of `gridbreak-harness` apply. A *lineup* is a contest that is named now and built only if it is run, a
//! *rival* is an outside library, and a *rung* is one program of the ladder.

#![cfg(feature = "contests")]

mod driver;
mod headline;
mod invocation;
pub mod ladder;
mod libraries;
mod lineup;
pub mod maps;
mod publish;
mod samples;
pub mod surfaces;
mod texts;

pub use driver::{with_criterion, without_criterion};
pub use headline::{headline, race_headline};
pub use lineup::{Lineup, Rivals, SEED, entrants, pool, standard_size};
pub use texts::Texts;

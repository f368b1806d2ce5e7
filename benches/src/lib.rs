//! What the benchmarks share: their contests, how they are run, and where their records go.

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

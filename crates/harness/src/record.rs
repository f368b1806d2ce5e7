//! What a run measured. These types are the record's format: add optional fields, change none.

use std::fmt;

use gridbreak_core::Work;
use serde::{Deserialize, Serialize};

use crate::{Build, Machine, POOL_CELLS};

/// The format that this code writes.
pub(crate) const VERSION: u64 = 1;

/// One run: where and how it was made, and a row for each solver on each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of the format.
    pub version: u64,
    /// What made it: `suite`, `scale`, `parse` or `race`.
    pub benchmark: String,
    /// When it ended, in UTC.
    pub date: String,
    /// Where it ran.
    pub machine: Machine,
    /// What ran.
    pub build: Build,
    /// The rows. Those of one input are next to each other.
    pub rows: Vec<Row>,
}

impl Record {
    /// A record of `rows`, made now by this build on this machine, at the `simd` level named.
    pub fn new(benchmark: &str, simd: &str, rows: Vec<Row>) -> Self {
        Self {
            version: VERSION,
            benchmark: benchmark.to_owned(),
            date: format!("{:.0}", jiff::Timestamp::now()),
            machine: Machine::this_one(simd),
            build: Build::this_one(),
            rows,
        }
    }

    /// The rows, an input at a time.
    pub fn contests(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.input == b.input)
    }
}

/// What is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Task {
    /// [`Solver::route`](gridbreak_core::Solver::route).
    Route,
    /// [`Solver::field`](gridbreak_core::Solver::field), from one cell and with no limit.
    Field,
    /// [`Solver::rescue`](gridbreak_core::Solver::rescue).
    Rescue,
    /// Text to answers, with a new reader and solver for each text.
    Batch,
    /// Text to grids.
    Parse,
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Route => "route",
            Self::Field => "field",
            Self::Rescue => "rescue",
            Self::Batch => "batch",
            Self::Parse => "parse",
        })
    }
}

/// What the rows of one contest were all given.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Input {
    /// The task.
    pub task: Task,
    /// Whether the doors and routes were recovered too.
    pub recovery: bool,
    /// The workload, or the name of a user's file. For `batch` and `parse`, the format.
    pub workload: String,
    /// `WIDTHxHEIGHT`, or `mixed`.
    pub size: String,
    /// For `batch` and `parse`, the cases in one text.
    pub batch: Option<u64>,
    /// For `batch` and `parse`, the bytes of all the texts.
    pub bytes: Option<u64>,
    /// The cases in the pool.
    pub cases: u64,
    /// The cells of all those cases.
    pub cells: u64,
    /// The cases that have no way.
    pub no_way: u64,
    /// The seed of whatever was drawn at random.
    pub seed: Option<u64>,
    /// A hash of the cases, in hexadecimal.
    pub fingerprint: String,
}

impl Input {
    /// Whether it has so few cells that a CPU can memorise its searches.
    pub fn is_small(&self) -> bool {
        self.cells < POOL_CELLS as u64 / 2
    }

    /// The task's name, with `+recovery` where that was timed too.
    pub fn task_name(&self) -> String {
        format!("{}{}", self.task, if self.recovery { "+recovery" } else { "" })
    }

    /// A name that carries every axis, such as `route/maze/100x100` or `batch/algospot-T10/100x100`.
    pub fn id(&self) -> String {
        let batch = self.batch.map(|cases| format!("-T{cases}")).unwrap_or_default();
        format!("{}/{}{batch}/{}", self.task_name(), self.workload, self.size)
    }
}

/// Why a row is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// It competes.
    Variant,
    /// It never changes, so two runs are compared through it.
    Control,
    /// It is someone else's library, shown for reference.
    Library,
}

/// How a variant did against the other variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    /// Every other is slower, beyond the noise.
    Wins,
    /// It shares first place.
    Ties,
    /// It is slower than the fastest, beyond the noise.
    Loses,
}

/// One solver on one input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Row {
    /// The input.
    #[serde(flatten)]
    pub input: Input,
    /// The solver's name.
    pub solver: String,
    /// Why it is there.
    pub role: Role,
    /// The median of the samples.
    pub median_ns: f64,
    /// Its time over the fastest variant's in the same round: the median over the rounds.
    pub ratio: f64,
    /// A 95% interval for `ratio`.
    pub interval: [f64; 2],
    /// For a variant, how it did.
    pub standing: Option<Standing>,
    /// Nanoseconds a case, in each round.
    pub samples_ns: Vec<f64>,
    /// The work of one pass over the pool, if the solver counts it.
    pub work: Option<Counts>,
}

/// [`Work`] as a record stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// See [`Work::visits`].
    pub visits: u64,
    /// See [`Work::pushes`].
    pub pushes: u64,
    /// See [`Work::largest_frontier`].
    pub largest_frontier: u64,
    /// See [`Work::flood_steps`].
    pub flood_steps: u64,
    /// See [`Work::levels`].
    pub levels: u64,
    /// See [`Work::scratch_bytes`].
    pub scratch_bytes: u64,
}

impl From<Work> for Counts {
    fn from(
        Work { visits, pushes, largest_frontier, flood_steps, levels, scratch_bytes, .. }: Work,
    ) -> Self {
        Self { visits, pushes, largest_frontier, flood_steps, levels, scratch_bytes }
    }
}

//! What a run measured. These types are the record's format: add optional fields, change none.

use gridbreak_core::Work;
use serde::{Deserialize, Serialize};

use crate::record::statistics::is_scattered;
use crate::{Benchmark, Build, BuiltIn, Input, Machine, Name, Standing};

/// The format that this code writes.
pub(crate) const VERSION: u64 = 1;

/// One run: where and how it was made, and a row for each solver on each input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The version of the format.
    pub version: u64,
    /// What made it: the name of a benchmark, or `race`.
    pub benchmark: Name<Benchmark>,
    /// When it ended, in UTC.
    pub date: String,
    /// Where it ran.
    pub machine: Machine,
    /// What ran.
    pub build: Build,
    /// The rows. Those of one input are next to each other.
    pub rows: Vec<Row>,
    /// How many rows were left out on reading, because only a later release knows their kind.
    #[serde(skip)]
    pub skipped_rows: usize,
}

impl Record {
    /// A record of `rows`, made now by this build on this machine, at the `simd` level named.
    pub fn new(benchmark: &str, simd: &str, rows: Vec<Row>) -> Self {
        Self {
            version: VERSION,
            benchmark: benchmark.into(),
            date: format!("{:.0}", jiff::Timestamp::now()),
            machine: Machine::this_one(simd),
            build: Build::this_one(),
            rows,
            skipped_rows: 0,
        }
    }

    /// The rows, an input at a time.
    pub fn contests(&self) -> impl Iterator<Item = &[Row]> {
        self.rows.chunk_by(|a, b| a.input == b.input)
    }

    /// Whether something else was using the machine: the run had under 90% of a core, or its
    /// samples are scattered.
    pub fn was_busy(&self) -> bool {
        self.shared_its_core() || self.is_scattered()
    }

    /// Whether it had to share its core, and that shows in its samples. It then says nothing of who is fastest.
    pub fn was_disturbed(&self) -> bool {
        self.shared_its_core() && self.is_scattered()
    }

    fn shared_its_core(&self) -> bool {
        self.rows.iter().any(|row| row.cpu_share.is_some_and(|share| share < 0.9))
    }

    fn is_scattered(&self) -> bool {
        is_scattered(self.rows.iter().map(|row| &row.samples_ns[..]))
    }
}

/// Why a row is there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It competes.
    Variant,
    /// It never changes, so two runs are compared through it.
    Control,
    /// It is someone else's library, shown for reference.
    Library,
    /// It picks one of the variants for each case, so it is shown and not ranked.
    Chooser,
}

/// One solver on one input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// The input.
    #[serde(flatten)]
    pub input: Input,
    /// The solver's name.
    pub solver: Name<BuiltIn>,
    /// Why it is there.
    pub role: Role,
    /// The median of the samples.
    pub median_ns: f64,
    /// Its time over the fastest variant's in the same round: the median over the rounds.
    pub ratio: f64,
    /// An interval around `ratio`: see [`Ratio::of`](crate::Ratio::of).
    pub interval: [f64; 2],
    /// How often `interval` should hold another run's ratio, if there were enough rounds to say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confidence: Option<f64>,
    /// For a variant, how it did.
    pub standing: Option<Standing>,
    /// Nanoseconds a case, in each round.
    pub samples_ns: Vec<f64>,
    /// The work of one pass over the pool, if the solver counts it.
    pub work: Option<Work>,
    /// How much of a grid it searches, if the solver traces its visits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    /// What it chose in one pass over the pool, if it picks among the variants.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub picks: Vec<Picked>,
    /// The share of one core that the race had, if it was long enough to measure that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cpu_share: Option<f64>,
    /// How its time is spread over the cases, if that was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub per_case: Option<PerCase>,
    /// The nanoseconds that it took to prepare the input, before any sample, if it did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preparing_ns: Option<f64>,
}

impl Row {
    /// After how many searches its preparing has paid, against an `unprepared` row of the same contest.
    pub fn searches_to_repay(&self, unprepared: &Self) -> Option<u64> {
        let saved_ns = unprepared.median_ns * (1.0 - self.ratio / unprepared.ratio);
        self.preparing_ns.filter(|_| saved_ns > 0.0).map(|time| (time / saved_ns).ceil() as u64)
    }
}

/// Work in cells, which means the same for every variant, whatever one of its visits takes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coverage {
    /// The share of a grid's cells that a search comes to, from 0 to 1.
    pub share: f64,
    /// How often it deals with each of those.
    pub passes: f64,
}

/// The searches with which a chooser dealt in one way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picked {
    /// What it chose.
    pub chose: String,
    /// The variant with which it started again, if its choice gave up.
    pub restarted_with: Option<String>,
    /// How many.
    pub searches: u64,
}

/// The times of single cases.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PerCase {
    /// The median case.
    pub median_ns: f64,
    /// The least time within which 99 cases in 100 are done.
    pub p99_ns: f64,
    /// The slowest case.
    pub slowest_ns: f64,
    /// Its number, from 1. The routes that are drawn on one grid share that grid's number.
    pub slowest: u64,
    /// The column and the row of its two ends, if they were drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slowest_ends: Option<[[usize; 2]; 2]>,
}

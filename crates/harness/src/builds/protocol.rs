//! What two builds say to each other: a JSON value on each line. Any later build must be able to
//! race this one, so add only optional fields.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::Task;

/// The first line that a worker writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Greeting {
    /// The SIMD level at which it runs.
    pub simd: String,
    /// Whether its timings say anything about a release build.
    pub is_optimised: bool,
    /// The variants that it has.
    pub solvers: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum WorkerRequest {
    /// Make a contest of these `solvers`, and reply [`Loaded`]. The bytes of each grid follow the line.
    Load { name: String, task: Task, recovery: bool, solvers: Vec<String>, grids: Vec<CaseHeader> },
    /// Time one sample of this solver, and reply with its nanoseconds per case.
    Sample(String),
}

/// A grid without its cells.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct CaseHeader {
    pub(super) width: usize,
    pub(super) height: usize,
    /// For each query, the column and the row of both its points.
    pub(super) queries: Vec<[[usize; 2]; 2]>,
    /// Whether the routes end by leaving the grid.
    #[serde(default)]
    pub(super) to_outside: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Loaded {
    /// Those that take the pool.
    pub(super) solvers: Vec<String>,
    /// For each case, as much of its answer as every right build must agree on.
    pub(super) answers: Vec<String>,
}

pub(super) fn send(out: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    out.flush()
}

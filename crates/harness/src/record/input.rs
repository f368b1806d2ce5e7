//! What a contest was given. These types are part of the record's format.

use std::fmt;

use gridbreak_core::Size;
use gridbreak_workloads::Workload;
use serde::{Deserialize, Serialize};

use crate::Name;

/// The cells in a pool that is too large for a branch predictor to learn, with room to spare:
/// repeating one small grid makes a branching search look up to twice as fast as it is.
pub const POOL_CELLS: usize = 500_000;

/// What is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    /// A whole process, from its start to its end. Each run of it counts as one case.
    Program,
    /// A whole process on the smallest input, where a program does little but start.
    Startup,
}

impl Task {
    /// Whether other processes do the work.
    pub fn is_of_processes(self) -> bool {
        matches!(self, Self::Program | Self::Startup)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Route => "route",
            Self::Field => "field",
            Self::Rescue => "rescue",
            Self::Batch => "batch",
            Self::Parse => "parse",
            Self::Program => "program",
            Self::Startup => "startup",
        })
    }
}

/// Where the grids came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// One of our workloads made them.
    Generated,
    /// They are someone's own.
    File,
}

/// How the two ends of each route were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    /// Any two floor cells.
    Anywhere,
    /// Two floor cells at most this far apart on each axis.
    Near(u32),
}

impl fmt::Display for Ends {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => f.write_str("anywhere"),
            Self::Near(reach) => write!(f, "near-{reach}"),
        }
    }
}

/// A kind of route that has a place in the headline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Situation {
    /// Corner to corner, on the standard grids.
    Corners,
    /// Between any two cells of the standard grids.
    Anywhere,
    /// Short routes on a large grid.
    Near,
    /// Between two connected cells of a large map of floor and wall.
    Maps,
}

impl fmt::Display for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Corners => "corners",
            Self::Anywhere => "anywhere",
            Self::Near => "near",
            Self::Maps => "maps",
        })
    }
}

/// What the rows of one contest were all given.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// The task.
    pub task: Task,
    /// Whether the doors and routes were recovered too.
    pub recovery: bool,
    /// The workload, or the name of a user's file. For `batch` and `parse`, the format.
    pub workload: Name<Workload>,
    /// `WIDTHxHEIGHT`, or `mixed`.
    pub size: Name<Size>,
    /// For `batch` and `parse`, the cases in one text.
    pub batch: Option<u64>,
    /// For `batch`, `parse`, `program` and `startup`, the bytes of all the texts.
    pub bytes: Option<u64>,
    /// The cases in the pool.
    pub cases: u64,
    /// The cells of all those cases.
    pub cells: u64,
    /// The cases whose goal is unreachable.
    pub no_way: u64,
    /// The seed of whatever was drawn at random.
    pub seed: Option<u64>,
    /// A hash of the cases, in hexadecimal.
    pub fingerprint: String,
    /// Where the grids came from, if the record says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// How the end points were drawn; `None` where each case has its own, such as its corners.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ends: Option<Ends>,
    /// The cells of the grids that differ from each other, if the record says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distinct_cells: Option<u64>,
    /// The situation of the headline that it was drawn for, if it was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub situation: Option<Situation>,
    /// For surfaces, their rules, such as `8-mean-cut`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
}

impl Input {
    /// Whether it has so few distinct cells that a CPU can memorise its searches.
    pub fn is_small(&self) -> bool {
        self.distinct_cells.unwrap_or(self.cells) < POOL_CELLS as u64 / 2
    }

    /// The task's name, with `+recovery` where that was timed too, and the rules of a surface.
    pub fn task_name(&self) -> String {
        let rules = self.rules.as_ref().map(|rules| format!("/{rules}")).unwrap_or_default();
        format!("{}{}{rules}", self.task, if self.recovery { "+recovery" } else { "" })
    }

    /// How its end points were drawn, or else its situation: `near-16`, `corners` or `maps`.
    pub fn ends_name(&self) -> Option<String> {
        match (self.situation, self.ends) {
            (Some(Situation::Near) | None, ends) => ends.map(|ends| ends.to_string()),
            (Some(situation), _) => Some(situation.to_string()),
        }
    }

    /// A name that carries every axis, such as `route/maze/100x100`,
    /// `route+recovery/anywhere/maze/100x100` or `batch/algospot-T10/100x100`.
    pub fn id(&self) -> String {
        let batch = self.batch.map(|cases| format!("-T{cases}")).unwrap_or_default();
        let ends = self.ends_name().map(|ends| format!("{ends}/")).unwrap_or_default();
        format!("{}/{ends}{}{batch}/{}", self.task_name(), self.workload, self.size)
    }
}

//! The names in a record as types. A record stores them as text, so that it can hold any name.

use gridbreak_core::Size;

use crate::{Input, Record, Row};

/// What made a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Benchmark {
    /// The standard suite and the headline.
    Suite,
    /// Large grids.
    Scale,
    /// The reader.
    Parse,
    /// One idea after another.
    Ladder,
    /// `gridbreak race`.
    Race,
}

impl Benchmark {
    /// The name that a record stores.
    pub fn name(self) -> &'static str {
        match self {
            Self::Suite => "suite",
            Self::Scale => "scale",
            Self::Parse => "parse",
            Self::Ladder => "ladder",
            Self::Race => "race",
        }
    }
}

/// A solver that comes with gridbreak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BuiltIn {
    /// `deque`.
    Deque,
    /// `heap`.
    Heap,
    /// `dial`.
    Dial,
    /// `bitpacked`.
    BitPacked,
    /// `sweep`.
    Sweep,
    /// `auto`.
    Auto,
}

impl Record {
    /// Its [`benchmark`](Self::benchmark), if that is one of ours.
    pub fn made_by(&self) -> Option<Benchmark> {
        use Benchmark::{Ladder, Parse, Race, Scale, Suite};
        [Suite, Scale, Parse, Ladder, Race].into_iter().find(|it| it.name() == self.benchmark)
    }
}

impl Input {
    /// The [`size`](Self::size) of its grids, unless they differ.
    pub fn grid_size(&self) -> Option<Size> {
        self.size.parse().ok()
    }
}

impl Row {
    /// Its [`solver`](Self::solver), if that is one of ours, perhaps at a SIMD level: `sweep@avx2`.
    pub fn built_in(&self) -> Option<BuiltIn> {
        Some(match self.solver.split('@').next()? {
            "deque" => BuiltIn::Deque,
            "heap" => BuiltIn::Heap,
            "dial" => BuiltIn::Dial,
            "bitpacked" => BuiltIn::BitPacked,
            "sweep" => BuiltIn::Sweep,
            "auto" => BuiltIn::Auto,
            _ => return None,
        })
    }
}

//! The names in a record as types. A record stores them as text, so that it can hold any name.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A text in a record, and the `T` that it names, if it names one. It is parsed once, as it is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String", bound = "T: FromStr + Clone")]
pub struct Name<T> {
    text: String,
    known: Option<T>,
}

impl<T: Copy> Name<T> {
    /// What it names, unless that is a user's own, or only a later release knows it.
    pub fn known(&self) -> Option<T> {
        self.known
    }
}

impl<T: FromStr> From<String> for Name<T> {
    fn from(text: String) -> Self {
        Self { known: text.parse().ok(), text }
    }
}

impl<T: FromStr> From<&str> for Name<T> {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T> From<Name<T>> for String {
    fn from(name: Name<T>) -> Self {
        name.text
    }
}

impl<T> Deref for Name<T> {
    type Target = String;

    fn deref(&self) -> &String {
        &self.text
    }
}

impl<T> PartialEq<&str> for Name<T> {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

impl<T> fmt::Display for Name<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// What made a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Benchmark {
    /// The two problems, one case at a time and in batches.
    Suite,
    /// Other routes on grids.
    Situations,
    /// Large grids.
    Scale,
    /// The reader.
    Parse,
    /// One idea after another.
    Ladder,
    /// Real costs and diagonal steps.
    Surfaces,
    /// `gridbreak race`.
    Race,
}

impl Benchmark {
    /// The name that a record stores.
    pub fn name(self) -> &'static str {
        match self {
            Self::Suite => "suite",
            Self::Situations => "situations",
            Self::Scale => "scale",
            Self::Parse => "parse",
            Self::Ladder => "ladder",
            Self::Surfaces => "surfaces",
            Self::Race => "race",
        }
    }
}

/// A solver that comes with gridbreak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    /// `lanes`.
    Lanes,
    /// `auto`.
    Auto,
}

impl FromStr for Benchmark {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let all = [
            Self::Suite,
            Self::Situations,
            Self::Scale,
            Self::Parse,
            Self::Ladder,
            Self::Surfaces,
            Self::Race,
        ];
        all.into_iter().find(|it| it.name() == name).ok_or(())
    }
}

/// The name may have a SIMD level after it, as in `sweep@avx2`.
impl FromStr for BuiltIn {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        Ok(match name.split_once('@').map_or(name, |(variant, _)| variant) {
            "deque" => Self::Deque,
            "heap" => Self::Heap,
            "dial" => Self::Dial,
            "bitpacked" => Self::BitPacked,
            "sweep" => Self::Sweep,
            "lanes" => Self::Lanes,
            "auto" => Self::Auto,
            _ => return Err(()),
        })
    }
}

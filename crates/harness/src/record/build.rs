//! The build behind a record.

use serde::{Deserialize, Serialize};

/// How the code that ran was built.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Build {
    /// The compiler's version.
    pub compiler: String,
    /// `release` or `debug`.
    pub profile: String,
    /// Cargo's `opt-level`.
    pub opt_level: String,
    /// Extra compiler flags; empty in a default build.
    pub flags: String,
    /// The commit, if the sources were in the repository.
    pub commit: Option<String>,
    /// Whether the sources differed from that commit.
    pub dirty: bool,
}

impl Build {
    pub(crate) fn this_one() -> Self {
        Self {
            compiler: env!("GRIDBREAK_COMPILER").to_owned(),
            profile: env!("GRIDBREAK_PROFILE").to_owned(),
            opt_level: env!("GRIDBREAK_OPT_LEVEL").to_owned(),
            flags: env!("GRIDBREAK_FLAGS").to_owned(),
            commit: Some(env!("GRIDBREAK_COMMIT").to_owned()).filter(|commit| !commit.is_empty()),
            dirty: env!("GRIDBREAK_DIRTY") == "true",
        }
    }

    /// Whether its timings say anything about a release build.
    pub fn is_optimised(&self) -> bool {
        self.profile == "release" && ["2", "3"].contains(&self.opt_level.as_str())
    }
}

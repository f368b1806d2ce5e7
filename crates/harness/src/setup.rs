//! The machine and the build behind a record. Neither holds a host name or a path.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Where a run took place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's own name for itself.
    pub cpu: String,
    /// The logical cores available.
    pub cores: usize,
    /// The instruction set that was chosen at run time.
    pub simd: String,
    /// The architecture.
    pub arch: String,
    /// The operating system.
    pub os: String,
}

impl Machine {
    pub(crate) fn this_one(simd: &str) -> Self {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let cpu =
            system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
        Self {
            cpu: cpu.unwrap_or("unknown CPU").to_owned(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            simd: simd.to_owned(),
            arch: std::env::consts::ARCH.to_owned(),
            os: std::env::consts::OS.to_owned(),
        }
    }

    /// A name for its folder of results, such as `amd-epyc-7r32-2-cores-avx2`.
    pub fn folder(&self) -> String {
        let name = format!("{} {} cores {}", self.cpu, self.cores, self.simd).to_lowercase();
        let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        words
            .filter(|word| !["", "r", "tm", "cpu", "processor"].contains(word))
            .collect::<Vec<_>>()
            .join("-")
    }
}

/// How the code that ran was built.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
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

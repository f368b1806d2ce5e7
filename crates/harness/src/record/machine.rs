//! The machine behind a record, without its host name.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// Where a run took place.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Machine {
    /// The processor's own name for itself.
    pub cpu: String,
    /// Its family and model number, where it has them. Many generations share one name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub model: Option<String>,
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
            model: model(),
            cores: std::thread::available_parallelism().map_or(1, usize::from),
            simd: simd.to_owned(),
            arch: std::env::consts::ARCH.to_owned(),
            os: std::env::consts::OS.to_owned(),
        }
    }

    /// A name for its folder of results, such as `amd-epyc-family-25-model-1-2-cores-avx2-linux`.
    pub fn folder(&self) -> String {
        let Self { cpu, model, cores, simd, os, .. } = self;
        let model = model.as_deref().unwrap_or_default();
        let name = format!("{cpu} {model} {cores} cores {simd} {os}").to_lowercase();
        let words = name.split(|symbol: char| !symbol.is_ascii_alphanumeric());
        words
            .filter(|word| !["", "r", "tm", "cpu", "processor"].contains(word))
            .collect::<Vec<_>>()
            .join("-")
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn model() -> Option<String> {
    let info = raw_cpuid::CpuId::new().get_feature_info()?;
    Some(format!("family {} model {}", info.family_id(), info.model_id()))
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn model() -> Option<String> {
    None
}

use std::io::Write;
use std::process::ExitCode;

use gridbreak::{SimdLevel, Variant};
use gridbreak_workloads::{Relief, Workload};

use crate::output::{self, CommandResult};

/// List the variants, the workloads and the SIMD level in use
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridbreak list")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(&self, simd: SimdLevel) -> CommandResult {
        output::print(|out| {
            writeln!(out, "Variants:")?;
            for variant in Variant::ALL {
                writeln!(out, "  {variant:12}{}", variant.summary())?;
            }
            writeln!(out, "  {:12}{} (default)", Variant::AUTO, Variant::AUTO.summary())?;
            writeln!(out, "\nWorkloads:")?;
            for workload in Workload::named() {
                writeln!(out, "  {workload:12}{}", workload.summary())?;
            }
            writeln!(out, "  {:12}N% doors at random, for any N from 0 to 100", "random-N")?;
            for relief in Relief::ALL {
                writeln!(out, "  {:12}{}", relief.name(), relief.summary())?;
            }
            let levels: Vec<_> = SimdLevel::available().into_iter().map(SimdLevel::name).collect();
            writeln!(out, "\nLevels for --simd: {}", levels.join(", "))?;
            writeln!(out, "SIMD level: {simd}")
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

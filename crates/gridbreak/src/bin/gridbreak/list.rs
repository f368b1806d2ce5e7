use std::io::Write;
use std::process::ExitCode;

use gridbreak::{BitPacked, Variant};
use gridbreak_workloads::Workload;

use crate::output::{self, Outcome};

/// List the variants, the workloads and the SIMD level in use
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridbreak list")]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(&self) -> Outcome {
        output::print(|out| {
            writeln!(out, "Variants:")?;
            for variant in Variant::ALL {
                let default =
                    if variant.name() == Variant::default().name() { " (default)" } else { "" };
                writeln!(out, "  {variant:12}{}{default}", variant.summary())?;
            }
            writeln!(out, "\nWorkloads:")?;
            for workload in Workload::STANDARD {
                writeln!(out, "  {workload:12}{}", workload.summary())?;
            }
            writeln!(out, "\nSIMD level: {}", BitPacked::new().simd_level())
        })?;
        Ok(ExitCode::SUCCESS)
    }
}

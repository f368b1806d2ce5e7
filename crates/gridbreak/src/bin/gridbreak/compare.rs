use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, bail};
use gridbreak_harness::Record;
use gridbreak_report::Comparison;

use crate::output::{self, CommandResult};

/// Say what got faster or slower between two records, judged against the control in each
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Example:
  gridbreak race --workload maze --json > old.json
  gridbreak race --workload maze --json > new.json
  gridbreak compare old.json new.json --fail-above 20")]
pub(crate) struct Args {
    /// The earlier record
    old: PathBuf,
    /// The later record
    new: PathBuf,
    /// Exit with 1 if a row got slower by more than this, seems to and is too noisy to clear, or is missing from the new record
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    fail_above: Option<f64>,
}

pub(crate) fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or("expected a percentage such as 10")
}

impl Args {
    pub(crate) fn run(&self) -> CommandResult {
        let open = |path: &Path| {
            Record::open(path)
                .inspect(|record| output::tell_of_skipped(path, record.skipped_rows))
                .with_context(|| output::shown(path))
        };
        let comparison = Comparison::new(&open(&self.old)?, &open(&self.new)?)?;
        output::print_for_status(&comparison)?;
        if let (Some(_), missing @ [first, ..]) = (self.fail_above, comparison.missing()) {
            bail!(
                "the new record lacks {} of the old one's rows, such as {first}, so they cannot be cleared",
                missing.len()
            );
        }
        let limit = self.fail_above.unwrap_or(f64::INFINITY);
        if let Some(worst) = comparison.worst_slowdown().filter(|&worst| worst > limit) {
            bail!("the worst slowdown is {worst:.1}%, above the limit of {limit}%");
        }
        if let Some(worst) = comparison.worst_undecided().filter(|&worst| worst > limit) {
            bail!(
                "a row seems {worst:.1}% slower, above the limit of {limit}%, and is too noisy to clear: measure again"
            );
        }
        Ok(ExitCode::SUCCESS)
    }
}

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use gridbreak_report::Page;

use crate::output::{self, CommandResult};

/// Turn records into a Markdown page with charts, without measuring
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak race --workload standard --task route,rescue --seconds 45 --json > mine.json\n  gridbreak report mine.json --out my-page"
)]
pub(crate) struct Args {
    /// The records, all from one machine; of two with the same input, the later counts. A benchmark's record, such as suite.json, brings along the others beside it
    #[arg(value_name = "RECORD", required = true)]
    records: Vec<PathBuf>,
    /// The folder for README.md, its further pages and the charts
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files in DIR even if they were edited, or gridbreak did not write them
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(&self) -> CommandResult {
        let page = Page::open(&self.records)?;
        for (record, skipped_rows) in page.sources() {
            output::tell_of_skipped(record, *skipped_rows);
        }
        let path = page.write(&self.out, self.force)?;
        output::print(|out| writeln!(out, "{}", output::shown(&path)))?;
        Ok(ExitCode::SUCCESS)
    }
}

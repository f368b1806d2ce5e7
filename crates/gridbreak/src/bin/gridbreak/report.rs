use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use gridbreak_report::Page;

use crate::output::{self, CommandResult};

/// Turn a record into a Markdown page with charts, without measuring
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak race --workload maze --json > maze.json\n  gridbreak report maze.json --out maze-page"
)]
pub(crate) struct Args {
    /// The record; a suite.json, scale.json, parse.json, ladder.json or surfaces.json brings along the others beside it
    record: PathBuf,
    /// The folder for README.md, tables.md and the charts
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Replace files in DIR even if they were edited, or gridbreak did not write them
    #[arg(long)]
    force: bool,
}

impl Args {
    pub(crate) fn run(&self) -> CommandResult {
        let page = Page::open(&self.record)?;
        output::tell_of_skipped(&self.record, page.skipped_rows());
        let path = page.write(&self.out, self.force)?;
        output::print(|out| writeln!(out, "{}", output::shown(&path)))?;
        Ok(ExitCode::SUCCESS)
    }
}

use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use gridbreak::{Case, Cell, Query, Size};
use gridbreak_formats::{write_algospot, write_jailbreak};
use gridbreak_workloads::Workload;

use crate::input::workload_parser;
use crate::output::{self, Outcome};

/// Write seeded cases that a judge's solution can read
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak gen --workload rooms --size 30x20 --cases 3 --seed 7 --format jailbreak"
)]
pub(crate) struct Args {
    /// The kind of grid
    #[arg(long, default_value = "random-50", value_parser = workload_parser())]
    workload: Workload,
    /// The width and height
    #[arg(long, value_name = "WxH", default_value = "100x100")]
    size: Size,
    /// The number of cases
    #[arg(long, value_name = "T", default_value = "1")]
    cases: NonZeroUsize,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The judge; algospot has no walls, so they become doors
    #[arg(long, value_enum, default_value_t = Judge::Algospot)]
    format: Judge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Judge {
    Algospot,
    Jailbreak,
}

impl Args {
    pub(crate) fn run(&self) -> Outcome {
        let cases: Box<dyn Iterator<Item = Case>> = match self.format {
            Judge::Algospot => Box::new(self.workload.routes(self.size, self.seed)),
            Judge::Jailbreak => Box::new(
                self.workload
                    .rescues(self.size, self.seed)
                    .map_err(|error| output::bad_usage(&error.to_string()))?,
            ),
        };
        let mut lost_walls = false;
        output::print(|out| {
            // Algospot's judge gives one case and no count.
            if self.format == Judge::Jailbreak || self.cases.get() > 1 {
                writeln!(out, "{}", self.cases)?;
            }
            cases.take(self.cases.get()).try_for_each(|case| match case.query() {
                Query::Rescue { prisoners } => write_jailbreak(out, case.grid(), prisoners),
                _ => {
                    let grid = case.grid();
                    lost_walls = lost_walls
                        || grid.size().points().any(|at| grid.get(at) == Some(Cell::Wall));
                    write_algospot(out, grid)
                }
            })
        })?;
        if lost_walls {
            output::tell(format_args!(
                "note: algospot has no walls, so those of {} became doors; --format jailbreak keeps them",
                self.workload
            ));
        }
        Ok(ExitCode::SUCCESS)
    }
}

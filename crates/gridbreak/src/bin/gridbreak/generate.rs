use std::io::Write;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use gridbreak::surface::{Cost, Rules};
use gridbreak::{Case, Grid, Size};
use gridbreak_formats::{write_algospot, write_costs, write_jailbreak, write_list, write_square};
use gridbreak_workloads::{Relief, Workload};

use crate::input::{Generator, generator};
use crate::output::{self, CommandResult};

/// Write seeded cases that a judge's solution can read
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak gen --workload rooms --size 30x20 --cases 3 --seed 7 --format jailbreak"
)]
pub(crate) struct Args {
    /// The kind of grid
    #[arg(long, default_value = "random-50", value_parser = generator)]
    workload: Generator,
    /// The width and height
    #[arg(long, value_name = "WxH", default_value = "100x100")]
    size: Size,
    /// The number of cases
    #[arg(long, value_name = "T", default_value = "1")]
    cases: NonZeroUsize,
    /// The same seed gives the same cases
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The format; algospot has no walls, so they become doors [default: algospot, or matrix for a workload with walls, or costs for one with costs]
    #[arg(long, value_enum)]
    format: Option<FormatArg>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum FormatArg {
    Algospot,
    Jailbreak,
    Matrix,
    Costs,
    Square,
}

impl Args {
    pub(crate) fn run(&self) -> CommandResult {
        match self.workload {
            Generator::Grids(workload) => self.write_grids(workload),
            Generator::Surface(relief) => self.write_surface(relief),
        }
    }

    fn write_surface(&self, relief: Relief) -> CommandResult {
        if self.cases.get() > 1 || self.format.is_some_and(|format| format != FormatArg::Costs) {
            return Err(output::bad_usage(
                "this workload is a surface, which only --format costs can hold, one to a file",
            ));
        }
        let surface = relief.surface(self.size, self.seed, Rules::default())?;
        output::print(|out| {
            surface.costs().chunks(self.size.width()).try_for_each(|row| {
                // In a lone column, the comma tells a number from a row of digits.
                let costs: Vec<_> = row.iter().map(|&cost| Cost(cost).to_string()).collect();
                writeln!(out, "{}{}", costs.join(","), if row.len() == 1 { "," } else { "" })
            })
        })?;
        Ok(ExitCode::SUCCESS)
    }

    fn write_grids(&self, workload: Workload) -> CommandResult {
        let format = self.format(workload).map_err(output::bad_usage)?;
        let cases: Box<dyn Iterator<Item = Case>> = match format {
            FormatArg::Jailbreak => Box::new(
                workload
                    .rescues(self.size, self.seed)
                    .map_err(|error| output::bad_usage(&error.to_string()))?,
            ),
            _ => Box::new(workload.routes(self.size, self.seed)),
        };
        let mut lost_walls = false;
        output::print(|out| {
            // Algospot's judge gives one case and no count.
            if format == FormatArg::Jailbreak
                || format == FormatArg::Algospot && self.cases.get() > 1
            {
                writeln!(out, "{}", self.cases)?;
            }
            cases.take(self.cases.get()).try_for_each(|case| match format {
                FormatArg::Algospot => {
                    lost_walls |= case.grid().as_bytes().contains(&Grid::WALL);
                    write_algospot(out, case.grid())
                }
                FormatArg::Jailbreak => write_jailbreak(out, case.grid(), case.query().ends()),
                FormatArg::Matrix if self.cases.get() == 1 => write!(out, "{}", case.grid()),
                FormatArg::Matrix => write_list(out, case.grid()),
                FormatArg::Costs => write_costs(out, case.grid()),
                FormatArg::Square => write_square(out, case.grid()),
            })?;
            if format == FormatArg::Square { writeln!(out, "0") } else { Ok(()) }
        })?;
        if lost_walls {
            output::tell(format_args!(
                "note: algospot has no walls, so those of {workload} became doors; --format matrix keeps them"
            ));
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The format to write, if it can hold the cases.
    fn format(&self, workload: Workload) -> Result<FormatArg, &'static str> {
        let has_costs = workload.highest_cost() > Grid::DOOR;
        let own = match (has_costs, workload.has_walls()) {
            (true, _) => FormatArg::Costs,
            (false, true) => FormatArg::Matrix,
            (false, false) => FormatArg::Algospot,
        };
        match self.format.unwrap_or(own) {
            FormatArg::Algospot | FormatArg::Jailbreak | FormatArg::Matrix if has_costs => Err(
                "this workload has costs, which only --format costs and --format square can hold",
            ),
            FormatArg::Costs if self.cases.get() > 1 => {
                Err("the format costs holds one grid: for several, pass --format square")
            }
            FormatArg::Square if self.size.width() != self.size.height() => {
                Err("--format square needs a size as wide as it is high")
            }
            format => Ok(format),
        }
    }
}

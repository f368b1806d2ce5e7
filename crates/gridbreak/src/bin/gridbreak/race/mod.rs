mod against;
mod control;
mod pools;
mod processes;
mod surfaces;
pub(crate) mod warnings;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::bail;
use gridbreak::{Format, SimdLevel, Size, Variant, entrants};
use gridbreak_core::words::distinct;
use gridbreak_harness::{Benchmark, Contest, Entrant, Pool, Race, Record, Role, Task};
use gridbreak_report::{advice, details, ranking};
use gridbreak_workloads::Workload;

use crate::compare::percent;
use crate::input::{Generator, ReadFlags, generator, listed_variant_parser};
use crate::output::{self, CommandResult, bad_usage, tell};

use against::Against;
use pools::AnyPool;

/// One pass calibrates, and each of five rounds may warm up first.
const PASSES_OF_PROGRAMS: u32 = 11;
/// This bounds the size of a record. A round takes at least 10 ms.
const MOST_ROUNDS: usize = 100_000;

/// Rank the variants on your own cases, or on generated ones
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridbreak gen --workload maze --cases 50 --format jailbreak | gridbreak race"
)]
pub(crate) struct Args {
    /// The files to race on, each on its own; none, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Race on generated grids instead; list several with commas, or say standard for the twelve standard workloads
    #[arg(long, value_delimiter = ',', value_parser = workloads, conflicts_with_all = ["files", "from", "to", "start", "goal", "solid", "floor", "door", "cost", "scenario", "charge_start", "skip_rows", "skip_columns", "separator", "decimal"])]
    workload: Vec<Workloads>,
    /// Time only these variants; list several with commas [default: all]
    #[arg(long, value_delimiter = ',', value_parser = listed_variant_parser())]
    solver: Vec<Variant>,
    /// Race this build against another build of gridbreak, variant by variant
    #[arg(long, value_name = "BINARY", conflicts_with = "program")]
    against: Option<PathBuf>,
    /// With --against: exit with 1 if a variant is slower in this build by more than this
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "against")]
    fail_above: Option<f64>,
    /// Be the other side of --against
    #[arg(long, hide = true)]
    serve: bool,
    /// The size of the generated grids; list several with commas [default: 100x100]
    #[arg(long, value_name = "WxH", value_delimiter = ',', requires = "workload")]
    size: Vec<Size>,
    /// The task to time; list several with commas [default: the format's own]
    #[arg(long, value_enum, value_delimiter = ',')]
    task: Vec<TaskArg>,
    /// Draw this many pairs of end points on each grid [default: up to 16, for a file that names no ends]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), conflicts_with_all = ["from", "to", "start", "goal", "scenario"])]
    queries: Option<u32>,
    /// Draw the two ends of each pair at most this far apart on each axis
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u32).range(1..), requires = "queries")]
    near: Option<u32>,
    /// The seed for generated grids and drawn end points
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Time the recovery of the doors and the route as well
    #[arg(long)]
    route: bool,
    /// Also time each case on its own, for each variant's median case, 99th percentile and slowest
    #[arg(long, conflicts_with_all = ["against", "program"])]
    per_case: bool,
    /// Race this command too, with every variant as a whole process; give it once for each program. It is split into words by this system's rules for quotes, and run with no shell
    #[arg(long, value_name = "COMMAND", value_parser = words::split, conflicts_with_all = ["task", "queries", "route", "from", "to", "start", "goal", "charge_start", "scenario"])]
    program: Vec<words::CommandWords>,
    /// Run rounds for this long; five always run
    #[arg(long, value_name = "N", default_value_t = 3)]
    seconds: u64,
    /// Print a table and a verdict for each input, even if there are over four; with --against, the rows that are the same too
    #[arg(long, conflicts_with = "json")]
    details: bool,
    /// Print the record instead of the ranking
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

/// What one name after `--workload` stands for.
#[derive(Clone, Debug)]
struct Workloads(Vec<Generator>);

fn workloads(name: &str) -> Result<Workloads, String> {
    match name {
        "standard" => {
            Ok(Workloads(Workload::STANDARD.iter().copied().map(Generator::Grids).collect()))
        }
        _ => {
            generator(name).map(|it| Workloads(vec![it])).map_err(|error| error + ", and standard")
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum TaskArg {
    Route,
    Field,
    Rescue,
}

impl Args {
    /// Runs at the `chosen` SIMD level, or else at the best.
    pub(crate) fn run(&self, chosen: Option<SimdLevel>) -> CommandResult {
        let simd = chosen.unwrap_or_default();
        let mut variants = Vec::from_iter(Variant::with_auto());
        if !self.solver.is_empty() {
            variants.retain(|variant| self.solver.iter().any(|it| it.name() == variant.name()));
        }
        let entrants = entrants(&variants, simd);
        if self.serve {
            return against::serve(&entrants, simd);
        }
        self.check_usage()?;
        let (inputs, all_good) = self.pools();
        if inputs.is_empty() {
            return Ok(output::status(false));
        }
        let (mut pools, mut on_surfaces) = (Vec::new(), Vec::new());
        for input in inputs {
            match input {
                AnyPool::Grids(pool) => pools.push(pool),
                AnyPool::Surfaces(_)
                    if self.against.is_some() || !self.program.is_empty() || self.per_case =>
                {
                    bail!(
                        "--against, --program and --per-case are for one route on each grid, and this is a surface or has several ends"
                    );
                }
                AnyPool::Surfaces(pool) => {
                    on_surfaces.push(surfaces::contest(&pool, &variants, simd, self.route)?)
                }
            }
        }
        if self.program.is_empty() {
            let notes = pools.iter().filter_map(|pool| warnings::sitting_out(pool, &entrants));
            distinct(notes).into_iter().for_each(tell);
        }
        let budget = Duration::from_secs(self.seconds);
        match &self.against {
            Some(other) => {
                let (fail_above, as_json) = (self.fail_above, self.json);
                Against {
                    other,
                    simd: chosen,
                    budget,
                    fail_above,
                    as_json,
                    lists_every_row: self.details,
                }
                .run(&pools, &entrants)?;
            }
            None => self.rank(&pools, on_surfaces, &entrants, simd, budget)?,
        }
        Ok(output::status(all_good))
    }

    fn rank(
        &self,
        pools: &[Pool],
        on_surfaces: Vec<Contest>,
        entrants: &[Entrant],
        simd: SimdLevel,
        budget: Duration,
    ) -> anyhow::Result<()> {
        let race =
            Race::new().rounds(MOST_ROUNDS).budget(budget).per_case(self.per_case).show_progress();
        let announce = |forecast| warnings::overrun(forecast, budget).into_iter().for_each(tell);
        let mut contests = if self.program.is_empty() {
            for pool in pools {
                if !entrants.iter().any(|it| it.role() == Role::Variant && it.takes(pool)) {
                    let name = pool.input().workload.escape_debug();
                    bail!(
                        "{name}: no variant is left to rank: add heap, dial or sweep to --solver"
                    );
                }
            }
            let (mut contests, mut forecast) = (Vec::new(), Duration::ZERO);
            let has_control = |pool| control::fits(pool, budget / pools.len() as u32);
            for pool in pools {
                forecast += race
                    .forecast(pool, |part| control::contest(part, entrants, has_control(pool)))?;
            }
            announce(forecast);
            for pool in pools {
                if !has_control(pool) {
                    tell(warnings::no_control(pool));
                }
                contests.push(control::contest(pool, entrants, has_control(pool)));
            }
            contests.extend(on_surfaces);
            contests
        } else {
            let (contests, round) =
                processes::contests(&self.program, self.reading.format(), pools, entrants, simd)?;
            announce(round * PASSES_OF_PROGRAMS);
            contests
        };
        let record = Record::new(Benchmark::Race.name(), simd.name(), race.run(&mut contests)?);
        warnings::about(&record).into_iter().for_each(tell);
        output::print_for_status(if self.json {
            record.to_json()
        } else {
            self.in_words(&record)
        })?;
        Ok(())
    }

    fn in_words(&self, record: &Record) -> String {
        let (ranking, details, advice) = (ranking(record), details(record), advice(record));
        if self.details || self.per_case || details.is_empty() {
            format!("{details}{ranking}{advice}\n")
        } else {
            format!("{ranking}For the intervals and the reasons, add --details.\n\n{advice}\n")
        }
    }

    fn check_usage(&self) -> anyhow::Result<()> {
        let has_end_points = self.queries.is_some() || self.reading.has_own_ends();
        if self.task.contains(&TaskArg::Rescue) && has_end_points {
            return Err(bad_usage(
                "--queries, --from, --to, --start and --goal choose end points, which rescue does not have",
            ));
        } else if self.task.contains(&TaskArg::Field) && self.route {
            return Err(bad_usage("--route needs the task route or rescue: a field has no route"));
        }
        // With no text to read, a format can only choose the task.
        match self.reading.format().filter(|_| !self.workload.is_empty()) {
            None => Ok(()),
            Some(Format::Jailbreak) if self.tasks(true) == [Task::Rescue] => Ok(()),
            Some(Format::Algospot) if self.tasks(false) == [Task::Route] => Ok(()),
            Some(Format::Algospot | Format::Square) if !self.program.is_empty() => Ok(()),
            Some(format) => Err(bad_usage(&format!(
                "--format {format} would be ignored: --workload reads no text, and takes only --format algospot, to race route, or --format jailbreak, to race rescue"
            ))),
        }
    }
}

mod against;
mod processes;
mod warnings;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{anyhow, bail};
use gridbreak::{Case, Format, Query, SimdLevel, Size, Variant, entrants};
use gridbreak_harness::{
    Benchmark, Contest, Draw, Ends, Entrant, Grids, POOL_CELLS, Pool, PoolError, Race, Record,
    Role, Task,
};
use gridbreak_workloads::Workload;

use crate::compare::percent;
use crate::input::{Input, ReadFlags, listed_variant_parser, workload};
use crate::output::{self, Outcome, bad_usage, tell};

use against::Against;
use gridbreak_core::words::distinct;

/// The pairs of end points drawn on a lone map.
const MAP_QUERIES: u32 = 16;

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
    /// Race on generated grids instead; list several with commas, or say standard for the twelve
    #[arg(long, value_delimiter = ',', value_parser = workloads, conflicts_with_all = ["files", "from", "to", "start", "goal", "solid", "floor", "door", "charge_start", "skip_rows", "skip_columns", "separator"])]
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
    /// The task to time [default: the format's own]
    #[arg(long, value_enum)]
    task: Option<Search>,
    /// Draw this many pairs of end points on each grid [default for a map: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000), conflicts_with_all = ["from", "to", "start", "goal"])]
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
    #[arg(long, value_name = "COMMAND", value_parser = words::split, conflicts_with_all = ["task", "queries", "route", "from", "to", "start", "goal", "charge_start"])]
    program: Vec<words::Words>,
    /// Run rounds for this long; five always run
    #[arg(long, value_name = "N", default_value_t = 3)]
    seconds: u64,
    /// Print the record instead of the ranking
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadFlags,
}

/// What one name after `--workload` stands for.
#[derive(Clone, Debug)]
struct Workloads(Vec<Workload>);

fn workloads(name: &str) -> Result<Workloads, String> {
    match name {
        "standard" => Ok(Workloads(Workload::STANDARD.to_vec())),
        _ => workload(name).map(|it| Workloads(vec![it])).map_err(|error| error + ", and standard"),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Search {
    Route,
    Field,
    Rescue,
}

impl Args {
    /// Runs at the `chosen` SIMD level, or else at the best.
    pub(crate) fn run(&self, chosen: Option<SimdLevel>) -> Outcome {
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
        let (pools, all_good) = self.pools();
        if pools.is_empty() {
            return Ok(output::status(false));
        }
        if self.program.is_empty() {
            pools.iter().filter_map(|pool| warnings::sitting_out(pool, &entrants)).for_each(tell);
        }
        let budget = Duration::from_secs(self.seconds);
        match &self.against {
            Some(other) => {
                let (fail_above, as_json) = (self.fail_above, self.json);
                Against { other, simd: chosen, budget, fail_above, as_json }
                    .run(&pools, &entrants)?;
            }
            None => self.rank(&pools, &entrants, simd, budget)?,
        }
        Ok(output::status(all_good))
    }

    fn rank(
        &self,
        pools: &[Pool],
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
            announce(pools.iter().map(|pool| race.forecast(pool, entrants)).sum::<Result<_, _>>()?);
            pools.iter().map(|pool| Contest::new(pool, entrants)).collect()
        } else {
            let (contests, round) =
                processes::contests(&self.program, self.reading.format(), pools, entrants, simd)?;
            announce(round * PASSES_OF_PROGRAMS);
            contests
        };
        let record = Record::new(Benchmark::Race.name(), simd.name(), race.run(&mut contests)?);
        warnings::about(&record).into_iter().for_each(tell);
        output::print_for_status(match self.json {
            true => record.to_json(),
            false => format!(
                "{}{}\n",
                gridbreak_report::ranking(&record),
                gridbreak_report::advice(&record)
            ),
        })?;
        Ok(())
    }

    fn check_usage(&self) -> anyhow::Result<()> {
        let has_end_points = self.queries.is_some() || self.reading.has_own_ends();
        match self.task {
            Some(Search::Rescue) if has_end_points => {
                return Err(bad_usage(
                    "--queries, --from, --to, --start and --goal choose end points, which rescue does not have",
                ));
            }
            Some(Search::Field) if self.route => {
                return Err(bad_usage(
                    "--route needs the task route or rescue: a field has no route",
                ));
            }
            _ => {}
        }
        // With no text to read, a format can only choose the task.
        match self.reading.format().filter(|_| !self.workload.is_empty()) {
            None => Ok(()),
            Some(Format::Jailbreak) if self.task(true) == Task::Rescue => Ok(()),
            Some(Format::Algospot | Format::Square) if !self.program.is_empty() => Ok(()),
            Some(format) => Err(bad_usage(&format!(
                "--format {format} would be ignored: --workload reads no text, and takes only --format jailbreak, to race rescue"
            ))),
        }
    }

    fn draw(&self, pairs: Option<u32>) -> Option<Draw> {
        pairs.map(|pairs| Draw {
            ends: self.near.map_or(Ends::Anywhere, Ends::Near),
            pairs: pairs as usize,
        })
    }

    /// A pool for each good input, and whether all were good.
    fn pools(&self) -> (Vec<Pool>, bool) {
        let (mut pools, mut all_good) = (Vec::new(), true);
        let mut add = |pool: anyhow::Result<Pool>| match pool {
            Ok(pool) => pools.push(pool),
            Err(error) => {
                tell(error);
                all_good = false;
            }
        };
        let mut workloads = distinct(self.workload.iter().flat_map(|it| it.0.clone()));
        workloads.sort_by_key(|workload| {
            Workload::STANDARD.iter().position(|it| it == workload).unwrap_or(usize::MAX)
        });
        let standard = [Size::new(100, 100).expect("100x100 is within the limits")];
        for &size in distinct(if self.size.is_empty() { &standard[..] } else { &self.size }) {
            for &workload in &workloads {
                add(self.generated(workload, size).map_err(|error| anyhow!("{workload}: {error}")));
            }
        }
        if self.workload.is_empty() {
            let mut names: Vec<String> = Vec::new();
            for input in Input::all(&self.files) {
                // Rows are told apart by name, and files in two folders may share one.
                let name = input.file_name();
                let earlier = names.iter().filter(|&other| *other == name).count();
                add(self.read(
                    input,
                    &if earlier == 0 { name.clone() } else { format!("{name} ({})", earlier + 1) },
                ));
                names.push(name);
            }
        }
        (pools, all_good)
    }

    fn generated(&self, workload: Workload, size: Size) -> Result<Pool, PoolError> {
        let is_rescue = self.reading.format() == Some(Format::Jailbreak);
        let (task, count) = (
            self.task(is_rescue),
            POOL_CELLS
                .div_ceil(size.cells() * self.queries.unwrap_or(1) as usize)
                .min(if self.program.is_empty() { 20_000 } else { processes::GENERATED_CASES }),
        );
        self.finish(Pool::new(
            task,
            Grids::Generated { workload, size, count },
            self.draw(self.queries),
            self.seed,
        ))
    }

    fn read(&self, input: Input<'_>, name: &str) -> anyhow::Result<Pool> {
        let routes_only =
            self.queries.is_some() || matches!(self.task, Some(Search::Route | Search::Field));
        let mut reader = input.open(self.reading.options().routes_only(routes_only))?;
        let cases: Vec<Case> =
            reader.by_ref().collect::<Result<_, _>>().map_err(|error| input.locate(error))?;
        let is_rescue =
            cases.first().is_some_and(|case| matches!(case.query(), Query::Rescue { .. }));
        let task = self.task(is_rescue);
        let is_lone_map = reader.format() == Some(Format::MovingAi)
            && task != Task::Rescue
            && !self.reading.has_own_ends();
        let draw = self.draw(self.queries.or(is_lone_map.then_some(MAP_QUERIES)));
        self.finish(Pool::new(task, Grids::Own(name, &cases), draw, self.seed)).map_err(|error| {
            let hint = if matches!(error, PoolError::OnWall(..)) {
                "; choose others with --from and --to, or --queries"
            } else {
                ""
            };
            anyhow!("{input}: {error}{hint}")
        })
    }

    /// The task asked for, or else the input's own.
    fn task(&self, is_rescue: bool) -> Task {
        let own = if is_rescue && self.queries.is_none() { Task::Rescue } else { Task::Route };
        self.task.map_or(own, |task| match task {
            Search::Route => Task::Route,
            Search::Field => Task::Field,
            Search::Rescue => Task::Rescue,
        })
    }

    fn finish(&self, pool: Result<Pool, PoolError>) -> Result<Pool, PoolError> {
        if self.route { pool?.with_recovery() } else { pool }
    }
}

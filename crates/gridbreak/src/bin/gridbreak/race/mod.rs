mod against;
mod processes;
mod surfaces;
mod warnings;
mod words;

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use anyhow::{anyhow, bail};
use gridbreak::surface::{Rules, Surface};
use gridbreak::{Case, Format, Item, Query, Readable, SimdLevel, Size, Variant, entrants};
use gridbreak_harness::{
    Benchmark, Contest, Draw, Ends, Entrant, Grids, Origin, POOL_CELLS, Pool, PoolError, Question,
    Race, Record, Role, SurfacePool, Task,
};
use gridbreak_workloads::Workload;

use crate::compare::percent;
use crate::input::{Generator, Input, ReadFlags, generator, listed_variant_parser};
use crate::output::{self, Outcome, bad_usage, tell};
use crate::question::scenario::Scenario;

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
    #[arg(long, value_delimiter = ',', value_parser = workloads, conflicts_with_all = ["files", "from", "to", "start", "goal", "solid", "floor", "door", "cost", "scenario", "charge_start", "skip_rows", "skip_columns", "separator"])]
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
struct Workloads(Vec<Generator>);

/// What one input or workload gives to race on.
enum Course {
    Grids(Pool),
    Surfaces(SurfacePool),
}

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
        let (courses, all_good) = self.courses();
        if courses.is_empty() {
            return Ok(output::status(false));
        }
        let (mut pools, mut on_surfaces) = (Vec::new(), Vec::new());
        for course in courses {
            match course {
                Course::Grids(pool) => pools.push(pool),
                Course::Surfaces(_)
                    if self.against.is_some() || !self.program.is_empty() || self.per_case =>
                {
                    bail!(
                        "--against, --program and --per-case are for grids, and this is a surface"
                    );
                }
                Course::Surfaces(pool) => {
                    on_surfaces.push(surfaces::contest(&pool, &variants, simd)?)
                }
            }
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
            announce(pools.iter().map(|pool| race.forecast(pool, entrants)).sum::<Result<_, _>>()?);
            pools.iter().map(|pool| Contest::new(pool, entrants)).chain(on_surfaces).collect()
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
    fn courses(&self) -> (Vec<Course>, bool) {
        let (mut pools, mut all_good) = (Vec::new(), true);
        let mut add = |pool: anyhow::Result<Course>| match pool {
            Ok(pool) => pools.push(pool),
            Err(error) => {
                tell(error);
                all_good = false;
            }
        };
        let mut workloads = distinct(self.workload.iter().flat_map(|it| it.0.clone()));
        workloads.sort_by_key(|workload| {
            Workload::STANDARD
                .iter()
                .position(|&it| Generator::Grids(it) == *workload)
                .unwrap_or(usize::MAX)
        });
        let standard = [Size::new(100, 100).expect("100x100 is within the limits")];
        for &size in distinct(if self.size.is_empty() { &standard[..] } else { &self.size }) {
            for &workload in &workloads {
                add(self.generated(workload, size));
            }
        }
        if let Some(path) = &self.reading.moving.scenario {
            let scenario = Scenario::open(path, &Input::all(&self.files), self.reading.options());
            let name = Input::new(Some(path)).file_name();
            add(scenario.and_then(|it| {
                self.on_surfaces((&name, Origin::File), surfaces::of_scenario(it), None)
            }));
        } else if self.workload.is_empty() {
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

    fn generated(&self, generator: Generator, size: Size) -> anyhow::Result<Course> {
        let rules = self.reading.moving.rules();
        let count = POOL_CELLS.div_ceil(size.cells()).min(20_000);
        let (name, surfaces): (_, Result<Vec<_>, _>) = match generator {
            Generator::Grids(workload) if rules == Rules::default() => {
                return self
                    .grids(workload, size)
                    .map(Course::Grids)
                    .map_err(|error| anyhow!("{workload}: {error}"));
            }
            Generator::Grids(workload) => {
                (workload.name(), workload.surfaces(size, self.seed, rules).take(count).collect())
            }
            Generator::Surface(relief) => {
                let seeds = (0..count as u64).map(|step| self.seed.wrapping_add(step));
                (relief.name(), seeds.map(|seed| relief.surface(size, seed, rules)).collect())
            }
        };
        let corners = |surface: Surface| {
            Question::between(&Rc::new(surface), Query::corner_to_corner(size).ends())
        };
        self.on_surfaces(
            (name, Origin::Generated),
            surfaces?.into_iter().map(corners).collect(),
            self.queries,
        )
    }

    fn on_surfaces(
        &self,
        source: (&str, Origin),
        questions: Vec<Question>,
        pairs: Option<u32>,
    ) -> anyhow::Result<Course> {
        let task = self.task(
            source.1 == Origin::Generated && self.reading.format() == Some(Format::Jailbreak),
        );
        let pool = SurfacePool::new(task, source, questions, self.draw(pairs), self.seed);
        pool.map(Course::Surfaces).map_err(|error| explained(source.0.escape_debug(), &error))
    }

    fn grids(&self, workload: Workload, size: Size) -> Result<Pool, PoolError> {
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

    fn read(&self, input: Input<'_>, name: &str) -> anyhow::Result<Course> {
        let routes_only =
            self.queries.is_some() || matches!(self.task, Some(Search::Route | Search::Field));
        let mut reader = self.reading.open(input, routes_only)?;
        let items: Vec<Item> =
            reader.by_ref().collect::<Result<_, _>>().map_err(|error| input.locate(error))?;
        let is_lone_map = reader.format() == Some(Format::MovingAi)
            && self.task != Some(Search::Rescue)
            && !self.reading.has_own_ends();
        let pairs = self.queries.or(is_lone_map.then_some(MAP_QUERIES));
        if items.iter().any(|item| matches!(item, Item::Surface(_))) {
            let questions = surfaces::questions(items, &self.reading)
                .map_err(|error| anyhow!("{input}: {error}"))?;
            return self.on_surfaces((name, Origin::File), questions, pairs);
        } else if self.reading.has_many_ends() {
            bail!(
                "{input}: on a grid, a race has one start and one goal for each case: for many routes, pass --queries"
            );
        }
        let cases: Vec<_> = items.into_iter().filter_map(Case::of).collect();
        let is_rescue =
            cases.first().is_some_and(|case| matches!(case.query(), Query::Rescue { .. }));
        let pool =
            Pool::new(self.task(is_rescue), Grids::Own(name, &cases), self.draw(pairs), self.seed);
        self.finish(pool).map(Course::Grids).map_err(|error| explained(input, &error))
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

fn explained(source: impl std::fmt::Display, error: &PoolError) -> anyhow::Error {
    let hint = if matches!(error, PoolError::OnWall(..)) {
        "; choose others with --from and --to, or --queries"
    } else {
        ""
    };
    anyhow!("{source}: {error}{hint}")
}

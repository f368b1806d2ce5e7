//! From the files or the workloads that were named to the pools that are raced.

use std::rc::Rc;

use anyhow::anyhow;
use gridbreak::surface::{Rules, Surface};
use gridbreak::{Case, Format, Item, Query, Readable, Size};
use gridbreak_core::words::distinct;
use gridbreak_harness::{
    Draw, Ends, Grids, Origin, POOL_CELLS, Pool, PoolError, Question, SurfacePool, Task,
};
use gridbreak_workloads::Workload;

use super::{Args, TaskArg, processes, surfaces};
use crate::input::{Generator, InputFile};
use crate::output::tell;
use crate::question::scenario::Scenario;

/// The pairs of end points drawn on a grid that names none.
const PAIRS: usize = 16;
/// A file of many or large grids gets fewer, and at least two, so that their searches have about this many cells.
const CELLS_OF_PAIRS: usize = 1 << 22;

/// What one input or workload gives to race on.
pub(super) enum AnyPool {
    Grids(Pool),
    Surfaces(SurfacePool),
}

impl Args {
    fn draw(&self, pairs: Option<u32>) -> Option<Draw> {
        pairs.map(|pairs| Draw {
            ends: self.near.map_or(Ends::Anywhere, Ends::Near),
            pairs: pairs as usize,
        })
    }

    /// The pools of each good input, and whether all were good.
    pub(super) fn pools(&self) -> (Vec<AnyPool>, bool) {
        let (mut pools, mut all_good) = (Vec::new(), true);
        let mut add = |pool: anyhow::Result<Vec<AnyPool>>| match pool {
            Ok(more) => pools.extend(more),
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
                add(self.generated(workload, size).map(|it| vec![it]));
            }
        }
        if let Some(path) = &self.reading.moving.scenario {
            let scenario =
                Scenario::open(path, &InputFile::all(&self.files), self.reading.options());
            let name = InputFile::new(Some(path)).file_name();
            add(scenario.and_then(|it| {
                self.on_surfaces((&name, Origin::File), surfaces::of_scenario(it), None)
                    .map(|it| vec![it])
            }));
        } else if self.workload.is_empty() {
            let mut names: Vec<String> = Vec::new();
            for input in InputFile::all(&self.files) {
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

    fn generated(&self, generator: Generator, size: Size) -> anyhow::Result<AnyPool> {
        let rules = self.reading.moving.rules();
        let count = POOL_CELLS.div_ceil(size.cells()).min(20_000);
        let (name, surfaces): (_, Result<Vec<_>, _>) = match generator {
            Generator::Grids(workload) if rules == Rules::default() => {
                return self
                    .grids(workload, size)
                    .map(AnyPool::Grids)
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
            Question::between(&Rc::new(surface.into()), Query::corner_to_corner(size).ends())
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
    ) -> anyhow::Result<AnyPool> {
        let task = self.task(
            source.1 == Origin::Generated && self.reading.format() == Some(Format::Jailbreak),
        );
        let pool = SurfacePool::new(task, source, questions, self.draw(pairs), self.seed);
        pool.map(AnyPool::Surfaces).map_err(|error| explained(source.0.escape_debug(), &error))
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

    fn read(&self, input: InputFile<'_>, name: &str) -> anyhow::Result<Vec<AnyPool>> {
        let routes_only =
            self.queries.is_some() || matches!(self.task, Some(TaskArg::Route | TaskArg::Field));
        let mut reader = self.reading.open(input, routes_only)?;
        let items: Vec<Item> =
            reader.by_ref().collect::<Result<_, _>>().map_err(|error| input.locate(error))?;
        let is_rescue = self.task == Some(TaskArg::Rescue)
            || items.iter().any(|item| matches!(item.query(), Query::Rescue { .. }));
        let names_no_ends = !(is_rescue || self.queries.is_some() || self.reading.has_own_ends());
        let pool = |items, pairs| self.of_items(input, name, items, pairs);
        match reader.format() {
            Some(Format::MovingAi) if names_no_ends => Ok(vec![pool(items, Some(PAIRS as u32))?]),
            // Its corners are only a default, and may favour a variant that other ends do not.
            Some(Format::Matrix | Format::Costs | Format::Raster)
                if names_no_ends && self.program.is_empty() =>
            {
                let cells: usize = items.iter().map(|item| item.extent().cells()).sum();
                let pairs = (CELLS_OF_PAIRS / cells.max(1)).clamp(2, PAIRS) as u32;
                match [pool(items.clone(), None), pool(items, Some(pairs))] {
                    [Ok(corners), Ok(drawn)] => Ok(vec![corners, drawn]),
                    [Err(error), Err(_)] => Err(error),
                    [Ok(only), Err(why)] | [Err(why), Ok(only)] => {
                        tell(format_args!("note: raced only one way: {why}"));
                        Ok(vec![only])
                    }
                }
            }
            _ => Ok(vec![pool(items, self.queries)?]),
        }
    }

    /// The `items` of an `input`, with their own ends or with so many drawn `pairs`.
    fn of_items(
        &self,
        input: InputFile<'_>,
        name: &str,
        items: Vec<Item>,
        pairs: Option<u32>,
    ) -> anyhow::Result<AnyPool> {
        if self.reading.has_many_ends() || items.iter().any(|item| matches!(item, Item::Surface(_)))
        {
            let questions = surfaces::questions(items, &self.reading)
                .map_err(|error| anyhow!("{input}: {error}"))?;
            return self.on_surfaces((name, Origin::File), questions, pairs);
        }
        let cases: Vec<_> = items.into_iter().filter_map(Case::of).collect();
        let is_rescue =
            cases.first().is_some_and(|case| matches!(case.query(), Query::Rescue { .. }));
        let pool =
            Pool::new(self.task(is_rescue), Grids::Own(name, &cases), self.draw(pairs), self.seed);
        self.finish(pool).map(AnyPool::Grids).map_err(|error| explained(input, &error))
    }

    /// The task asked for, or else the input's own.
    pub(super) fn task(&self, is_rescue: bool) -> Task {
        let own = if is_rescue && self.queries.is_none() { Task::Rescue } else { Task::Route };
        self.task.map_or(own, |task| match task {
            TaskArg::Route => Task::Route,
            TaskArg::Field => Task::Field,
            TaskArg::Rescue => Task::Rescue,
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

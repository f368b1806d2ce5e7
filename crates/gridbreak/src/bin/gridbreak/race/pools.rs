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
        let sizes = distinct(if self.size.is_empty() { &standard[..] } else { &self.size });
        for task in self.tasks(self.reading.format() == Some(Format::Jailbreak)) {
            for &&size in &sizes {
                for &workload in &workloads {
                    add(self.generated(task, workload, size).map(|it| vec![it]));
                }
            }
        }
        if let Some(path) = &self.reading.moving.scenario {
            let scenario =
                Scenario::open(path, &InputFile::all(&self.files), self.reading.options());
            let name = InputFile::new(Some(path)).file_name();
            add(scenario.and_then(|it| {
                let questions = surfaces::of_scenario(it);
                let pool =
                    |task| self.on_surfaces(task, (&name, Origin::File), questions.clone(), None);
                self.tasks(false).into_iter().map(pool).collect()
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

    fn generated(&self, task: Task, generator: Generator, size: Size) -> anyhow::Result<AnyPool> {
        let rules = self.reading.moving.rules();
        let count = POOL_CELLS.div_ceil(size.cells()).min(20_000);
        let (name, surfaces): (_, Result<Vec<_>, _>) = match generator {
            Generator::Grids(workload) if rules == Rules::default() => {
                return self
                    .grids(task, workload, size)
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
            task,
            (name, Origin::Generated),
            surfaces?.into_iter().map(corners).collect(),
            self.queries,
        )
    }

    fn on_surfaces(
        &self,
        task: Task,
        source: (&str, Origin),
        questions: Vec<Question>,
        pairs: Option<u32>,
    ) -> anyhow::Result<AnyPool> {
        let pool = SurfacePool::new(task, source, questions, self.draw(pairs), self.seed);
        pool.map(AnyPool::Surfaces).map_err(|error| explained(source.0.escape_debug(), &error))
    }

    fn grids(&self, task: Task, workload: Workload, size: Size) -> Result<Pool, PoolError> {
        let count = POOL_CELLS
            .div_ceil(size.cells() * self.queries.unwrap_or(1) as usize)
            .min(if self.program.is_empty() { 20_000 } else { processes::GENERATED_CASES });
        self.finish(Pool::new(
            task,
            Grids::Generated { workload, size, count },
            self.draw(self.queries),
            self.seed,
        ))
    }

    /// The pools of an `input`, for each task. It is read once, as it may be a pipe.
    fn read(&self, input: InputFile<'_>, name: &str) -> anyhow::Result<Vec<AnyPool>> {
        let routes_only = !self.tasks(true).contains(&Task::Rescue);
        let mut reader = self.reading.open(input, routes_only)?;
        let items: Vec<Item> =
            reader.by_ref().collect::<Result<_, _>>().map_err(|error| input.locate(error))?;
        let has_prisoners = items.iter().any(|item| matches!(item.query(), Query::Rescue { .. }));
        let mut pools = Vec::new();
        for task in self.tasks(has_prisoners) {
            let for_task = |item: &Item| match item {
                Item::Grid(case) if has_prisoners && task != Task::Rescue => {
                    let corners = Query::corner_to_corner(case.grid().size());
                    Case::new(case.grid().clone(), corners).map(Item::Grid)
                }
                _ => Ok(item.clone()),
            };
            let items = items.iter().map(for_task).collect::<Result<_, _>>()?;
            pools.extend(self.of_file(task, (input, name), reader.format(), items)?);
        }
        Ok(pools)
    }

    fn of_file(
        &self,
        task: Task,
        source: (InputFile<'_>, &str),
        format: Option<Format>,
        items: Vec<Item>,
    ) -> anyhow::Result<Vec<AnyPool>> {
        let names_no_ends =
            !(task == Task::Rescue || self.queries.is_some() || self.reading.has_own_ends());
        let pool = |items, pairs| self.of_items(task, source, items, pairs);
        match format {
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
        task: Task,
        (input, name): (InputFile<'_>, &str),
        items: Vec<Item>,
        pairs: Option<u32>,
    ) -> anyhow::Result<AnyPool> {
        if self.reading.has_many_ends() || items.iter().any(|item| matches!(item, Item::Surface(_)))
        {
            let questions = surfaces::questions(items, &self.reading)
                .map_err(|error| anyhow!("{input}: {error}"))?;
            return self.on_surfaces(task, (name, Origin::File), questions, pairs);
        }
        let cases: Vec<_> = items.into_iter().filter_map(Case::of).collect();
        let pool = Pool::new(task, Grids::Own(name, &cases), self.draw(pairs), self.seed);
        self.finish(pool).map(AnyPool::Grids).map_err(|error| explained(input, &error))
    }

    /// The tasks asked for, or else the input's own.
    pub(super) fn tasks(&self, is_rescue: bool) -> Vec<Task> {
        if self.task.is_empty() {
            return vec![if is_rescue && self.queries.is_none() {
                Task::Rescue
            } else {
                Task::Route
            }];
        }
        distinct(self.task.iter().map(|task| match task {
            TaskArg::Route => Task::Route,
            TaskArg::Field => Task::Field,
            TaskArg::Rescue => Task::Rescue,
        }))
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

//! The cases that a contest cycles through.

use std::collections::HashSet;
use std::rc::Rc;

use gridbreak_core::{Case, Cell, Grid, Point, Query, Size};
use gridbreak_workloads::{Workload, connected_routes, fingerprint, near_routes, spread_routes};

use crate::{Ends, Input, Origin, Task};

pub(crate) const MOST_FIELD_CELLS: u64 = 1 << 28;

/// Why some cases cannot be raced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PoolError {
    /// There is nothing to solve.
    #[error("there are no cases")]
    Empty,
    /// This case, counted from 1, starts or ends on a wall.
    #[error("case {0}: the end point {1} is on a wall, so there is no search to time")]
    OnWall(usize, Point),
    /// `rescue` was asked of this case.
    #[error("case {0} has no prisoners, so there is no rescue to time")]
    NoPrisoners(usize),
    /// This case is a rescue, and the task needs a route.
    #[error("case {0} is a rescue, and has no route to time")]
    NoRoute(usize),
    /// End points were to be drawn on this case.
    #[error("case {0} has fewer than two cells that are not walls, so no end points can be drawn")]
    NoEndPoints(usize),
    /// End points were to be drawn on this case, at most this far apart.
    #[error(
        "case {0} has no two open cells within {1} of each other, so no end points can be drawn"
    )]
    NoNearEndPoints(usize, u32),
    /// A pool is for `route`, `field` or `rescue`, and has routes to recover only in the first and last.
    #[error("{0} cannot be raced in this way")]
    Unsuited(Task),
    /// The right answer to every `field` is kept, at four bytes a cell, and these would not fit.
    #[error(
        "the fields would hold over {MOST_FIELD_CELLS} cells in all: use fewer cases or queries"
    )]
    TooManyFields,
    /// No solver could answer this case.
    #[error("case {0}: {1}")]
    Refused(usize, gridbreak_core::Error),
    /// This surface could not be searched.
    #[error("case {0}: {1}")]
    Surface(usize, String),
    /// The workload could not be generated.
    #[error(transparent)]
    Workload(#[from] gridbreak_workloads::WorkloadError),
}

/// A grid, perhaps shared with other queries, and one query on it.
pub(crate) type PoolCase = (Rc<Grid>, Query);

/// Cases for one task. For `field`, the source is the start of each case's route.
#[derive(Clone, Debug)]
pub struct Pool {
    pub(crate) input: Input,
    pub(crate) problems: Rc<[PoolCase]>,
}

/// The grids of a pool.
#[derive(Clone, Copy, Debug)]
pub enum Grids<'a> {
    /// The first of a workload.
    Generated {
        /// The kind of grid.
        workload: Workload,
        /// Their size.
        size: Size,
        /// How many.
        count: usize,
    },
    /// Someone's own cases, under a name.
    Own(&'a str, &'a [Case]),
    /// Someone's own maps of floor and wall, under a name.
    Maps(&'a str, &'a [Case]),
}

/// End points to draw, in place of each case's own.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// Where. On a map, be it [ours](Workload::MAPS) or not, a pair that is drawn anywhere is connected.
    pub ends: Ends,
    /// The pairs on each grid.
    pub pairs: usize,
}

impl Pool {
    /// The cases of some `grids`, with their own ends or with those of a `draw`. The `seed` decides
    /// whatever is random.
    ///
    /// # Errors
    /// If there are no cases, or one has no search to time for this task.
    pub fn new(
        task: Task,
        grids: Grids<'_>,
        draw: Option<Draw>,
        seed: u64,
    ) -> Result<Self, PoolError> {
        Self::thinned(task, grids, draw, seed, |_, routes| routes)
    }

    /// Like [`new`](Self::new), with only those of each grid's drawn routes that `thin` keeps.
    pub(crate) fn thinned(
        task: Task,
        grids: Grids<'_>,
        draw: Option<Draw>,
        seed: u64,
        mut thin: impl FnMut(&Grid, Vec<Query>) -> Vec<Query>,
    ) -> Result<Self, PoolError> {
        let (name, origin, cases): (_, _, Vec<Case>) = match grids {
            Grids::Own(name, cases) | Grids::Maps(name, cases) => {
                (name, Origin::File, cases.to_vec())
            }
            Grids::Generated { workload, size, count } if task == Task::Rescue => (
                workload.name(),
                Origin::Generated,
                workload.rescues(size, seed)?.take(count).collect(),
            ),
            Grids::Generated { workload, size, count } => (
                workload.name(),
                Origin::Generated,
                workload.routes(size, seed).take(count).collect(),
            ),
        };
        let is_map = match grids {
            Grids::Generated { workload, .. } => Workload::MAPS.contains(&workload),
            Grids::Maps(..) => true,
            Grids::Own(..) => false,
        };
        let mut problems = Vec::new();
        for (index, case) in cases.into_iter().enumerate() {
            let (grid, seed) = (Rc::new(case.grid().clone()), seed.wrapping_add(index as u64));
            let queries = match draw {
                Some(draw) => thin(&grid, draw.on(&grid, is_map, seed, index + 1)?),
                None => vec![case.query()],
            };
            problems.extend(queries.into_iter().map(|query| (Rc::clone(&grid), query)));
        }
        let mut pool = Self::of_problems(task, name, problems.into())?;
        pool.input.seed = (origin == Origin::Generated || draw.is_some()).then_some(seed);
        (pool.input.origin, pool.input.ends) = (Some(origin), draw.map(|draw| draw.ends));
        Ok(pool)
    }

    /// Times the recovery of doors and routes as well.
    ///
    /// # Errors
    /// If the task is `field`, which has none.
    pub fn with_recovery(mut self) -> Result<Self, PoolError> {
        if self.input.task == Task::Field {
            return Err(PoolError::Unsuited(Task::Field));
        }
        self.input.recovery = true;
        Ok(self)
    }

    /// How a record describes it.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// The grid and the query at `index`.
    pub fn case(&self, index: usize) -> Option<(&Grid, Query)> {
        self.problems.get(index).map(|(grid, query)| (&**grid, *query))
    }

    /// Each grid with its query.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = (&Grid, Query)> {
        self.problems.iter().map(|(grid, query)| (&**grid, *query))
    }

    /// About a sixteenth of the cases, evenly spread, and at most sixteen.
    pub(crate) fn sample(&self) -> Self {
        let step = self.problems.len().div_ceil((self.problems.len() / 16).clamp(1, 16));
        let problems: Rc<[_]> = self.problems.iter().step_by(step).cloned().collect();
        let cells = problems.iter().map(|(grid, _)| grid.size().cells() as u64).sum();
        Self {
            input: Input { cases: problems.len() as u64, cells, ..self.input.clone() },
            problems,
        }
    }

    pub(crate) fn of_problems(
        task: Task,
        name: &str,
        problems: Rc<[PoolCase]>,
    ) -> Result<Self, PoolError> {
        for (number, (grid, query)) in (1..).zip(&*problems) {
            let ends = query.ends();
            let searched = match (task, query) {
                (Task::Route, Query::Route { .. }) | (Task::Rescue, Query::Rescue { .. }) => {
                    &ends[..]
                }
                (Task::Field, Query::Route { .. }) | (Task::Route, Query::Exit { .. }) => {
                    &ends[..1]
                }
                (Task::Route | Task::Field, _) => return Err(PoolError::NoRoute(number)),
                (Task::Rescue, _) => return Err(PoolError::NoPrisoners(number)),
                _ => return Err(PoolError::Unsuited(task)),
            };
            if task == Task::Rescue && grid.has_costs() {
                return Err(PoolError::Refused(number, gridbreak_core::Error::RescueWithCosts));
            }
            if let Some(&end) = searched.iter().find(|&&end| grid.get(end) == Some(Cell::Wall)) {
                return Err(PoolError::OnWall(number, end));
            }
        }
        let size = problems.first().ok_or(PoolError::Empty)?.0.size();
        let cells = problems.iter().map(|(grid, _)| grid.size().cells() as u64).sum();
        if task == Task::Field && cells > MOST_FIELD_CELLS {
            return Err(PoolError::TooManyFields);
        }
        let distinct: HashSet<_> = grids(&problems).collect();
        let input = Input {
            task,
            recovery: false,
            workload: name.into(),
            size: if problems.iter().all(|(grid, _)| grid.size() == size) {
                size.to_string().into()
            } else {
                "mixed".into()
            },
            batch: None,
            bytes: None,
            cases: problems.len() as u64,
            cells,
            no_way: 0,
            seed: None,
            fingerprint: format!(
                "{:016x}",
                fingerprint(problems.iter().map(|(grid, query)| (&**grid, *query)))
            ),
            origin: Some(Origin::File),
            ends: None,
            situation: None,
            rules: None,
            distinct_cells: Some(distinct.iter().map(|grid| grid.size().cells() as u64).sum()),
        };
        Ok(Self { input, problems })
    }
}

impl Draw {
    /// Its routes on the `grid` of the case with this `number`.
    pub(crate) fn on(
        self,
        grid: &Grid,
        is_map: bool,
        seed: u64,
        number: usize,
    ) -> Result<Vec<Query>, PoolError> {
        let routes: Vec<_> = match self.ends {
            Ends::Anywhere if is_map => connected_routes(grid, seed).take(self.pairs).collect(),
            Ends::Anywhere => spread_routes(grid, seed).take(self.pairs).collect(),
            Ends::Near(reach) => near_routes(grid, reach as usize, seed).take(self.pairs).collect(),
        };
        match self.ends {
            _ if routes.len() == self.pairs => Ok(routes),
            Ends::Anywhere => Err(PoolError::NoEndPoints(number)),
            Ends::Near(reach) => Err(PoolError::NoNearEndPoints(number, reach)),
        }
    }
}

/// Each grid once, however many queries share it.
pub(crate) fn grids(problems: &[PoolCase]) -> impl Iterator<Item = &Grid> {
    problems.chunk_by(|a, b| Rc::ptr_eq(&a.0, &b.0)).map(|queries| &*queries[0].0)
}

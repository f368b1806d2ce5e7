//! The cases that a contest cycles through.

use std::collections::HashSet;
use std::rc::Rc;

use gridbreak_core::{Case, Cell, Grid, Point, Query, Size};
use gridbreak_workloads::{Workload, connected_routes, fingerprint, near_routes, spread_routes};

use crate::{Ends, Input, Origin, Task};

const MOST_FIELD_CELLS: u64 = 1 << 28;

/// Why some cases cannot be raced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    /// The workload could not be generated.
    #[error(transparent)]
    Workload(#[from] gridbreak_workloads::Error),
}

/// A grid, perhaps shared with other queries, and one query on it.
pub(crate) type Problem = (Rc<Grid>, Query);

/// Cases for one task. For `field`, the source is the start of each case's route.
#[derive(Clone, Debug)]
pub struct Pool {
    pub(crate) input: Input,
    pub(crate) problems: Rc<[Problem]>,
}

impl Pool {
    /// The first `cases` of a workload.
    ///
    /// # Errors
    /// If there are none, or the grid has no room for prisoners.
    pub fn generated(
        task: Task,
        workload: Workload,
        size: Size,
        seed: u64,
        cases: usize,
    ) -> Result<Self, PoolError> {
        let cases: Vec<_> = match task {
            Task::Rescue => workload.rescues(size, seed)?.take(cases).collect(),
            _ => workload.routes(size, seed).take(cases).collect(),
        };
        let mut pool = Self::of_cases(task, workload.name(), &cases)?;
        (pool.input.seed, pool.input.origin) = (Some(seed), Some(Origin::Generated));
        Ok(pool)
    }

    /// Someone's own cases, under `name`.
    ///
    /// # Errors
    /// If there are none, or a case has no search to time for this task.
    pub fn of_cases(task: Task, name: &str, cases: &[Case]) -> Result<Self, PoolError> {
        Self::new(
            task,
            name,
            None,
            cases.iter().map(|case| (Rc::new(case.grid().clone()), case.query())).collect(),
        )
    }

    /// `queries` seeded pairs of end points on the grid of each case.
    ///
    /// # Errors
    /// If there are none, a grid has no two cells to draw, or the task is `rescue`.
    pub fn of_queries(
        task: Task,
        name: &str,
        cases: &[Case],
        queries: usize,
        seed: u64,
    ) -> Result<Self, PoolError> {
        Self::of_drawn_ends(task, name, cases, Ends::Anywhere, queries, seed)
    }

    /// Like [`of_queries`](Self::of_queries), with the end points drawn as `ends` says.
    ///
    /// # Errors
    /// If there are none, a grid has no two cells to draw, or the task is `rescue`.
    pub fn of_drawn_ends(
        task: Task,
        name: &str,
        cases: &[Case],
        ends: Ends,
        queries: usize,
        seed: u64,
    ) -> Result<Self, PoolError> {
        let draw = |grid: &Grid, seed| match ends {
            Ends::Anywhere => spread_routes(grid, seed).take(queries).collect(),
            Ends::Near(reach) => near_routes(grid, reach as usize, seed).take(queries).collect(),
        };
        Self::drawn(task, name, cases, (ends, queries), seed, draw)
    }

    /// A pool of the routes that `draw` gives for each grid and its seed, which must be `queries`.
    pub(crate) fn drawn(
        task: Task,
        name: &str,
        cases: &[Case],
        (ends, queries): (Ends, usize),
        seed: u64,
        mut draw: impl FnMut(&Grid, u64) -> Vec<Query>,
    ) -> Result<Self, PoolError> {
        let mut problems = Vec::new();
        for (index, case) in cases.iter().enumerate() {
            let (grid, seed) = (Rc::new(case.grid().clone()), seed.wrapping_add(index as u64));
            let drawn = draw(&grid, seed);
            if drawn.len() < queries {
                return Err(match ends {
                    Ends::Anywhere => PoolError::NoEndPoints(index + 1),
                    Ends::Near(reach) => PoolError::NoNearEndPoints(index + 1, reach),
                });
            }
            problems.extend(drawn.into_iter().map(|query| (Rc::clone(&grid), query)));
        }
        let mut pool = Self::new(task, name, Some(seed), problems.into())?;
        pool.input.ends = Some(ends);
        Ok(pool)
    }

    /// The first `grids` of a workload, with `queries` pairs of end points drawn on each. On one
    /// of the [maps](Workload::MAPS), a pair that is drawn anywhere has a way.
    ///
    /// # Errors
    /// As [`of_drawn_ends`](Self::of_drawn_ends).
    pub fn generated_with_ends(
        task: Task,
        workload: Workload,
        size: Size,
        seed: u64,
        grids: usize,
        (ends, queries): (Ends, usize),
    ) -> Result<Self, PoolError> {
        let cases: Vec<_> = workload.routes(size, seed).take(grids).collect();
        let mut pool = if ends == Ends::Anywhere && Workload::MAPS.contains(&workload) {
            let draw = |grid: &Grid, seed| connected_routes(grid, seed).take(queries).collect();
            Self::drawn(task, workload.name(), &cases, (ends, queries), seed, draw)?
        } else {
            Self::of_drawn_ends(task, workload.name(), &cases, ends, queries, seed)?
        };
        pool.input.origin = Some(Origin::Generated);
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

    pub(crate) fn new(
        task: Task,
        name: &str,
        seed: Option<u64>,
        problems: Rc<[Problem]>,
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
            workload: name.to_owned(),
            size: if problems.iter().all(|(grid, _)| grid.size() == size) {
                size.to_string()
            } else {
                "mixed".into()
            },
            batch: None,
            bytes: None,
            cases: problems.len() as u64,
            cells,
            no_way: 0,
            seed,
            fingerprint: format!(
                "{:016x}",
                fingerprint(problems.iter().map(|(grid, query)| (&**grid, *query)))
            ),
            origin: Some(Origin::File),
            ends: None,
            situation: None,
            distinct_cells: Some(distinct.iter().map(|grid| grid.size().cells() as u64).sum()),
        };
        Ok(Self { input, problems })
    }
}

/// Each grid once, however many queries share it.
pub(crate) fn grids(problems: &[Problem]) -> impl Iterator<Item = &Grid> {
    problems.chunk_by(|a, b| Rc::ptr_eq(&a.0, &b.0)).map(|queries| &*queries[0].0)
}

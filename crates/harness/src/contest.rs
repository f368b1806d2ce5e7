//! Several solvers, ready to be timed on the same input.

use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gridbreak_core::{Distances, Plan, Solver, Source, Work, raw};

use crate::pool::Problem;
use crate::trial::{Checked, Clock, Trial};
use crate::{Answer, Disagreement, Input, Pool, Role, Task, Textbook};

/// A solver that can be entered in contests, each of which makes its own.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    role: Role,
    make: Rc<dyn Fn() -> Box<dyn Solver>>,
}

impl Entrant {
    /// A variant called `name`.
    pub fn new(name: &str, make: impl Fn() -> Box<dyn Solver> + 'static) -> Self {
        Self { name: name.to_owned(), role: Role::Variant, make: Rc::new(make) }
    }

    /// The control, [`Textbook`].
    pub fn control() -> Self {
        Self { role: Role::Control, ..Self::new("textbook", || Box::new(Textbook)) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is a variant or the control.
    pub fn role(&self) -> Role {
        self.role
    }

    /// A new solver.
    pub fn solver(&self) -> Box<dyn Solver> {
        (self.make)()
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("role", &self.role)
            .finish_non_exhaustive()
    }
}

pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) trial: Box<dyn Trial>,
    pub(crate) count_work: Box<dyn Fn() -> Option<Work>>,
}

/// Several solvers and one input, with the right answers at hand.
pub struct Contest {
    pub(crate) input: Input,
    pub(crate) entries: Vec<Entry>,
}

impl Contest {
    /// `entrants` and the control on `pool`. The control also supplies the right answers.
    pub fn new(pool: &Pool, entrants: &[Entrant]) -> Self {
        Self::without_control(pool, &[entrants, &[Entrant::control()]].concat())
    }

    /// Like [`new`](Self::new), but the control only supplies the answers and is not timed.
    pub fn without_control(pool: &Pool, entrants: &[Entrant]) -> Self {
        let mut contest = Self::empty(pool.input.clone());
        // A solver that fails on points inside the grid has given a wrong answer.
        if pool.input.task == Task::Field {
            contest.enter_solvers(
                pool,
                entrants,
                |solver, (grid, query), distances: &mut Distances| {
                    if solver
                        .field(grid, &[Source::free(raw::ends(*query)[0])], None, distances)
                        .is_err()
                    {
                        *distances = Distances::new();
                    }
                },
            );
        } else if pool.input.recovery {
            let plans = contest.enter_solvers(
                pool,
                entrants,
                |solver, (grid, query), plan: &mut Option<Plan>| {
                    *plan = query.plan(solver, grid).ok().flatten();
                },
            );
            contest.input.no_way = count_none(&plans);
        } else {
            let costs = contest.enter_solvers(
                pool,
                entrants,
                |solver, (grid, query), cost: &mut Option<u32>| {
                    *cost = query.solve(solver, grid).unwrap_or(Some(u32::MAX));
                },
            );
            contest.input.no_way = count_none(&costs);
        }
        contest
    }

    /// A contest with nobody in it, for timing something other than a [`Solver`].
    pub fn empty(input: Input) -> Self {
        Self { input, entries: Vec::new() }
    }

    /// Enters any code that answers the problem with a given index.
    ///
    /// # Panics
    /// If no answer is `expected`.
    pub fn enter<A: Answer>(
        &mut self,
        name: &str,
        role: Role,
        expected: Rc<[A]>,
        solve: impl FnMut(usize, &mut A) + 'static,
    ) {
        let cells = self.input.cells / expected.len() as u64;
        let trial = Box::new(Checked::new(expected, cells.max(1), solve));
        self.entries.push(Entry {
            name: name.to_owned(),
            role,
            trial,
            count_work: Box::new(|| None),
        });
    }

    /// Times the next `count` problems of the entry called `name`, on their own, for a tool that
    /// keeps its own statistics.
    ///
    /// # Errors
    /// If an answer is wrong.
    ///
    /// # Panics
    /// If there is no such entry.
    pub fn time_alone(&mut self, name: &str, count: u64) -> Result<Duration, Disagreement> {
        let entry = self
            .entries
            .iter()
            .position(|entry| entry.name == name)
            .expect("the entry is in the contest");
        let start = Instant::now();
        self.time(entry, count, &|| start.elapsed())
    }

    pub(crate) fn time(
        &mut self,
        entry: usize,
        count: u64,
        clock: Clock<'_>,
    ) -> Result<Duration, Disagreement> {
        let Entry { name, trial, .. } = &mut self.entries[entry];
        trial.time(count, clock).map_err(|(index, difference)| Disagreement {
            solver: name.clone(),
            input: self.input.id(),
            case: index + 1,
            difference,
        })
    }

    /// Enters each of `entrants`, and returns the right answers.
    fn enter_solvers<A: Answer>(
        &mut self,
        pool: &Pool,
        entrants: &[Entrant],
        ask: impl Fn(&mut dyn Solver, &Problem, &mut A) + Copy + 'static,
    ) -> Rc<[A]> {
        let answer = |problem| {
            let mut answer = A::default();
            ask(&mut Textbook, problem, &mut answer);
            answer
        };
        let expected: Rc<[A]> = pool.problems.iter().map(answer).collect();
        for entrant in entrants {
            let (mut solver, problems) = (entrant.solver(), Rc::clone(&pool.problems));
            self.enter(&entrant.name, entrant.role, Rc::clone(&expected), move |index, answer| {
                ask(&mut *solver, &problems[index], answer)
            });

            let (entrant, problems) = (entrant.clone(), Rc::clone(&pool.problems));
            if let Some(entry) = self.entries.last_mut() {
                entry.count_work = Box::new(move || {
                    let mut answer = A::default();
                    entrant.solver().count_work(&mut |twin| {
                        problems.iter().for_each(|problem| ask(twin, problem, &mut answer))
                    })
                });
            }
        }
        expected
    }
}

fn count_none<T>(answers: &[Option<T>]) -> u64 {
    answers.iter().filter(|answer| answer.is_none()).count() as u64
}

impl fmt::Debug for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.entries.iter().map(|entry| &entry.name).collect();
        f.debug_struct("Contest").field("input", &self.input).field("entries", &names).finish()
    }
}

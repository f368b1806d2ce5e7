//! Several solvers, ready to be timed on the same input.

use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use gridbreak_core::{Distances, Plan, Solver, Source, raw};

use crate::entry::Entry;
use crate::pool::Problem;
use crate::trial::{Checked, Clock};
use crate::{Answer, Disagreement, Entrant, Input, Pool, Role, Task, Textbook};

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
        self.entries.push(Entry::of_code(
            name,
            role,
            Checked::new(expected, self.input.cells, solve),
        ));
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
        self.entries.extend(
            entrants
                .iter()
                .map(|entrant| Entry::of_solver(entrant, pool, Rc::clone(&expected), ask)),
        );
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

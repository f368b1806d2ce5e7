//! Several solvers, ready to be timed on the same input.

use std::fmt;
use std::rc::Rc;
use std::time::Duration;

use gridbreak_core::{Distances, Grid, Job, Plan, Query, Solver, Wanted};

use crate::pools::pool::PoolCase;
use crate::timing::effort::Effort;
use crate::timing::entry::Entry;
use crate::timing::own_time::OwnTime;
use crate::timing::trial::{Checked, Clock, expecting, one_by_one, span};
use crate::{Disagreement, Entrant, Input, Pool, Role, Task, TimedAnswer};

/// Several solvers and one input, with the right answers at hand.
pub struct Contest {
    pub(crate) input: Input,
    pub(crate) entries: Vec<Entry>,
    /// The cases, if they come from a pool.
    pub(crate) problems: Rc<[PoolCase]>,
}

impl Contest {
    /// `entrants` and the control on `pool`. The control also supplies the right answers. An
    /// entrant that does not [take](Entrant::takes) the pool's costs is left out.
    pub fn new(pool: &Pool, entrants: &[Entrant]) -> Self {
        Self::without_control(pool, &[entrants, &[Entrant::control_for(pool)]].concat())
    }

    /// Like [`new`](Self::new), but the control only supplies the answers and is not timed.
    pub fn without_control(pool: &Pool, entrants: &[Entrant]) -> Self {
        Self::with_referee(pool, entrants, &mut *Entrant::control_for(pool).solver())
    }

    /// `entrants` alone, held to the answers of a `referee`, for a pool on which the control would
    /// take too long.
    pub fn with_referee(pool: &Pool, entrants: &[Entrant], referee: &mut dyn Solver) -> Self {
        let mut contest =
            Self { problems: Rc::clone(&pool.problems), ..Self::empty(pool.input.clone()) };
        // A solver that fails on points inside the grid has given a wrong answer.
        if pool.input.task == Task::Field {
            contest.enter_solvers(
                pool,
                entrants,
                referee,
                |solver, problems, fields: &mut [Distances]| {
                    if let Err(refusal) =
                        with_jobs(problems, |jobs| solver.solve_many(jobs, Wanted::Fields(fields)))
                    {
                        fields[refusal.index] = Distances::new();
                    }
                },
            );
        } else if pool.input.recovery {
            let plans = contest.enter_solvers(
                pool,
                entrants,
                referee,
                |solver, problems, plans: &mut [Option<Plan>]| {
                    for ((grid, query), plan) in problems.iter().zip(plans) {
                        *plan = query.plan(solver, grid).ok().flatten();
                    }
                },
            );
            contest.input.no_way = count_none(&plans);
        } else {
            let costs = contest.enter_solvers(
                pool,
                entrants,
                referee,
                |solver, problems, costs: &mut [Option<u32>]| {
                    if let Err(refusal) =
                        with_jobs(problems, |jobs| solver.solve_many(jobs, Wanted::Costs(costs)))
                    {
                        costs[refusal.index] = Some(u32::MAX);
                    }
                },
            );
            contest.input.no_way = count_none(&costs);
        }
        contest
    }

    /// A contest with nobody in it, for timing something other than a [`Solver`].
    pub fn empty(input: Input) -> Self {
        Self { input, entries: Vec::new(), problems: Rc::default() }
    }

    /// What its entries are given.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Enters any code that answers the problem with a given index.
    ///
    /// # Panics
    /// If no answer is `expected`.
    pub fn enter<A: TimedAnswer>(
        &mut self,
        name: &str,
        role: Role,
        expected: Rc<[A]>,
        solve: impl FnMut(usize, &mut A) + 'static,
    ) {
        let (problems, span) = (expected.len(), span::<A>(expected.len(), self.input.cells));
        let trial = Checked::new(problems, span, expecting(expected), one_by_one(solve));
        self.entries.push(Entry::of_code(name, role, Box::new(trial)));
    }

    /// Enters someone else's library on `pool`, to be renewed and warmed just as a variant is.
    ///
    /// `make` returns a search that leaves its result in the library's own form. Once the clock
    /// has stopped, `read` turns that into an answer to hold against the `expected` one.
    pub fn enter_library<R, A, S>(
        &mut self,
        name: &str,
        pool: &Pool,
        expected: Rc<[A]>,
        make: impl Fn() -> S + 'static,
        read: impl Fn(&Grid, Query, &R) -> A + 'static,
    ) where
        R: Default + 'static,
        A: TimedAnswer,
        S: FnMut(&Grid, Query, &mut R) + 'static,
    {
        let (problems, judge) = (Rc::clone(&pool.problems), expecting(expected));
        let judge = Rc::new(move |index: usize, result: &R| {
            judge(index, &read(&problems[index].0, problems[index].1, result))
        });
        // A library's result holds a path or a field, so it is timed in the spans of a plan.
        let span = span::<Option<Plan>>(pool.problems.len(), pool.input.cells);
        let make = move || {
            let mut search = make();
            move |problems: &[PoolCase], results: &mut [R]| {
                problems
                    .iter()
                    .zip(results)
                    .for_each(|((grid, query), result)| search(grid, *query, result));
            }
        };
        self.entries.push(Entry::on_pool(name, Role::Library, pool, span, judge, make));
    }

    /// Lets the entry called `name` take this many `rounds`, and at least one, for a pass over the
    /// pool. Each of its samples is then the next part of the pool.
    ///
    /// This is for an entry so slow that it would leave time for few rounds. It is fair only if
    /// every part takes that entry about as long.
    ///
    /// # Panics
    /// If there is no such entry.
    pub fn spread_pass(&mut self, name: &str, rounds: usize) {
        let entry = self.position(name);
        self.entries[entry].rounds_a_pass = rounds.max(1) as u64;
    }

    /// Notes that the last entry took so many nanoseconds to prepare its input, outside the clock.
    pub fn note_preparing(&mut self, time_ns: f64) {
        if let Some(entry) = self.entries.last_mut() {
            entry.preparing_ns = Some(time_ns);
        }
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
        let entry = self.position(name);
        let clock = OwnTime::start();
        self.time(entry, count, &|| clock.now())
    }

    fn position(&self, name: &str) -> usize {
        let entry = self.entries.iter().position(|entry| entry.name == name);
        entry.expect("the entry is in the contest")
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
    fn enter_solvers<A: TimedAnswer>(
        &mut self,
        pool: &Pool,
        entrants: &[Entrant],
        referee: &mut dyn Solver,
        ask: impl Fn(&mut dyn Solver, &[PoolCase], &mut [A]) + Copy + 'static,
    ) -> Rc<[A]> {
        let mut expected: Vec<_> = pool.cases().map(|_| A::default()).collect();
        ask(referee, &pool.problems, &mut expected);
        let expected: Rc<[A]> = expected.into();
        let span = span::<A>(expected.len(), pool.input.cells);
        for entrant in entrants.iter().filter(|entrant| entrant.takes(pool)) {
            let (timed, counted, cases) = (entrant.clone(), entrant.clone(), pool.clone());
            let make = move || {
                let mut solver = timed.solver();
                move |problems: &[PoolCase], answers: &mut [A]| ask(&mut *solver, problems, answers)
            };
            let judge = expecting(Rc::clone(&expected));
            let mut entry = Entry::on_pool(entrant.name(), entrant.role(), pool, span, judge, make);
            let effort = move || {
                let mut answers: Vec<_> = (0..span).map(|_| A::default()).collect();
                let ask = &mut |solver: &mut dyn Solver, problems: &[PoolCase]| {
                    problems
                        .chunks(span)
                        .for_each(|run| ask(solver, run, &mut answers[..run.len()]));
                };
                Effort::of(&*counted.solver(), &cases, ask).unwrap_or_default()
            };
            // A control's count would take longer than all the others, and would never change.
            if entrant.role() != Role::Control {
                entry.effort = Box::new(effort);
            }
            self.entries.push(entry);
        }
        expected
    }
}

/// Every solver gets a run of problems as one batch. A single one needs no list, whose making would be timed.
#[inline]
fn with_jobs<T>(problems: &[PoolCase], solve: impl FnOnce(&[Job<'_>]) -> T) -> T {
    match problems {
        [(grid, query)] => solve(&[Job { grid, query: *query }]),
        _ => {
            solve(&Vec::from_iter(problems.iter().map(|(grid, query)| Job { grid, query: *query })))
        }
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

//! The questions that every report asks of a record.
//!
//! A [`ContestRows`] is the rows of one input, a [`Group`] is contests that are averaged together, and
//! the [`Lead`] of either is the variants that did not lose.

mod contest;
mod lead;

use gridbreak_harness::{Benchmark, Input, Record, Role, Row, Task, geometric_mean};

use crate::prose;
use crate::text::{distinct, duration, figure, percent};
pub(crate) use contest::ContestRows;
pub(crate) use lead::{Gap, Lead};

/// Contests that are averaged together.
#[derive(Clone)]
pub(crate) struct Group<'a>(pub(crate) Vec<ContestRows<'a>>);

impl<'a> Group<'a> {
    pub(crate) fn whole(record: &'a Record) -> Self {
        Self(record.contests().map(ContestRows).collect())
    }

    pub(crate) fn union<'b>(groups: impl IntoIterator<Item = &'b Self>) -> Self
    where
        'a: 'b,
    {
        Self(groups.into_iter().flat_map(|group| &group.0).copied().collect())
    }

    pub(crate) fn filter(&self, keep: impl Fn(ContestRows<'a>) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|&contest| keep(contest)).collect())
    }

    /// A group for each value of `key`, in the record's order. None is empty.
    pub(crate) fn split<K: PartialEq>(&self, key: impl Fn(ContestRows<'a>) -> K) -> Vec<Self> {
        distinct(self.0.iter().copied().map(&key))
            .iter()
            .map(|value| self.filter(|contest| key(contest) == *value))
            .collect()
    }

    /// A group for each task, situation and generated size. A user's files of any size go together.
    pub(crate) fn by_task_and_size(&self) -> Vec<Self> {
        self.split(|contest| {
            let input = contest.input();
            let is_generated = contest.workload().is_some() || input.task == Task::Batch;
            (input.task_name(), input.ends_name(), is_generated.then_some(&input.size))
        })
    }

    /// The groups that a verdict rests on: the standard suite, unless the user chose the inputs.
    pub(crate) fn main(record: &'a Record) -> Vec<Self> {
        let whole = Self::whole(record);
        let standard = whole.filter(|contest| {
            contest.is_standard()
                && contest.input().ends_name().is_none()
                && !contest.input().recovery
        });
        let is_users_choice =
            standard.0.is_empty() || record.benchmark.known() == Some(Benchmark::Race);
        (if is_users_choice { whole } else { standard }).by_task_and_size()
    }

    /// The routes that the libraries raced too: a group for each situation, without the route
    /// and with it.
    pub(crate) fn situations(record: &'a Record) -> Vec<Self> {
        let has_own_pools = record.rows.iter().any(|row| row.input.situation.is_some());
        let raced = Self::whole(record).filter(|contest| {
            contest.input().task == Task::Route
                && contest.library().is_some()
                && contest.situation().is_some()
                && contest.input().situation.is_some() == has_own_pools
        });
        let by_ends = raced.split(ContestRows::situation);
        by_ends.iter().flat_map(Self::by_task_and_size).collect()
    }

    /// The first contest's input, which speaks for whatever the group was split by.
    pub(crate) fn input(&self) -> &'a Input {
        self.0[0].input()
    }

    /// The task and the situation, and the size if there is only one.
    pub(crate) fn title(&self) -> String {
        let task = task_and_ends(self.input());
        match distinct(self.0.iter().map(|contest| contest.input().size.known()))[..] {
            [Some(size)] => format!("{task} at {size}"),
            _ => task,
        }
    }

    /// Its title for a page, such as "routes at 100x100".
    pub(crate) fn in_words(&self) -> String {
        match distinct(self.0.iter().map(|contest| contest.input().size.known()))[..] {
            [Some(size)] => format!("{} at {size}", prose::task(self.input())),
            _ => prose::task(self.input()),
        }
    }

    fn rows(&self) -> impl Iterator<Item = &'a Row> {
        self.0.iter().flat_map(|contest| contest.0)
    }

    pub(crate) fn solvers(&self) -> Vec<&'a str> {
        distinct(self.rows().map(|row| row.solver.as_str()))
    }

    pub(crate) fn solvers_in(&self, role: Role) -> Vec<&'a str> {
        distinct(self.rows().filter(|row| row.role == role).map(|row| row.solver.as_str()))
    }

    /// The geometric mean of `value` over `solver`'s rows, if it has one in every contest.
    pub(crate) fn mean(
        &self,
        solver: &str,
        value: impl Fn(ContestRows<'a>, &'a Row) -> Option<f64>,
    ) -> Option<f64> {
        let values: Option<Vec<_>> =
            self.0.iter().map(|&contest| value(contest, contest.row(solver)?)).collect();
        values.filter(|values| !values.is_empty()).map(geometric_mean)
    }

    /// The time per case of `solver`.
    pub(crate) fn time_ns(&self, solver: &str) -> Option<f64> {
        self.mean(solver, |contest, row| Some(contest.time_ns(row)))
    }

    /// How many times as fast `solver` is as `other`.
    pub(crate) fn speed(&self, solver: &str, other: &str) -> Option<f64> {
        Some(self.time_ns(other)? / self.time_ns(solver)?)
    }

    /// How many times as fast `solver` is as the fastest library call of each contest.
    pub(crate) fn speed_against_library(&self, solver: &str) -> Option<f64> {
        Some(self.library_ns()? / self.time_ns(solver)?)
    }

    /// The time per case of the fastest library call of each contest.
    pub(crate) fn library_ns(&self) -> Option<f64> {
        let times: Option<Vec<_>> =
            self.0.iter().map(|contest| Some(contest.library()?.median_ns)).collect();
        times.map(geometric_mean)
    }

    /// How `solver` spends its time, in units that mean the same for every variant.
    pub(crate) fn coverage(&self, solver: &str) -> Option<String> {
        let passes = self.mean(solver, |_, row| Some(row.coverage?.passes))?;
        Some(format!(
            "{solver} covers {} of the grid {}, at {} per cell",
            percent(self.mean(solver, |_, row| Some(row.coverage?.share))?),
            if passes < 1.05 { "once".into() } else { format!("{} times over", figure(passes)) },
            duration(self.mean(solver, ContestRows::nanoseconds_a_visited_cell)?)
        ))
    }

    /// Every solver but the libraries.
    pub(crate) fn own_solvers(&self) -> Vec<&'a str> {
        distinct(self.rows().filter(|row| row.role != Role::Library).map(|row| row.solver.as_str()))
    }
}

/// `route`, or `route+recovery anywhere`.
pub(crate) fn task_and_ends(input: &Input) -> String {
    input.task_name() + &input.ends_name().map(|ends| format!(" {ends}")).unwrap_or_default()
}

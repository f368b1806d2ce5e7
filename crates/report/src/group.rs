//! The questions that every report asks of a record's rows.

use gridbreak_harness::{Input, Ratio, Record, Role, Row, Standing, geometric_mean, rank};
use gridbreak_workloads::Workload;

use crate::text::distinct;

/// The size at which headline figures are taken.
pub(crate) const STANDARD_SIZE: &str = "100x100";

/// The rows of one input.
#[derive(Clone, Copy)]
pub(crate) struct Contest<'a>(pub(crate) &'a [Row]);

impl<'a> Contest<'a> {
    pub(crate) fn input(self) -> &'a Input {
        &self.0[0].input
    }

    /// The workload, with its T if it is a batch.
    pub(crate) fn name(self) -> String {
        let Input { workload, batch, .. } = self.input();
        batch.map_or_else(|| workload.clone(), |cases| format!("{workload}, T = {cases}"))
    }

    /// The standard workload that it was generated from, if any.
    pub(crate) fn workload(self) -> Option<Workload> {
        self.input().seed.and(self.input().workload.parse().ok())
    }

    pub(crate) fn row(self, solver: &str) -> Option<&'a Row> {
        self.0.iter().find(|row| row.solver == solver)
    }

    pub(crate) fn control(self) -> Option<&'a Row> {
        self.0.iter().find(|row| row.role == Role::Control)
    }

    /// The variants, fastest first. There is at least one.
    pub(crate) fn order(self) -> Vec<&'a Row> {
        let mut variants: Vec<_> = self.0.iter().filter(|row| row.role == Role::Variant).collect();
        variants.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
        variants
    }

    /// The outright winner, or all who share first place.
    pub(crate) fn leaders(self) -> Vec<&'a Row> {
        self.order().into_iter().filter(|row| row.standing != Some(Standing::Loses)).collect()
    }

    pub(crate) fn nanoseconds_a_cell(self, row: &Row) -> f64 {
        row.median_ns * self.input().cases as f64 / self.input().cells as f64
    }
}

/// Contests that are averaged together.
#[derive(Clone)]
pub(crate) struct Group<'a>(pub(crate) Vec<Contest<'a>>);

impl<'a> Group<'a> {
    pub(crate) fn whole(record: &'a Record) -> Self {
        Self(record.contests().map(Contest).collect())
    }

    pub(crate) fn union<'b>(groups: impl IntoIterator<Item = &'b Self>) -> Self
    where
        'a: 'b,
    {
        Self(groups.into_iter().flat_map(|group| &group.0).copied().collect())
    }

    pub(crate) fn filter(&self, keep: impl Fn(Contest<'a>) -> bool) -> Self {
        Self(self.0.iter().copied().filter(|&contest| keep(contest)).collect())
    }

    /// A group for each value of `key`, in the record's order. None is empty.
    pub(crate) fn split<K: PartialEq>(&self, key: impl Fn(Contest<'a>) -> K) -> Vec<Self> {
        distinct(self.0.iter().copied().map(&key))
            .iter()
            .map(|value| self.filter(|contest| key(contest) == *value))
            .collect()
    }

    /// A group for each task and generated size. A user's files of any size go together.
    pub(crate) fn by_task_and_size(&self) -> Vec<Self> {
        self.split(|contest| {
            (contest.input().task_name(), contest.workload().map(|_| &contest.input().size))
        })
    }

    /// The groups that a verdict rests on: the standard suite, if the record has any of it.
    pub(crate) fn main(record: &'a Record) -> Vec<Self> {
        let whole = Self::whole(record);
        let standard = whole.filter(|contest| {
            contest.workload().is_some()
                && contest.input().size == STANDARD_SIZE
                && !contest.input().recovery
        });
        if standard.0.is_empty() { whole } else { standard }.by_task_and_size()
    }

    /// The first contest's input, which speaks for whatever the group was split by.
    pub(crate) fn input(&self) -> &'a Input {
        self.0[0].input()
    }

    /// The task, and the size if there is only one.
    pub(crate) fn title(&self) -> String {
        match distinct(self.0.iter().map(|contest| &contest.input().size))[..] {
            [size] if size != "mixed" => format!("{} at {size}", self.input().task_name()),
            _ => self.input().task_name(),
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
        value: impl Fn(Contest<'a>, &'a Row) -> Option<f64>,
    ) -> Option<f64> {
        let values: Option<Vec<_>> =
            self.0.iter().map(|&contest| value(contest, contest.row(solver)?)).collect();
        values.filter(|values| !values.is_empty()).map(geometric_mean)
    }

    /// How many times as fast `solver` is as `other`, each contest compared round by round.
    pub(crate) fn speed(&self, solver: &str, other: &str) -> Option<f64> {
        self.mean(solver, |contest, row| {
            Some(Ratio::of(&contest.row(other)?.samples_ns, &row.samples_ns).median)
        })
    }

    /// The fastest of the outside libraries.
    pub(crate) fn best_library(&self) -> Option<&'a str> {
        let time =
            |library: &&str| self.mean(library, |_, row| Some(row.ratio)).unwrap_or(f64::MAX);
        self.solvers_in(Role::Library).into_iter().min_by(|a, b| time(a).total_cmp(&time(b)))
    }

    /// The variants that are in every contest, fastest first, judged on the geometric mean of each
    /// round. The number is the time over the fastest one's.
    pub(crate) fn overall(&self) -> Vec<(&'a str, f64, Standing)> {
        let rounds = self.rows().map(|row| row.samples_ns.len()).min().unwrap_or(0);
        let means = |variant: &'a str| -> Option<(&str, Vec<f64>)> {
            Some((
                variant,
                (0..rounds)
                    .map(|round| self.mean(variant, |_, row| Some(row.samples_ns[round])))
                    .collect::<Option<_>>()?,
            ))
        };
        let variants: Vec<_> =
            self.solvers_in(Role::Variant).into_iter().filter_map(means).collect();
        if variants.is_empty() {
            return Vec::new();
        }
        let (fastest, standings) =
            rank(&variants.iter().map(|(_, samples)| &samples[..]).collect::<Vec<_>>());
        let fastest = variants[fastest].0;
        let mut order: Vec<_> = variants
            .iter()
            .zip(standings)
            .filter_map(|(&(name, _), standing)| Some((name, self.speed(fastest, name)?, standing)))
            .collect();
        order.sort_by(|a, b| (a.0 != fastest).cmp(&(b.0 != fastest)).then(a.1.total_cmp(&b.1)));
        order
    }
}

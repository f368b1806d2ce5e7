//! The questions that every report asks of a record's rows.

use gridbreak_harness::{
    Benchmark, Ends, Input, Origin, Record, Role, Row, Situation, Standing, Task, geometric_mean,
    rank,
};
use gridbreak_workloads::Workload;

use crate::text::distinct;

/// The width and the height at which headline figures are taken.
pub(crate) const STANDARD_SIDE: usize = 100;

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

    /// The workload that it was generated from, if any.
    pub(crate) fn workload(self) -> Option<Workload> {
        let Input { origin, seed, workload, .. } = self.input();
        // In a record that does not say, a seed is the only sign.
        let is_generated = origin.map_or(seed.is_some(), |origin| origin == Origin::Generated);
        workload.parse().ok().filter(|_| is_generated)
    }

    /// Whether it is one of the standard workloads, at the standard size.
    pub(crate) fn is_standard(self) -> bool {
        self.workload().is_some_and(|workload| Workload::STANDARD.contains(&workload))
            && self.has_standard_size()
    }

    pub(crate) fn has_standard_size(self) -> bool {
        self.input().grid_size().is_some_and(|it| [it.width(), it.height()] == [STANDARD_SIDE; 2])
    }

    /// The fastest call of an outside library.
    pub(crate) fn library(self) -> Option<&'a Row> {
        let calls = self.0.iter().filter(|row| row.role == Role::Library);
        calls.min_by(|a, b| a.median_ns.total_cmp(&b.median_ns))
    }

    /// The time per case to show for a `row`.
    ///
    /// A machine has fast and slow moods, and two rows' medians may fall in different ones. So only
    /// one row gives its median, the library or else the fastest variant, and the others' times follow
    /// from their ratios within each round. Any two times that are shown then agree with those ratios.
    pub(crate) fn time_ns(self, row: &Row) -> f64 {
        let anchor = self.library().unwrap_or_else(|| self.order()[0]);
        anchor.median_ns * row.ratio / anchor.ratio
    }

    /// Its place in the headline. A record that names none has its headline from the standard pools.
    pub(crate) fn situation(self) -> Option<Situation> {
        self.input().situation.or(match self.input().ends {
            Some(Ends::Near(_)) => Some(Situation::Near),
            Some(_) if self.is_standard() => Some(Situation::Anywhere),
            None if self.is_standard() => Some(Situation::Corners),
            _ => None,
        })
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

    /// Who leads, and how surely.
    pub(crate) fn lead(self) -> Lead<'a> {
        Lead::of(
            self.order()
                .into_iter()
                .map(|row| (row.solver.as_str(), row.standing.unwrap_or(Standing::Undecided))),
        )
    }

    /// The visits of a row for one case, if it counts them.
    pub(crate) fn visits(self, row: &Row) -> Option<f64> {
        Some(row.work?.visits.max(1) as f64 / self.input().cases as f64)
    }

    pub(crate) fn nanoseconds_a_cell(self, row: &Row) -> f64 {
        self.time_ns(row) * self.input().cases as f64 / self.input().cells as f64
    }
}

/// The variants that did not lose.
pub(crate) struct Lead<'a> {
    /// The fastest, and then all who tie with it.
    pub(crate) first: Vec<&'a str>,
    /// Those that are too noisy to tell from the fastest.
    pub(crate) undecided: Vec<&'a str>,
}

impl<'a> Lead<'a> {
    /// From variants and their standings, fastest first.
    fn of(order: impl Iterator<Item = (&'a str, Standing)>) -> Self {
        let mut lead = Self { first: Vec::new(), undecided: Vec::new() };
        for (name, standing) in order.filter(|&(_, standing)| standing != Standing::Loses) {
            let is_undecided = standing == Standing::Undecided && !lead.first.is_empty();
            if is_undecided { &mut lead.undecided } else { &mut lead.first }.push(name);
        }
        lead
    }

    /// `a = b ? c`: `a` and `b` tie, and `c` is undecided.
    pub(crate) fn in_signs(&self) -> String {
        [&[self.first.join(" = ").as_str()], &self.undecided[..]].concat().join(" ? ")
    }

    /// `a`, `tie: a, b` or `too noisy to tell: a, b`.
    pub(crate) fn in_words(&self) -> String {
        let names = self.all().join(", ");
        match (self.first.len(), self.undecided.len()) {
            (1, 0) => names,
            (_, 0) => format!("tie: {names}"),
            _ => format!("too noisy to tell: {names}"),
        }
    }

    pub(crate) fn all(&self) -> Vec<&'a str> {
        [&self.first[..], &self.undecided].concat()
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

    /// A group for each task, situation and generated size. A user's files of any size go together.
    pub(crate) fn by_task_and_size(&self) -> Vec<Self> {
        self.split(|contest| {
            let input = contest.input();
            (input.task_name(), input.ends_name(), contest.workload().map(|_| &input.size))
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
        if standard.0.is_empty() || record.made_by() == Some(Benchmark::Race) {
            whole
        } else {
            standard
        }
        .by_task_and_size()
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
        let by_ends = raced.split(Contest::situation);
        by_ends.iter().flat_map(Self::by_task_and_size).collect()
    }

    /// The first contest's input, which speaks for whatever the group was split by.
    pub(crate) fn input(&self) -> &'a Input {
        self.0[0].input()
    }

    /// The task and the situation, and the size if there is only one.
    pub(crate) fn title(&self) -> String {
        let task = task_and_ends(self.input());
        match distinct(self.0.iter().map(|contest| contest.input().grid_size()))[..] {
            [Some(size)] => format!("{task} at {size}"),
            _ => task,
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

    /// Every solver but the libraries.
    pub(crate) fn own_solvers(&self) -> Vec<&'a str> {
        distinct(self.rows().filter(|row| row.role != Role::Library).map(|row| row.solver.as_str()))
    }

    /// Who leads over all the contests together, and how surely.
    pub(crate) fn lead(&self) -> Lead<'a> {
        Lead::of(self.overall().into_iter().map(|(name, _, standing)| (name, standing)))
    }

    /// The variants that a chart marks: the one with the least time, and all that do not lose to it.
    pub(crate) fn leaders(&self) -> Vec<&'a str> {
        let lead = if let [only] = self.0[..] { only.lead() } else { self.lead() };
        let times = self
            .solvers_in(Role::Variant)
            .into_iter()
            .filter_map(|it| Some((it, self.time_ns(it)?)));
        let quickest = times.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(name, _)| name);
        distinct(lead.all().into_iter().chain(quickest))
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

/// `route`, or `route+recovery anywhere`.
pub(crate) fn task_and_ends(input: &Input) -> String {
    input.task_name() + &input.ends_name().map(|ends| format!(" {ends}")).unwrap_or_default()
}

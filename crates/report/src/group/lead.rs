//! Who wins, and how surely.

use gridbreak_harness::{NOISE_FLOOR, Ratio, Role, Standing, WIDEST_TIE, rank};

use super::Group;
use crate::text::distinct;

/// How one time compares with another, beyond the noise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gap {
    Faster,
    /// It may be faster, and cannot be much slower.
    Tie,
    Slower,
    TooNoisy,
}

impl Gap {
    /// From the interval of their ratio, by the rule that ranks the variants.
    pub(crate) fn of([low, high]: [f64; 2]) -> Self {
        if high * (1.0 + NOISE_FLOOR) < 1.0 {
            Self::Faster
        } else if low > 1.0 + NOISE_FLOOR {
            Self::Slower
        } else if high < WIDEST_TIE {
            Self::Tie
        } else {
            Self::TooNoisy
        }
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
    pub(super) fn of(order: impl Iterator<Item = (&'a str, Standing)>) -> Self {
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

impl<'a> Group<'a> {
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
        let with_samples = |name| Some((name, self.mean_of_each_round(name)?));
        let (names, samples): (Vec<_>, Vec<_>) =
            self.solvers_in(Role::Variant).into_iter().filter_map(with_samples).unzip();
        if names.is_empty() {
            return Vec::new();
        }
        let (fastest, standings) = rank(&Vec::from_iter(samples.iter().map(Vec::as_slice)));
        let fastest = names[fastest];
        let placed = |(name, standing)| Some((name, self.speed(fastest, name)?, standing));
        let mut order: Vec<_> = names.into_iter().zip(standings).filter_map(placed).collect();
        order.sort_by(|a, b| (a.0 != fastest).cmp(&(b.0 != fastest)).then(a.1.total_cmp(&b.1)));
        order
    }

    /// The time of `solver` over that of an `other`, round by round.
    pub(crate) fn ratio(&self, solver: &str, other: &str) -> Option<Ratio> {
        Some(Ratio::of(&self.mean_of_each_round(solver)?, &self.mean_of_each_round(other)?))
    }

    /// For each round that all contests ran, the geometric mean of `solver`'s samples.
    fn mean_of_each_round(&self, solver: &str) -> Option<Vec<f64>> {
        let rounds = self.rows().map(|row| row.samples_ns.len()).min()?;
        (0..rounds).map(|round| self.mean(solver, |_, row| Some(row.samples_ns[round]))).collect()
    }
}

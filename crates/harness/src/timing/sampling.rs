//! How the entries of one contest are warmed and sampled. It is decided once, for all of them.

use std::ops::Range;
use std::time::Duration;

use crate::timing::trial::Clock;
use crate::{Contest, Disagreement, Ends, POOL_CELLS};

/// A sample is one pass over the pool, so that no search repeats while the branch predictor still
/// remembers it. A short pool is learnt anyway, and is passed over until about this much time is up.
const SHORT_POOL_SAMPLE: Duration = Duration::from_millis(2);
/// How long a new solver runs before it is timed: enough for the CPU to wake its vector units.
const WARM_UP: Duration = Duration::from_micros(300);
/// A few searches that take even the fastest entry this long are timed cold: warming would not show.
const LONG_PASS: Duration = Duration::from_millis(20);

/// An eighth of fewer short routes than this may well lack one that strays far.
const FEW_ROUTES: u64 = 100;

pub(crate) struct Sampling {
    /// The problems on which each entry is renewed and warmed before a sample; or 0 for neither.
    warm_up: u64,
    /// For each entry, the problems in one sample, unless it spreads them over several rounds.
    problems: Vec<u64>,
    /// For each entry, the nanoseconds per case of each round so far.
    pub(crate) samples_ns: Vec<Vec<f64>>,
}

impl Sampling {
    /// Times one pass of each entry, and decides from that.
    pub(crate) fn calibrate(contest: &mut Contest, clock: Clock<'_>) -> Result<Self, Disagreement> {
        let mut problems: Vec<_> =
            contest.entries.iter().map(|entry| entry.trial.problems() as u64).collect();
        let times = (0..problems.len())
            .map(|entry| contest.time(entry, problems[entry], clock))
            .collect::<Result<Vec<_>, _>>()?;
        let is_short = contest.input.cells < POOL_CELLS as u64 / 2;
        let warm_up = match problems.iter().copied().max().unwrap_or(0) {
            ..8 if times.iter().all(|&time| time >= LONG_PASS) => 0,
            pass if is_short => pass,
            pass => (pass / 8).max(1),
        };
        if is_short && warm_up > 0 {
            for (entry, (problems, mut time)) in problems.iter_mut().zip(times).enumerate() {
                let (pass, mut passes) = (*problems, 1);
                // Twice, as the first pass was cold, and a tiny one is mostly the reading of the clock.
                for _ in 0..2 {
                    let wanted =
                        (passes * SHORT_POOL_SAMPLE.as_nanos()).div_ceil(time.as_nanos().max(1));
                    passes = wanted.clamp(1, passes * 1_000);
                    *problems = passes as u64 * pass;
                    time = contest.time(entry, *problems, clock)?;
                }
            }
        }
        Ok(Self { warm_up, samples_ns: vec![Vec::new(); problems.len()], problems })
    }

    /// Warms on the whole pool if that is a few short routes. A solver's memory grows with the route that
    /// strays furthest, and to grow it inside a sample can take several times as long as the searches.
    pub(crate) fn warming_on_few_routes(mut self, contest: &Contest) -> Self {
        if matches!(contest.input.ends, Some(Ends::Near(_))) && contest.input.cases < FEW_ROUTES {
            self.warm_up = contest.input.cases;
        }
        self
    }

    /// Takes one sample of each entry, in an order that rotates with the `round`.
    pub(crate) fn run_round(
        &mut self,
        contest: &mut Contest,
        round: usize,
        clock: Clock<'_>,
    ) -> Result<(), Disagreement> {
        let count = self.problems.len();
        for entry in (0..count).map(|place| (place + round) % count) {
            let sample = self.sample(contest, entry, clock)?;
            self.samples_ns[entry].push(sample);
        }
        Ok(())
    }

    /// The nanoseconds per case of one sample of an `entry`.
    pub(crate) fn sample(
        &self,
        contest: &mut Contest,
        entry: usize,
        clock: Clock<'_>,
    ) -> Result<f64, Disagreement> {
        let parts = contest.entries[entry].rounds_a_pass;
        let problems = self.problems[entry].div_ceil(parts);
        if self.warm_up > 0 {
            let first = problems * (self.samples_ns[entry].len() as u64 % parts);
            Self::warm(contest, entry, first..first + self.warm_up.div_ceil(parts), clock)?;
        }
        let time = contest.time(entry, problems, clock)?;
        let cases = problems * contest.input.batch.unwrap_or(1);
        Ok(rounded(time.as_nanos() as f64 / cases as f64, 100.0).max(0.01))
    }

    /// Gives an entry a new solver, and runs it on some `problems` of the pool.
    ///
    /// Where a solver's memory lands can cost it a quarter of its speed. A new one in each round
    /// turns that luck into noise, which the median removes.
    fn warm(
        contest: &mut Contest,
        entry: usize,
        problems: Range<u64>,
        clock: Clock<'_>,
    ) -> Result<(), Disagreement> {
        const MOST_REPEATS: usize = 100;
        contest.entries[entry].renew();
        let mut spent = Duration::ZERO;
        for _ in 0..MOST_REPEATS {
            contest.entries[entry].trial.seek(problems.start);
            spent += contest.time(entry, problems.end - problems.start, clock)?;
            if spent >= WARM_UP {
                break;
            }
        }
        Ok(())
    }
}

pub(crate) fn rounded(value: f64, scale: f64) -> f64 {
    (value * scale).round() / scale
}

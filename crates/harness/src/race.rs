//! Timing contests in short interleaved rounds.
//!
//! A shared machine changes speed from one second to the next. So the entries of a contest are
//! timed back to back, in an order that rotates, and compared only within a round. And a round goes
//! through every contest, so that a bad second spoils one sample of a few contests, not all of one.

use std::fmt;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::statistics::{Ratio, median, rank};
use crate::{Contest, Role, Row};

/// A sample is one pass over the pool, so that no search repeats while the branch predictor still
/// remembers it. A small pool is learnt anyway, and is passed over until about this much time is up.
const SMALL_POOL_SAMPLE: Duration = Duration::from_millis(2);
/// How long a new solver runs before it is timed: enough for the CPU to wake its vector units.
const WARM_UP: Duration = Duration::from_micros(300);
/// A pool of a few searches that take this long in all is timed cold, as warming would not show.
const LONG_PASS: Duration = Duration::from_millis(20);
/// However small the budget, fewer rounds than this say too little.
const FEWEST_ROUNDS: usize = 5;

/// A solver gave a wrong answer, which voids the run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{solver} is wrong on case {case} of {input}: {difference}")]
pub struct Disagreement {
    pub(crate) solver: String,
    pub(crate) input: String,
    pub(crate) case: usize,
    pub(crate) difference: String,
}

/// How to time contests.
pub struct Race {
    rounds: usize,
    budget: Duration,
    shows_progress: bool,
    clock: Box<dyn Fn() -> Duration>,
}

/// How one entry is sampled, and its samples so far.
struct Lane {
    warm_up: u64,
    problems: u64,
    samples_ns: Vec<f64>,
}

impl Race {
    /// 21 rounds on the real clock, with no budget and no progress bar.
    pub fn new() -> Self {
        let start = Instant::now();
        Self {
            rounds: 21,
            budget: Duration::MAX,
            shows_progress: false,
            clock: Box::new(move || start.elapsed()),
        }
    }

    /// Runs this many rounds, and at least one.
    #[must_use]
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds: rounds.max(1), ..self }
    }

    /// After five rounds, starts no round that would end beyond `budget`.
    #[must_use]
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Shows a progress bar, if standard error is a terminal.
    #[must_use]
    pub fn show_progress(self) -> Self {
        Self { shows_progress: true, ..self }
    }

    /// Takes the time from `clock`. A test can thus decide how long each search takes.
    #[must_use]
    pub fn clock(self, clock: impl Fn() -> Duration + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// Times every entry of every contest, and then counts its work in a separate pass.
    ///
    /// # Errors
    /// At the first wrong answer.
    ///
    /// # Panics
    /// If a contest has no variant.
    pub fn run(&self, contests: &mut [Contest]) -> Result<Vec<Row>, Disagreement> {
        let progress = self.progress_bar((self.rounds + 2) * contests.len());
        let start = (self.clock)();
        let mut lanes = Vec::new();
        for contest in contests.iter_mut() {
            lanes.push(
                (0..contest.entries.len())
                    .map(|entry| self.calibrate(contest, entry))
                    .collect::<Result<Vec<_>, _>>()?,
            );
            progress.inc(1);
        }
        for round in 0..self.rounds {
            let round_start = (self.clock)();
            for (contest, lanes) in contests.iter_mut().zip(&mut lanes) {
                progress.set_message(contest.input.id().escape_debug().to_string());
                self.run_round(contest, lanes, round)?;
                progress.inc(1);
            }
            let now = (self.clock)();
            if round + 1 >= FEWEST_ROUNDS
                && now.saturating_sub(start) + now.saturating_sub(round_start) > self.budget
            {
                break;
            }
        }
        progress.set_message("counting work");
        Ok(contests
            .iter()
            .zip(lanes)
            .inspect(|_| progress.inc(1))
            .flat_map(|(contest, lanes)| rows(contest, lanes))
            .collect())
    }

    fn calibrate(&self, contest: &mut Contest, entry: usize) -> Result<Lane, Disagreement> {
        let pass = contest.entries[entry].trial.problems() as u64;
        let mut time = contest.time(entry, pass, &self.clock)?;
        let warm_up = match pass / 8 {
            0 if time >= LONG_PASS => 0,
            eighth if eighth == 0 || contest.input.is_small() => pass,
            eighth => eighth,
        };
        let mut passes = 1;
        if contest.input.is_small() && warm_up > 0 {
            // Twice, as the first pass was cold, and a tiny one is mostly the reading of the clock.
            for _ in 0..2 {
                let wanted = (passes as u128 * SMALL_POOL_SAMPLE.as_nanos())
                    .div_ceil(time.as_nanos().max(1));
                passes = wanted.clamp(1, passes as u128 * 1_000) as u64;
                time = contest.time(entry, passes * pass, &self.clock)?;
            }
        }
        Ok(Lane { warm_up, problems: passes * pass, samples_ns: Vec::new() })
    }

    /// Gives an entry a new solver, and runs it on the first `problems` of the pool.
    ///
    /// Where a solver's memory lands can cost it a quarter of its speed. A new one in each round
    /// turns that luck into noise, which the median removes.
    fn warm_up(
        &self,
        contest: &mut Contest,
        entry: usize,
        problems: u64,
    ) -> Result<(), Disagreement> {
        const MOST_REPEATS: usize = 100;
        contest.entries[entry].renew();
        let mut spent = Duration::ZERO;
        for _ in 0..MOST_REPEATS {
            contest.entries[entry].trial.rewind();
            spent += contest.time(entry, problems, &self.clock)?;
            if spent >= WARM_UP {
                break;
            }
        }
        Ok(())
    }

    fn run_round(
        &self,
        contest: &mut Contest,
        lanes: &mut [Lane],
        round: usize,
    ) -> Result<(), Disagreement> {
        let count = lanes.len();
        for entry in (0..count).map(|turn| (turn + round) % count) {
            let lane = &mut lanes[entry];
            if lane.warm_up > 0 {
                self.warm_up(contest, entry, lane.warm_up)?;
            }
            let time = contest.time(entry, lane.problems, &self.clock)?;
            let cases = lane.problems * contest.input.batch.unwrap_or(1);
            lane.samples_ns.push(rounded(time.as_nanos() as f64 / cases as f64, 100.0).max(0.01));
        }
        Ok(())
    }

    fn progress_bar(&self, steps: usize) -> ProgressBar {
        if !self.shows_progress {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
            .expect("the template is valid");
        ProgressBar::new(steps as u64)
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear)
    }
}

impl Default for Race {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Race")
            .field("rounds", &self.rounds)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}

fn rounded(value: f64, scale: f64) -> f64 {
    (value * scale).round() / scale
}

fn rows(contest: &Contest, lanes: Vec<Lane>) -> Vec<Row> {
    let entries = || contest.entries.iter().zip(&lanes);
    let variants: Vec<_> = entries()
        .filter(|(entry, _)| entry.role == Role::Variant)
        .map(|(_, lane)| &lane.samples_ns[..])
        .collect();
    let (fastest, standings) = rank(&variants);
    let mut standings = standings.into_iter();
    entries()
        .map(|(entry, lane)| {
            let Ratio { median: ratio, low, high } = Ratio::of(&lane.samples_ns, variants[fastest]);
            let [ratio, low, high] = [ratio, low, high].map(|value| rounded(value, 1e6).max(1e-6));
            Row {
                input: contest.input.clone(),
                solver: entry.name.clone(),
                role: entry.role,
                median_ns: median(&lane.samples_ns),
                ratio,
                interval: [low, high],
                standing: if entry.role == Role::Variant { standings.next() } else { None },
                samples_ns: lane.samples_ns.clone(),
                work: entry.count_work().map(Into::into),
            }
        })
        .collect()
}

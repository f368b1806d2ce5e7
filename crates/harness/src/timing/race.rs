//! Timing contests in short interleaved rounds.
//!
//! A shared machine changes speed from one second to the next. So the entries of a contest are
//! timed back to back, in an order that rotates, and compared only within a round. And a round goes
//! through every contest, so that a bad second spoils one sample of a few contests, not all of one.

use std::fmt;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::record::statistics::{Ratio, confidence, median, rank};
use crate::timing::effort::Effort;
use crate::timing::own_time::OwnTime;
use crate::timing::sampling::{Sampling, rounded};
use crate::timing::trial::Clock;
use crate::{Contest, Disagreement, Pool, Role, Row};

/// The system counts processor time in ticks, so a shorter race has no share worth recording.
const SHORTEST_FOR_SHARE: Duration = Duration::from_millis(500);
pub(crate) const PROGRESS_STEPS: u64 = 1_000;
/// However small the budget, fewer rounds than this say too little.
const FEWEST_ROUNDS: usize = 5;

/// How to time contests.
pub struct Race {
    rounds: usize,
    budget: Duration,
    shows_progress: bool,
    times_each_case: bool,
    /// For the budget, and for other processes.
    clock: Rc<dyn Fn() -> Duration>,
    /// For the work of this thread.
    own_clock: Rc<dyn Fn() -> Duration>,
}

impl Race {
    /// 21 rounds, with no budget and no progress bar. On Linux, a sample leaves out the time for which other
    /// programs had the processor.
    pub fn new() -> Self {
        let start = Instant::now();
        let own_time = OwnTime::start();
        Self {
            rounds: 21,
            budget: Duration::MAX,
            shows_progress: false,
            times_each_case: false,
            clock: Rc::new(move || start.elapsed()),
            own_clock: Rc::new(move || own_time.now()),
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

    /// After the rounds, also times each case on its own, for [`Row::per_case`].
    #[must_use]
    pub fn per_case(self, times_each_case: bool) -> Self {
        Self { times_each_case, ..self }
    }

    /// Takes the time from `clock`. A test can thus decide how long each search takes.
    #[must_use]
    pub fn clock(self, clock: impl Fn() -> Duration + 'static) -> Self {
        let clock = Rc::new(clock);
        Self { clock: clock.clone(), own_clock: clock, ..self }
    }

    fn clock_for(&self, contest: &Contest) -> Clock<'_> {
        if contest.input.task.is_of_processes() { &*self.clock } else { &*self.own_clock }
    }

    /// About how long the contest that `build` makes of `pool` takes in the fewest rounds, from
    /// making it to counting the work. It times a few of the cases to find out.
    ///
    /// # Errors
    /// At the first wrong answer.
    pub fn forecast(
        &self,
        pool: &Pool,
        build: impl Fn(&Pool) -> Contest,
    ) -> Result<Duration, Disagreement> {
        let sample = pool.sample();
        let (mut contest, mut time) = (build(&sample), Duration::ZERO);
        for entry in 0..contest.entries.len() {
            if sample.input.cases > 1 {
                contest.time(entry, 1, &*self.clock)?;
            }
            time += contest.time(entry, sample.input.cases, &*self.clock)?;
        }
        // One pass calibrates. Another gives the right answers, or counts the work.
        let passes = self.rounds.min(FEWEST_ROUNDS) as f64 + 2.0;
        Ok(time.mul_f64(passes * pool.input.cells as f64 / sample.input.cells as f64))
    }

    /// Times every entry of every contest, and then counts its work in a separate pass.
    ///
    /// # Errors
    /// At the first wrong answer.
    ///
    /// # Panics
    /// If a contest has no variant.
    pub fn run(&self, contests: &mut [Contest]) -> Result<Vec<Row>, Disagreement> {
        let progress = if self.shows_progress { progress_bar() } else { ProgressBar::hidden() };
        let (start, wall_start, cpu_start) = ((self.clock)(), Instant::now(), cpu_time());
        let mut samplings = contests
            .iter_mut()
            .inspect(|contest| progress.set_message(contest.input.id().escape_debug().to_string()))
            .map(|contest| {
                Ok(Sampling::calibrate(contest, self.clock_for(contest))?
                    .warming_on_few_routes(contest))
            })
            .collect::<Result<Vec<_>, _>>()?;
        for round in 0..self.rounds {
            let round_start = (self.clock)();
            for (contest, sampling) in contests.iter_mut().zip(&mut samplings) {
                progress.set_message(contest.input.id().escape_debug().to_string());
                sampling.run_round(contest, round, self.clock_for(contest))?;
            }
            let now = (self.clock)();
            let spent = now.saturating_sub(start);
            if round + 1 >= FEWEST_ROUNDS && spent + now.saturating_sub(round_start) > self.budget {
                break;
            }
            progress
                .set_position((self.share_done(round + 1, spent) * PROGRESS_STEPS as f64) as u64);
        }
        let wall = wall_start.elapsed();
        let cpu_share = cpu_time()
            .zip(cpu_start)
            .filter(|_| wall >= SHORTEST_FOR_SHARE)
            .map(|(end, start)| rounded(end.saturating_sub(start).div_duration_f64(wall), 100.0));
        progress.set_message("counting work");
        let mut all = Vec::new();
        for (contest, sampling) in contests.iter_mut().zip(samplings) {
            for (entry, mut row) in
                rows(contest, &sampling.samples_ns, cpu_share).into_iter().enumerate()
            {
                if self.times_each_case && matches!(row.role, Role::Variant | Role::Chooser) {
                    row.per_case =
                        Some(super::per_case::measure(contest, entry, self.clock_for(contest))?);
                }
                all.push(row);
            }
        }
        Ok(all)
    }

    /// The race ends with its rounds or its budget, but not before the fewest rounds.
    fn share_done(&self, rounds: usize, spent: Duration) -> f64 {
        let of_budget =
            spent.div_duration_f64(self.budget).min(rounds as f64 / FEWEST_ROUNDS as f64);
        of_budget.max(rounds as f64 / self.rounds as f64)
    }
}

/// A bar that is drawn only if standard error is a terminal.
pub(crate) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {wide_msg}")
        .expect("the template is valid");
    ProgressBar::new(PROGRESS_STEPS)
        .with_style(style)
        .with_finish(indicatif::ProgressFinish::AndClear)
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

fn rows(contest: &Contest, samples_ns: &[Vec<f64>], cpu_share: Option<f64>) -> Vec<Row> {
    let entries = || contest.entries.iter().zip(samples_ns);
    let variants: Vec<_> = entries()
        .filter(|(entry, _)| entry.role == Role::Variant)
        .map(|(_, samples)| &samples[..])
        .collect();
    let (fastest, standings) = rank(&variants);
    let mut standings = standings.into_iter();
    entries()
        .map(|(entry, samples)| {
            let Ratio { median: ratio, low, high } = Ratio::of(samples, variants[fastest]);
            let [ratio, low, high] = [ratio, low, high].map(|value| rounded(value, 1e6).max(1e-6));
            let Effort { work, coverage, picks } = (entry.effort)();
            Row {
                input: contest.input.clone(),
                solver: entry.name.as_str().into(),
                role: entry.role,
                median_ns: median(samples),
                ratio,
                interval: [low, high],
                confidence: confidence(samples.len()),
                standing: if entry.role == Role::Variant { standings.next() } else { None },
                samples_ns: samples.clone(),
                per_case: None,
                preparing_ns: entry.preparing_ns,
                work,
                coverage,
                picks,
                cpu_share: cpu_share.filter(|_| !contest.input.task.is_of_processes()),
            }
        })
        .collect()
}

/// The processor time that this process has had so far.
fn cpu_time() -> Option<Duration> {
    let (mut system, process) = (System::new(), sysinfo::get_current_pid().ok()?);
    let only_cpu = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, only_cpu);
    Some(Duration::from_millis(system.process(process)?.accumulated_cpu_time()))
}

//! Two builds of gridbreak, timed interleaved. These items may change in any release; what the
//! builds say to each other, in `protocol.rs`, may not.
//!
//! Each build runs as a process that takes one sample whenever it is asked. The two samples of a
//! *pair* are a few milliseconds apart, on one core, so the machine's mood cancels in their ratio.
//! Where a process's memory lands can shift its speed too, so a *heat* starts both afresh, and the
//! interval comes from how far the heats lie apart. The build that *leads* a heat starts, loads and
//! runs first. That alone can shift one input's ratio by 4%, so the builds alternate in going first.

mod process;
mod protocol;
mod worker;

use std::time::{Duration, Instant};

use crate::record::statistics::{geometric_mean, median};
use crate::timing::race::{PROGRESS_STEPS, progress_bar};
use crate::{Input, Pool, Ratio};
use process::Process;
pub use process::{Binary, BuildError};
pub use protocol::Greeting;
pub use worker::serve;

const FEWEST_HEATS: usize = 6;
/// The pairs of each variant on each input in one heat. An even number lets each build go first
/// equally often.
const PAIRS: usize = 4;

/// What a race of two builds found. In every array, this build is first and the other second.
#[derive(Clone, Debug)]
pub struct BuildRace {
    /// What each build said of itself.
    pub builds: [Greeting; 2],
    /// The heats that ran.
    pub heats: usize,
    /// Each variant on each input.
    pub rows: Vec<Timing>,
}

/// One variant on one input.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The input.
    pub input: Input,
    /// The variant.
    pub solver: String,
    /// For each heat, the median of its pairs' ratios.
    ratios: Vec<f64>,
    /// Every sample of the other build.
    others_ns: Vec<f64>,
}

impl Timing {
    /// This build's time over the other's.
    pub fn ratio(&self) -> Ratio {
        Ratio::of_separate_runs(&self.ratios)
    }

    /// Each build's time per case. Their quotient is the [`ratio`](Self::ratio).
    pub fn times_ns(&self) -> [f64; 2] {
        let other = median(&self.others_ns);
        [other * self.ratio().median, other]
    }
}

impl BuildRace {
    /// Each variant's ratio over all its inputs: the geometric mean within each heat.
    pub fn solvers(&self) -> Vec<(&str, Ratio)> {
        let ratio = |solver: &str| {
            let rows = || self.rows.iter().filter(|row| row.solver == solver);
            let in_heat = |heat| geometric_mean(rows().map(|row| row.ratios[heat]));
            rows()
                .next()
                .map(|_| Ratio::of_separate_runs(&Vec::from_iter((0..self.heats).map(in_heat))))
        };
        self.builds[0]
            .solvers
            .iter()
            .filter_map(|name| Some((name.as_str(), ratio(name)?)))
            .collect()
    }
}

/// Times the `solvers` that both `binaries` have on each of `pools`, in as many heats as fit the
/// `budget`: an even number, and at least six.
///
/// # Errors
/// If a binary cannot take part, fails, or gives other answers than its rival.
pub fn race(
    binaries: &[Binary; 2],
    pools: &[Pool],
    solvers: &[&str],
    budget: Duration,
) -> Result<BuildRace, BuildError> {
    process::keep_to_one_core();
    let (start, progress, mut rows) = (Instant::now(), progress_bar(), Vec::new());
    for heat in 0.. {
        let (heat_start, leader) = (Instant::now(), heat % 2);
        let mut builds = in_order(leader, |build| Process::start(&binaries[build]))?;
        let mut row = 0;
        for pool in pools {
            progress.set_message(pool.input.id().escape_debug().to_string());
            let solvers = load(&mut builds, leader, pool, solvers)?;
            if heat == 0 {
                rows.extend(solvers.iter().map(|solver| Timing {
                    input: pool.input.clone(),
                    solver: solver.clone(),
                    ratios: Vec::new(),
                    others_ns: Vec::new(),
                }));
            }
            let here = rows.get_mut(row..row + solvers.len());
            time(&mut builds, leader, here.ok_or_else(|| binaries[1].changed())?)?;
            row += solvers.len();
        }
        if row != rows.len() {
            return Err(binaries[1].changed());
        }
        if rows.is_empty() {
            return Err(BuildError::NothingToRace);
        }
        let heats = heat + 1;
        let has_time = start.elapsed() + 2 * heat_start.elapsed() <= budget;
        if heats >= FEWEST_HEATS && heats.is_multiple_of(2) && !has_time {
            return Ok(BuildRace {
                builds: builds.each_ref().map(|it| it.greeting.clone()),
                heats,
                rows,
            });
        }
        let done = start.elapsed().div_duration_f64(budget).min(heats as f64 / FEWEST_HEATS as f64);
        progress.set_position((done * PROGRESS_STEPS as f64) as u64);
    }
    unreachable!("the budget ends the heats")
}

/// Asks the build at index `first`, and then its rival. The replies are in the builds' own order.
fn in_order<T>(
    first: usize,
    mut ask: impl FnMut(usize) -> Result<T, BuildError>,
) -> Result<[T; 2], BuildError> {
    let mut replies = [ask(first)?, ask(1 - first)?];
    replies.swap(0, first);
    Ok(replies)
}

/// Hands `pool` to both builds, and returns those of the `solvers` that take it in both.
fn load(
    builds: &mut [Process<'_>; 2],
    leader: usize,
    pool: &Pool,
    solvers: &[&str],
) -> Result<Vec<String>, BuildError> {
    let [ours, theirs] = in_order(leader, |build| builds[build].load(pool, solvers))?;
    let cases = 0..ours.answers.len();
    if let Some(case) = cases.into_iter().find(|&it| ours.answers.get(it) != theirs.answers.get(it))
    {
        let answer = |answers: &[String]| answers.get(case).cloned().unwrap_or("nothing".into());
        return Err(BuildError::OtherAnswer {
            name: builds[1].name(),
            input: pool.input.id(),
            case: case + 1,
            answers: [answer(&ours.answers), answer(&theirs.answers)],
        });
    }
    Ok(ours.solvers.into_iter().filter(|solver| theirs.solvers.contains(solver)).collect())
}

/// Adds one heat to the `rows` of the pool that is loaded.
fn time(
    builds: &mut [Process<'_>; 2],
    leader: usize,
    rows: &mut [Timing],
) -> Result<(), BuildError> {
    let mut ratios = vec![Vec::new(); rows.len()];
    // A build is quicker right after itself, as its grids are still in the cache. Each later pair starts
    // so, and this makes the first one like them.
    if let Some(row) = rows.last() {
        builds[leader].sample(&row.solver)?;
    }
    for pair in 0..PAIRS {
        for (row, ratios) in rows.iter_mut().zip(&mut ratios) {
            let first = (leader + pair) % 2;
            let [ours, theirs] = in_order(first, |build| builds[build].sample(&row.solver))?;
            ratios.push((ours / theirs).ln());
            row.others_ns.push(theirs);
        }
    }
    for (row, ratios) in rows.iter_mut().zip(ratios) {
        row.ratios.push(median(&ratios).exp());
    }
    Ok(())
}

//! Timing each case on its own.

use std::rc::Rc;

use super::trial::Clock;
use crate::{Contest, Disagreement, PerCase, median};

/// A case's time is its median over this many passes, so an interrupt would have to hit it three
/// times. The passes go round the whole pool, so that no case is learnt by being repeated.
const PASSES: usize = 5;

pub(crate) fn measure(
    contest: &mut Contest,
    entry: usize,
    clock: Clock<'_>,
) -> Result<PerCase, Disagreement> {
    let trial = &mut contest.entries[entry].trial;
    trial.seek(0);
    let mut samples = vec![[0.0; PASSES]; trial.problems()];
    for pass in 0..PASSES {
        for case in &mut samples {
            case[pass] = contest.time(entry, 1, clock)?.as_nanos() as f64;
        }
    }
    let mut times: Vec<_> = samples.iter().map(|case| median(case)).zip(0..).collect();
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (slowest_ns, slowest) = times[times.len() - 1];
    let drawn = contest.problems.get(..=slowest).filter(|_| contest.input.ends.is_some());
    Ok(PerCase {
        median_ns: median(&Vec::from_iter(times.iter().map(|&(time, _)| time))),
        p99_ns: times[(99 * times.len()).div_ceil(100) - 1].0,
        slowest_ns,
        slowest: drawn.map_or(slowest + 1, |it| it.chunk_by(|a, b| Rc::ptr_eq(&a.0, &b.0)).count())
            as u64,
        slowest_ends: drawn.map(|it| it[slowest].1.ends().map(|end| [end.x, end.y])),
    })
}

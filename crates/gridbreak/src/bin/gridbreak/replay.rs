//! A search to play back: what it visits, and how long it takes. `play` and `show --animate` both draw these.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gridbreak::{Case, Searcher, SimdLevel, Tiling, Variant, VisitLog};

use crate::input::TEXTBOOK;

/// Each solver is timed so often, turn about. Six of them then take under 15 ms on a grid of 100x100.
const ROUNDS: usize = 7;

pub(crate) struct Replay {
    pub(crate) name: &'static str,
    pub(crate) cost: Option<u32>,
    /// The median time of the plain solver, which traces nothing.
    pub(crate) time: Duration,
    pub(crate) log: VisitLog,
    pub(crate) tiling: Option<Tiling>,
}

/// The tutorials' program, and the variants that search one case at a time.
pub(crate) fn all_variants() -> Vec<Variant> {
    let ours =
        ["deque", "heap", "dial", "bitpacked", "sweep"].into_iter().filter_map(Variant::named);
    [TEXTBOOK].into_iter().chain(ours).collect()
}

/// Traces each of the `variants` on a `case`, and then times them.
pub(crate) fn record(case: &Case, variants: &[Variant], simd: SimdLevel) -> Result<Vec<Replay>> {
    let (mut replays, mut solvers) = (Vec::new(), Vec::new());
    for variant in variants.iter().map(|variant| variant.with_simd(simd)) {
        let visits =
            Searcher::new(variant).trace(case)?.context("this solver does not trace its visits")?;
        let log = visits.log.with_context(|| {
            format!("it is too large to play back: the limit is {} cells", VisitLog::MOST_CELLS)
        })?;
        // This run also gives the solver its memory, before it is timed.
        let mut solver = variant.solver();
        let cost = case.solve(&mut *solver)?;
        replays.push(Replay {
            name: variant.name(),
            cost,
            time: Duration::ZERO,
            log,
            tiling: visits.tiling,
        });
        solvers.push((solver, Vec::new()));
    }
    for _ in 0..ROUNDS {
        for (solver, times) in &mut solvers {
            // The others have run since its last turn, and taken its place in the caches.
            black_box(case.solve(&mut **solver))?;
            let start = Instant::now();
            black_box(case.solve(&mut **solver))?;
            times.push(start.elapsed());
        }
    }
    for (replay, (_, mut times)) in replays.iter_mut().zip(solvers) {
        times.sort_unstable();
        replay.time = times[ROUNDS / 2].max(Duration::from_nanos(1));
    }
    Ok(replays)
}

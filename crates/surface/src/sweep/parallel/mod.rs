//! One field on several threads: the windows' method, one level up.
//!
//! ```text
//! each thread:  take the idle partition with the cheapest work, unless that is beyond the horizon
//!               apply the costs in its inbox, and settle its cheapest windows for one time slice
//!               post each shared cell that was lowered to the partitions that share it
//! ```
//!
//! A partition has its cells of the field to itself, and one lock guards the inboxes. Every cost held is that of
//! some route, and the search ends when no step lowers any. Only one field is like that, so neither the number of
//! threads nor their order changes a bit of it.

mod horizon;
mod scheduler;

use std::sync::{Condvar, Mutex, PoisonError};

use gridbreak_core::workers::{self, lock};
use gridbreak_core::{Point, Rect, guard};

use super::WindowSweep;
use crate::field::{STRIDE, cut_off};
use crate::params::PackedStart;
use crate::target::Target;
use crate::{Error, Extent, Field, Start, Surface, WALL};
use horizon::Horizon;
use scheduler::{Lease, Scheduler, Work};

/// How a field is shared among threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partitioning {
    /// The most threads, the calling one included.
    pub threads: usize,
    /// The cells on a partition's side.
    pub side: usize,
    /// A thread settles at most this many windows of a partition at a time. The costly ones then wait for the
    /// costs from other partitions, and fewer are settled twice.
    pub time_slice: u64,
    /// Threads go no further ahead of the cheapest work than that has advanced in about so many visits to windows.
    pub lookahead: u64,
    /// The calling thread settles this many windows before it starts any other.
    pub head_start: u64,
}

impl Partitioning {
    /// The partitioning for so many `threads` on this `extent`. Partitions of 32x32 windows have less boundary, and are
    /// 1.1 times as fast as those of 16x16, but each thread needs about 16. On hills, time slices of 192 windows save up
    /// to a quarter of the visits. The head start is all that a search with a tight limit takes. With a lookahead of 256
    /// windows a thread, open ground is 1.2 times as slow; with 4,096, a corridor between barriers is up to twice as slow.
    pub fn new(threads: usize, extent: Extent) -> Self {
        const PARTITIONS_FOR_A_THREAD: usize = 16;
        let side = (extent.cells() / PARTITIONS_FOR_A_THREAD / threads.max(1)).isqrt();
        Self {
            threads,
            side: (side / STRIDE).clamp(16, 32) * STRIDE,
            time_slice: 192,
            lookahead: threads as u64 * 768,
            head_start: 1024,
        }
    }

    /// Writes every cell of a `field` that has only been allocated.
    pub(crate) fn search(
        self,
        sweep: &mut WindowSweep,
        surface: &Surface,
        target: &Target<'_>,
        field: &mut Field,
    ) -> Result<(), Error> {
        let (side, horizon) = (self.side.max(1), Horizon::new(self.lookahead));
        let mut ghosts = Vec::new();
        let mut scheduler = Scheduler::new(surface, side, &mut field.costs, &mut ghosts, horizon)?;
        field.params.starts().try_for_each(|start| scheduler.post(start, None))?;
        let search = SharedSearch {
            surface,
            target,
            time_slice: self.time_slice.max(1),
            scheduler: Mutex::new(scheduler),
            has_work: Condvar::new(),
        };

        let alone_until = sweep.visits.saturating_add(self.head_start);
        search.work(sweep, alone_until);
        let helpers = lock(&search.scheduler).helpers_wanted(self.threads);
        let level = sweep.simd.into();
        let work_to_the_end = |sweep: &mut WindowSweep| {
            search.work(sweep, u64::MAX);
            search.finish();
        };
        workers::together(
            helpers,
            || work_to_the_end(&mut WindowSweep::with_simd(level)),
            || work_to_the_end(sweep),
        )?;
        lock(&search.scheduler).failure.take().map_or(Ok(()), Err)
    }
}

struct SharedSearch<'a> {
    surface: &'a Surface,
    target: &'a Target<'a>,
    time_slice: u64,
    scheduler: Mutex<Scheduler<'a>>,
    has_work: Condvar,
}

impl<'a> SharedSearch<'a> {
    /// Takes partitions until the search is over, or the `sweep` has settled so many windows in all.
    fn work(&self, sweep: &mut WindowSweep, most_visits: u64) {
        while sweep.visits < most_visits
            && let Some(mut lease) = self.next()
        {
            let visits_before = sweep.visits;
            // The partition's queue stands in for the sweep's own.
            std::mem::swap(&mut sweep.queue, &mut lease.work.queue);
            let outcome = self.run_time_slice(sweep, &mut lease);
            std::mem::swap(&mut sweep.queue, &mut lease.work.queue);
            sweep.lowered.sort_unstable();
            sweep.lowered.dedup();
            let key = lease.work.queue.least_key().filter(|&key| key <= self.target.limit);

            let mut scheduler = lock(&self.scheduler);
            let outcome = outcome.and_then(|()| {
                sweep.lowered.drain(..).try_for_each(|point| {
                    let cost = lease.work.partition.row_from(point)[0];
                    if !self.target.wants(cost) {
                        return Ok(());
                    }
                    scheduler.post(Start { point, cost }, Some(lease.number))
                })
            });
            scheduler.failure = scheduler.failure.take().or(outcome.err());
            scheduler.give_back(lease, sweep.visits - visits_before, key.unwrap_or(WALL));
        }
    }

    /// Waits for a partition that has work. There is none if no thread is left to post any.
    fn next(&self) -> Option<Lease<'a>> {
        loop {
            let mut scheduler = lock(&self.scheduler);
            let lease = if scheduler.failure.is_none() { scheduler.take() } else { None };
            if lease.is_some() || scheduler.is_idle() {
                // To wake a thread takes a system call, so that is done only if there is something for it.
                if scheduler.waiting > 0 && (lease.is_none() || scheduler.peek().is_some()) {
                    self.has_work.notify_one();
                }
                return lease;
            }
            scheduler.waiting += 1;
            let (mut scheduler, _) = self
                .has_work
                .wait_timeout(scheduler, workers::POLL_INTERVAL)
                .unwrap_or_else(PoisonError::into_inner);
            scheduler.waiting -= 1;
            drop(scheduler);
            guard::checkpoint();
        }
    }

    /// Leaves the shared cells that it lowered with the `sweep`.
    fn run_time_slice(&self, sweep: &mut WindowSweep, lease: &mut Lease<'a>) -> Result<(), Error> {
        let Self { surface, target, time_slice, .. } = *self;
        let Work { partition, is_blank, .. } = &mut lease.work;
        sweep.lowered.clear();
        if std::mem::take(is_blank) {
            partition.for_each_run(|run| run.fill(WALL));
            sweep.begin(partition)?;
        }
        let Rect { first, width, .. } = partition.bounds;
        for &PackedStart { cell, cost } in &lease.inbox {
            let point =
                Point::new(first.x + cell as usize % width, first.y + cell as usize / width);
            sweep.lower(partition, target, Start { point, cost })?;
        }
        let end_of_slice = sweep.visits.saturating_add(time_slice);
        let horizon = lease.horizon.min(target.limit);
        while sweep.visits < end_of_slice
            && sweep.queue.least_key().is_some_and(|key| key <= horizon)
            && let Some((corner, _)) = sweep.queue.take()
        {
            sweep.visit(partition, surface, target, corner)?;
        }
        Ok(())
    }

    /// Once the search is over, writes the partitions that it never reached, and applies the limit to the others.
    fn finish(&self) {
        let next = || lock(&self.scheduler).pop();
        while let Some(Work { mut partition, is_blank, .. }) = next() {
            guard::checkpoint();
            if is_blank {
                partition.for_each_run(|run| run.fill(WALL));
            } else if self.target.limit < WALL {
                partition.for_each_run(|run| cut_off(run, self.target.limit));
            }
        }
    }
}

//! One field on several threads: the windows' method, one level up.
//!
//! ```text
//! each thread:  take the idle partition with the cheapest work in its inbox
//!               apply its relaxations, and settle its cheapest windows for one time slice
//!               post a relaxation for each step that leaves it from a cell which was lowered
//! ```
//!
//! A partition has its cells of the field to itself, and one lock guards the inboxes. Every cost held is that of
//! some route, and the search ends when no step lowers any. Only one field is like that, so neither the number of
//! threads nor their order changes a bit of it.

mod scheduler;

use std::sync::{Condvar, Mutex, PoisonError};

use gridbreak_core::guard;
use gridbreak_core::workers::{self, lock};

use super::WindowSweep;
use crate::field::{STRIDE, cut_off};
use crate::params::PackedStart;
use crate::target::Target;
use crate::{Error, Extent, Field, Start, Surface, WALL};
use scheduler::{Lease, PartitionState, Scheduler};

/// How a field is shared among threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Partitioning {
    /// The most threads, the calling one included.
    pub threads: usize,
    /// The cells on a partition's side.
    pub side: usize,
    /// A thread settles at most this many windows of a partition at a time. The costly ones then wait for the
    /// relaxations of other partitions, and fewer are settled twice.
    pub time_slice: u64,
    /// The calling thread settles this many windows before it starts any other.
    pub head_start: u64,
}

impl Partitioning {
    /// The partitioning for so many `threads` on this `extent`. Partitions of 32x32 windows have less boundary, and are
    /// 1.1 times as fast as those of 16x16, but each thread needs about 16. On hills, time slices of 192 windows save up
    /// to a quarter of the visits. The head start is all that a search with a tight limit takes.
    pub fn new(threads: usize, extent: Extent) -> Self {
        const PARTITIONS_FOR_A_THREAD: usize = 16;
        let side = (extent.cells() / PARTITIONS_FOR_A_THREAD / threads.max(1)).isqrt();
        Self {
            threads,
            side: (side / STRIDE).clamp(16, 32) * STRIDE + 1,
            time_slice: 192,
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
        let mut scheduler = Scheduler::new(surface.extent(), self.side.max(1), &mut field.costs)?;
        field.params.starts().try_for_each(|start| scheduler.post(start))?;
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
            let outcome = self.run_time_slice(sweep, &mut lease);
            let mut scheduler = lock(&self.scheduler);
            let outcome = outcome.and_then(|()| {
                sweep.relaxations.drain(..).try_for_each(|relaxation| scheduler.post(relaxation))
            });
            scheduler.failure = scheduler.failure.take().or(outcome.err());
            scheduler.give_back(lease);
        }
    }

    /// Waits for a partition that has work. There is none if no thread is left to post any.
    fn next(&self) -> Option<Lease<'a>> {
        loop {
            let mut scheduler = lock(&self.scheduler);
            let lease = if scheduler.failure.is_none() { scheduler.take() } else { None };
            if lease.is_some() || scheduler.busy == 0 {
                // To wake a thread takes a system call, so that is done only if there is something for it.
                if scheduler.waiting > 0 && (lease.is_none() || !scheduler.order.is_empty()) {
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

    /// Leaves the relaxations for other partitions with the `sweep`.
    fn run_time_slice(&self, sweep: &mut WindowSweep, lease: &mut Lease<'a>) -> Result<(), Error> {
        let Self { surface, target, time_slice, .. } = *self;
        let Lease { partition, inbox, is_blank, .. } = lease;
        if *is_blank {
            partition.for_each_run(|run| run.fill(WALL));
        }
        sweep.begin(partition)?;
        for &PackedStart { cell, cost } in &inbox.relaxations {
            let point = surface.extent().point(cell as usize);
            sweep.relax(partition, surface, target, Start { point, cost })?;
        }
        sweep.queue.reserve(inbox.windows.len())?;
        for (corner, key) in inbox.windows.drain(..) {
            sweep.queue.add(corner, key);
        }
        let end_of_slice = sweep.visits.saturating_add(time_slice);
        while let Some((corner, key)) = sweep.queue.take().filter(|&(_, key)| key <= target.limit) {
            if sweep.visits < end_of_slice {
                sweep.visit(partition, surface, target, corner)?;
            } else {
                inbox.windows.try_reserve(1)?;
                inbox.windows.push((corner, key));
            }
        }
        sweep.relax_exits(partition, surface, target)
    }

    /// Once the search is over, writes the partitions that it never reached, and applies the limit to the others.
    fn finish(&self) {
        let next = || {
            let mut scheduler = lock(&self.scheduler);
            scheduler.order.clear();
            scheduler.all.pop()
        };
        while let Some(PartitionState { partition: Some(mut partition), is_blank, .. }) = next() {
            guard::checkpoint();
            if is_blank {
                partition.for_each_run(|run| run.fill(WALL));
            } else if self.target.limit < WALL {
                partition.for_each_run(|run| cut_off(run, self.target.limit));
            }
        }
    }
}

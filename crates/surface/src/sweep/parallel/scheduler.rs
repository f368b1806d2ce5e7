//! The partitions of one field, and which of them is next. This is all that the threads share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::Point;

use crate::memory::collect;
use crate::params::PackedStart;
use crate::sweep::partition::Partition;
use crate::{Error, Extent, Start, WALL};

/// The work that waits for one partition.
#[derive(Default)]
pub(super) struct Inbox {
    pub(super) relaxations: Vec<PackedStart>,
    /// The corner and the key of each window that its last time slice left over, cheapest first.
    pub(super) windows: Vec<(Point, f64)>,
}

pub(super) struct PartitionState<'a> {
    /// `None` while a thread has it.
    pub(super) partition: Option<Partition<'a>>,
    /// Whether its cells have never been written. The first thread that takes it does that.
    pub(super) is_blank: bool,
    inbox: Inbox,
    /// The least cost in the inbox.
    key: f64,
}

/// What the lock guards.
pub(super) struct Scheduler<'a> {
    extent: Extent,
    side: usize,
    pub(super) all: Vec<PartitionState<'a>>,
    /// The bits of each key, and its partition. An entry counts if that is idle, and still has that key.
    pub(super) order: BinaryHeap<Reverse<(u64, usize)>>,
    /// The threads that have a partition, and those that wait for one.
    pub(super) busy: usize,
    pub(super) waiting: usize,
    pub(super) failure: Option<Error>,
}

/// A partition that a thread has taken, with its inbox.
pub(super) struct Lease<'a> {
    number: usize,
    pub(super) partition: Partition<'a>,
    pub(super) is_blank: bool,
    pub(super) inbox: Inbox,
}

impl<'a> Scheduler<'a> {
    /// Cuts the `costs` of a field into squares with this `side`.
    pub(super) fn new(extent: Extent, side: usize, costs: &'a mut [f64]) -> Result<Self, Error> {
        let mut all = Vec::new();
        all.try_reserve_exact(extent.width().div_ceil(side) * extent.height().div_ceil(side))?;
        for (y, band) in (0..).step_by(side).zip(costs.chunks_mut(side * extent.width())) {
            let mut rows =
                collect(band.chunks_mut(extent.width()).map(|row| row.chunks_mut(side)))?;
            for x in (0..extent.width()).step_by(side) {
                let shares = collect(rows.iter_mut().map(|row| row.next().unwrap_or_default()))?;
                all.push(PartitionState {
                    partition: Some(Partition::of_rows(Point::new(x, y), shares)),
                    is_blank: true,
                    inbox: Inbox::default(),
                    key: WALL,
                });
            }
        }
        Ok(Self { extent, side, all, order: BinaryHeap::new(), busy: 0, waiting: 0, failure: None })
    }

    /// Puts a relaxation into the inbox of the partition that holds its cell.
    pub(super) fn post(&mut self, Start { point, cost }: Start) -> Result<(), Error> {
        let number =
            point.y / self.side * self.extent.width().div_ceil(self.side) + point.x / self.side;
        let state = &mut self.all[number];
        let cell = (point.y * self.extent.width() + point.x) as u32;
        state.inbox.relaxations.try_reserve(1)?;
        state.inbox.relaxations.push(PackedStart { cell, cost });
        if cost < state.key {
            state.key = cost;
            self.order.try_reserve(1)?;
            self.order.push(Reverse((cost.to_bits(), number)));
        }
        Ok(())
    }

    /// The idle partition with the least key.
    pub(super) fn take(&mut self) -> Option<Lease<'a>> {
        loop {
            let Reverse((bits, number)) = self.order.pop()?;
            let state = &mut self.all[number];
            if state.key.to_bits() == bits
                && let Some(partition) = state.partition.take()
            {
                state.key = WALL;
                self.busy += 1;
                return Some(Lease {
                    number,
                    partition,
                    is_blank: std::mem::take(&mut state.is_blank),
                    inbox: std::mem::take(&mut state.inbox),
                });
            }
        }
    }

    pub(super) fn give_back(&mut self, Lease { number, partition, inbox, .. }: Lease<'a>) {
        let state = &mut self.all[number];
        state.key = inbox.windows.first().map_or(state.key, |&(_, key)| key.min(state.key));
        state.inbox.windows = inbox.windows;
        state.partition = Some(partition);
        if state.key != WALL {
            self.order.push(Reverse((state.key.to_bits(), number)));
        }
        self.busy -= 1;
    }

    pub(super) fn helpers_wanted(&self, threads: usize) -> usize {
        let is_done = self.all.iter().all(|state| state.key == WALL);
        if is_done { 0 } else { threads.min(self.all.len()).saturating_sub(1) }
    }
}

//! The partitions of one field, and which of them is next. This is all that the threads share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Point, Rect};

use super::horizon::Horizon;
use crate::memory::collect;
use crate::params::PackedStart;
use crate::sweep::partition::{Ghosts, Partition, Storage};
use crate::sweep::queue::WindowQueue;
use crate::{Error, Start, Surface, WALL};

/// A partition, and what its search keeps from one time slice to the next.
pub(super) struct Work<'a> {
    pub(super) partition: Partition<'a>,
    /// Whether its cells have never been written. The first thread that takes it does that.
    pub(super) is_blank: bool,
    pub(super) queue: WindowQueue,
}

struct PartitionState<'a> {
    bounds: Rect,
    /// `None` while a thread has it.
    work: Option<Work<'a>>,
    /// The new costs of cells that it shares. They are numbered within its bounds.
    inbox: Vec<PackedStart>,
    /// The least key in its inbox and its queue.
    key: f64,
}

/// What the lock guards.
pub(super) struct Scheduler<'a> {
    surface: &'a Surface,
    side: usize,
    all: Vec<PartitionState<'a>>,
    /// The bits of each key, and its partition. An entry counts if that is idle, and still has that key.
    order: BinaryHeap<Reverse<(u64, usize)>>,
    /// The partitions that threads have, each with its key when it was taken.
    leased: Vec<(usize, f64)>,
    horizon: Horizon,
    /// The threads that wait for a partition.
    pub(super) waiting: usize,
    pub(super) failure: Option<Error>,
}

/// A partition that a thread has taken.
pub(super) struct Lease<'a> {
    pub(super) number: usize,
    pub(super) work: Work<'a>,
    pub(super) inbox: Vec<PackedStart>,
    /// Windows with a higher key must wait.
    pub(super) horizon: f64,
}

impl<'a> Scheduler<'a> {
    /// Cuts the `costs` of a field into squares with this `side`, and gives each its `ghosts`.
    pub(super) fn new(
        surface: &'a Surface,
        side: usize,
        costs: &'a mut [f64],
        ghosts: &'a mut Vec<Ghosts>,
        horizon: Horizon,
    ) -> Result<Self, Error> {
        let extent = surface.extent();
        let count = extent.width().div_ceil(side) * extent.height().div_ceil(side);
        *ghosts = collect((0..count).map(|_| Ghosts::default()))?;
        let mut ghosts = ghosts.iter_mut();
        let mut all = Vec::new();
        all.try_reserve_exact(count)?;
        for (y, band) in (0..).step_by(side).zip(costs.chunks_mut(side * extent.width())) {
            let mut rows =
                collect(band.chunks_mut(extent.width()).map(|row| row.chunks_mut(side)))?;
            for (x, ghosts) in (0..extent.width()).step_by(side).zip(&mut ghosts) {
                let shares = collect(rows.iter_mut().map(|row| row.next().unwrap_or_default()))?;
                let rect =
                    Rect { first: Point::new(x, y), width: shares[0].len(), height: shares.len() };
                let partition = Partition::new(surface, rect, Storage::Borrowed(shares), ghosts);
                all.push(PartitionState {
                    bounds: partition.bounds,
                    work: Some(Work { partition, is_blank: true, queue: WindowQueue::default() }),
                    inbox: Vec::new(),
                    key: WALL,
                });
            }
        }
        let (order, leased) = Default::default();
        Ok(Self { surface, side, all, order, leased, horizon, waiting: 0, failure: None })
    }

    /// Posts the new cost of a cell to each partition that has a copy of it, other than the copy at its `sender`.
    pub(super) fn post(&mut self, cell: Start, sender: Option<usize>) -> Result<(), Error> {
        let (width, side) = (self.surface.extent().width(), self.side);
        let across = width.div_ceil(side);
        // Along one axis: the partition that owns a cell, and one that has its ghost; each with its coordinate there.
        let copies = |at: usize, over_seam: Option<(usize, usize)>| {
            let ghost = match at {
                0 => over_seam,
                _ => at.is_multiple_of(side).then(|| (at / side - 1, at)),
            };
            [(at / side, at)].into_iter().chain(ghost)
        };
        let over_seam = self.surface.wraps.then_some((across - 1, width));
        for (row, y) in copies(cell.point.y, None) {
            for (column, x) in copies(cell.point.x % width, over_seam) {
                let number = row * across + column;
                if sender != Some(number) || x != cell.point.x {
                    self.deliver(number, Point::new(x, y), cell.cost)?;
                }
            }
        }
        Ok(())
    }

    fn deliver(&mut self, number: usize, point: Point, cost: f64) -> Result<(), Error> {
        let state = &mut self.all[number];
        let Rect { first, width, .. } = state.bounds;
        let cell = ((point.y - first.y) * width + point.x - first.x) as u32;
        state.inbox.try_reserve(1)?;
        state.inbox.push(PackedStart { cell, cost });
        if cost < state.key {
            state.key = cost;
            self.order.try_reserve(1)?;
            self.order.push(Reverse((cost.to_bits(), number)));
        }
        Ok(())
    }

    /// The idle partition with the least key, unless that is beyond the horizon; and the horizon.
    pub(super) fn peek(&mut self) -> Option<(usize, f64)> {
        loop {
            let &Reverse((bits, number)) = self.order.peek()?;
            let PartitionState { key, work, .. } = &self.all[number];
            if key.to_bits() == bits && work.is_some() {
                let frontier = self.leased.iter().fold(*key, |least, &(_, key)| least.min(key));
                let horizon = self.horizon.beyond(frontier);
                return (*key <= horizon).then_some((number, horizon));
            }
            self.order.pop();
        }
    }

    /// Takes the partition that [`peek`](Self::peek) gives.
    pub(super) fn take(&mut self) -> Option<Lease<'a>> {
        let (number, horizon) = self.peek()?;
        let state = &mut self.all[number];
        self.leased.push((number, std::mem::replace(&mut state.key, WALL)));
        let inbox = std::mem::take(&mut state.inbox);
        Some(Lease { number, work: state.work.take()?, inbox, horizon })
    }

    /// Ends a time slice that made so many `visits` to windows, and left this least `key` in the queue.
    pub(super) fn give_back(
        &mut self,
        Lease { number, work, .. }: Lease<'a>,
        visits: u64,
        key: f64,
    ) {
        let state = &mut self.all[number];
        state.key = state.key.min(key);
        state.work = Some(work);
        if state.key != WALL {
            self.order.push(Reverse((state.key.to_bits(), number)));
        }
        self.leased.retain(|&(other, _)| other != number);
        self.horizon.count(visits);
    }

    /// Whether no thread has a partition, and so none can post any work.
    pub(super) fn is_idle(&self) -> bool {
        self.leased.is_empty()
    }

    /// Removes a partition, once the search is over.
    pub(super) fn pop(&mut self) -> Option<Work<'a>> {
        self.order.clear();
        self.all.pop()?.work
    }

    pub(super) fn helpers_wanted(&self, threads: usize) -> usize {
        let is_done = self.all.iter().all(|state| state.key == WALL);
        if is_done { 0 } else { threads.min(self.all.len()).saturating_sub(1) }
    }
}

//! The tiles of one field, and which of them is next. This is all that the threads share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::Point;

use crate::error::collect;
use crate::origin::Seed;
use crate::sweep::part::Part;
use crate::{Error, Extent, Start, WALL};

/// What a tile has yet to take in.
#[derive(Default)]
pub(super) struct News {
    pub(super) offers: Vec<Seed>,
    /// The corner and the key of each window that its last turn did not come to, cheapest first.
    pub(super) windows: Vec<(Point, f64)>,
}

pub(super) struct Tile<'a> {
    /// `None` while a thread has it.
    pub(super) part: Option<Part<'a>>,
    /// Whether its cells have never been written. The first thread that takes it does that.
    pub(super) is_blank: bool,
    news: News,
    /// The cheapest of those.
    key: f64,
}

/// What the lock guards.
pub(super) struct Tiles<'a> {
    extent: Extent,
    side: usize,
    pub(super) all: Vec<Tile<'a>>,
    /// The bits of each key, and its tile. An entry counts if that tile is idle, and still has that key.
    pub(super) order: BinaryHeap<Reverse<(u64, usize)>>,
    /// The threads that have a tile, and those that wait for one.
    pub(super) busy: usize,
    pub(super) waiting: usize,
    pub(super) failure: Option<Error>,
}

/// A tile that a thread has taken.
pub(super) struct Visit<'a> {
    number: usize,
    pub(super) part: Part<'a>,
    pub(super) is_blank: bool,
    pub(super) news: News,
}

impl<'a> Tiles<'a> {
    pub(super) fn cut(extent: Extent, side: usize, costs: &'a mut [f64]) -> Result<Self, Error> {
        let mut all = Vec::new();
        all.try_reserve_exact(extent.width().div_ceil(side) * extent.height().div_ceil(side))?;
        for (y, band) in (0..).step_by(side).zip(costs.chunks_mut(side * extent.width())) {
            let mut rows =
                collect(band.chunks_mut(extent.width()).map(|row| row.chunks_mut(side)))?;
            for x in (0..extent.width()).step_by(side) {
                let shares = collect(rows.iter_mut().map(|row| row.next().unwrap_or_default()))?;
                all.push(Tile {
                    part: Some(Part::tile(Point::new(x, y), shares)),
                    is_blank: true,
                    news: News::default(),
                    key: WALL,
                });
            }
        }
        Ok(Self { extent, side, all, order: BinaryHeap::new(), busy: 0, waiting: 0, failure: None })
    }

    pub(super) fn post(&mut self, Start { point, cost }: Start) -> Result<(), Error> {
        let number =
            point.y / self.side * self.extent.width().div_ceil(self.side) + point.x / self.side;
        let tile = &mut self.all[number];
        tile.news.offers.try_reserve(1)?;
        tile.news
            .offers
            .push(Seed { cell: (point.y * self.extent.width() + point.x) as u32, cost });
        if cost < tile.key {
            tile.key = cost;
            self.order.try_reserve(1)?;
            self.order.push(Reverse((cost.to_bits(), number)));
        }
        Ok(())
    }

    /// The idle tile with the cheapest offer.
    pub(super) fn take(&mut self) -> Option<Visit<'a>> {
        loop {
            let Reverse((bits, number)) = self.order.pop()?;
            let tile = &mut self.all[number];
            if tile.key.to_bits() == bits
                && let Some(part) = tile.part.take()
            {
                tile.key = WALL;
                self.busy += 1;
                return Some(Visit {
                    number,
                    part,
                    is_blank: std::mem::take(&mut tile.is_blank),
                    news: std::mem::take(&mut tile.news),
                });
            }
        }
    }

    pub(super) fn give_back(&mut self, Visit { number, part, news, .. }: Visit<'a>) {
        let tile = &mut self.all[number];
        tile.key = news.windows.first().map_or(tile.key, |&(_, key)| key.min(tile.key));
        tile.news.windows = news.windows;
        tile.part = Some(part);
        if tile.key != WALL {
            self.order.push(Reverse((tile.key.to_bits(), number)));
        }
        self.busy -= 1;
    }

    pub(super) fn helpers_wanted(&self, threads: usize) -> usize {
        let is_done = self.all.iter().all(|tile| tile.key == WALL);
        if is_done { 0 } else { threads.min(self.all.len()).saturating_sub(1) }
    }
}

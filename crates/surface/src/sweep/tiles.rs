//! One field on several threads: the windows' method, one level up.
//!
//! ```text
//! each thread:  take the idle tile with the cheapest offer
//!               accept its offers, and settle its cheapest windows for one turn
//!               post an offer for each step that leaves it from a cell which was lowered
//! ```
//!
//! A *tile* has its cells of the field to itself, and one lock guards the offers. Every cost held is that of
//! some route, and the search ends when no step gains. Only one field is like that, so neither the number of
//! threads nor their order changes a bit of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Condvar, Mutex, PoisonError};

use gridbreak_core::crew::{self, lock};
use gridbreak_core::{Point, guard};

use super::Sweep;
use super::part::Part;
use crate::aim::Aim;
use crate::error::collect;
use crate::field::{BLOCK, cut_off};
use crate::origin::Seed;
use crate::{Error, Extent, Field, Start, Surface, WALL};

/// How a field is shared among threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The most threads, the calling one included.
    pub threads: usize,
    /// The cells on a tile's side.
    pub side: usize,
    /// A thread settles at most this many windows of a tile in one turn. The costly ones then wait for the offers of
    /// other tiles, and fewer are settled twice.
    pub turn: u64,
    /// The calling thread settles this many windows before it starts any other.
    pub head_start: u64,
}

impl Tiling {
    /// On a smaller surface, a second thread gains less than the tiles cost.
    pub const FEWEST_CELLS: usize = 1 << 19;

    /// The tiling for so many `threads` on this `extent`. Tiles of 32x32 windows have less edge, and are 1.1 times
    /// as fast as those of 16x16, but each thread needs about 16. On hills, turns of 192 windows save up to a quarter of
    /// the visits. The head start is about two milliseconds, which is all that a search with a tight limit takes.
    pub fn new(threads: usize, extent: Extent) -> Self {
        const TILES_FOR_A_THREAD: usize = 16;
        let side = (extent.cells() / TILES_FOR_A_THREAD / threads.max(1)).isqrt();
        Self {
            threads,
            side: (side / BLOCK).clamp(16, 32) * BLOCK + 1,
            turn: 192,
            head_start: 1024,
        }
    }

    /// Fills a `field` that is blank.
    pub(crate) fn spread(
        self,
        sweep: &mut Sweep,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<(), Error> {
        let mut tiles = Tiles::cut(surface.extent(), self.side.max(1), &mut field.costs)?;
        field.origin.starts().try_for_each(|start| tiles.post(start))?;
        let job = Job {
            surface,
            aim,
            turn: self.turn.max(1),
            tiles: Mutex::new(tiles),
            has_news: Condvar::new(),
        };

        let alone_until = sweep.visits.saturating_add(self.head_start);
        job.work(sweep, alone_until);
        let helpers = lock(&job.tiles).helpers_wanted(self.threads);
        let level = sweep.simd.into();
        let finish = |sweep: &mut Sweep| {
            job.work(sweep, u64::MAX);
            job.tidy();
        };
        crew::together(helpers, || finish(&mut Sweep::with_simd(level)), || finish(sweep))?;
        lock(&job.tiles).failure.take().map_or(Ok(()), Err)
    }
}

/// What a tile has yet to take in.
#[derive(Default)]
struct News {
    offers: Vec<Seed>,
    /// The corner and the key of each window that its last turn did not come to, cheapest first.
    windows: Vec<(Point, f64)>,
}

struct Tile<'a> {
    /// `None` while a thread has it.
    part: Option<Part<'a>>,
    /// Whether its cells have never been written. The first thread that takes it does that.
    is_blank: bool,
    news: News,
    /// The cheapest of those.
    key: f64,
}

/// What the lock guards.
struct Tiles<'a> {
    extent: Extent,
    side: usize,
    all: Vec<Tile<'a>>,
    /// The bits of each key, and its tile. An entry counts if that tile is idle, and still has that key.
    order: BinaryHeap<Reverse<(u64, usize)>>,
    /// The threads that have a tile, and those that wait for one.
    busy: usize,
    waiting: usize,
    failure: Option<Error>,
}

/// A tile that a thread has taken.
struct Visit<'a> {
    number: usize,
    part: Part<'a>,
    is_blank: bool,
    news: News,
}

impl<'a> Tiles<'a> {
    fn cut(extent: Extent, side: usize, costs: &'a mut [f64]) -> Result<Self, Error> {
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

    fn post(&mut self, Start { point, cost }: Start) -> Result<(), Error> {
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
    fn take(&mut self) -> Option<Visit<'a>> {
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

    fn give_back(&mut self, Visit { number, part, news, .. }: Visit<'a>) {
        let tile = &mut self.all[number];
        tile.key = news.windows.first().map_or(tile.key, |&(_, key)| key.min(tile.key));
        tile.news.windows = news.windows;
        tile.part = Some(part);
        if tile.key != WALL {
            self.order.push(Reverse((tile.key.to_bits(), number)));
        }
        self.busy -= 1;
    }

    fn helpers_wanted(&self, threads: usize) -> usize {
        let is_done = self.all.iter().all(|tile| tile.key == WALL);
        if is_done { 0 } else { threads.min(self.all.len()).saturating_sub(1) }
    }
}

struct Job<'a> {
    surface: &'a Surface,
    aim: &'a Aim,
    turn: u64,
    tiles: Mutex<Tiles<'a>>,
    has_news: Condvar,
}

impl<'a> Job<'a> {
    /// Visits tiles until the search is over, or the `sweep` has settled so many windows in all.
    fn work(&self, sweep: &mut Sweep, most_visits: u64) {
        while sweep.visits < most_visits
            && let Some(mut visit) = self.next()
        {
            let outcome = self.settle(sweep, &mut visit);
            let mut tiles = lock(&self.tiles);
            let outcome = outcome
                .and_then(|()| sweep.offers.drain(..).try_for_each(|offer| tiles.post(offer)));
            tiles.failure = tiles.failure.take().or(outcome.err());
            tiles.give_back(visit);
        }
    }

    /// Waits for a tile that has offers. There is none if no thread is left to make any.
    fn next(&self) -> Option<Visit<'a>> {
        loop {
            let mut tiles = lock(&self.tiles);
            let visit = if tiles.failure.is_none() { tiles.take() } else { None };
            if visit.is_some() || tiles.busy == 0 {
                // To wake a thread takes a call to the system, so that is done only if there is something for it.
                if tiles.waiting > 0 && (visit.is_none() || !tiles.order.is_empty()) {
                    self.has_news.notify_one();
                }
                return visit;
            }
            tiles.waiting += 1;
            let (mut tiles, _) = self
                .has_news
                .wait_timeout(tiles, crew::NAP)
                .unwrap_or_else(PoisonError::into_inner);
            tiles.waiting -= 1;
            drop(tiles);
            guard::checkpoint();
        }
    }

    /// Leaves the offers for other tiles with the `sweep`.
    fn settle(&self, sweep: &mut Sweep, visit: &mut Visit<'a>) -> Result<(), Error> {
        let Self { surface, aim, turn, .. } = *self;
        let part = &mut visit.part;
        if visit.is_blank {
            part.for_each_run(|run| run.fill(WALL));
        }
        sweep.begin(part)?;
        for &Seed { cell, cost } in &visit.news.offers {
            sweep.accept(
                part,
                surface,
                aim,
                Start { point: surface.extent().point(cell as usize), cost },
            )?;
        }
        let windows = &mut visit.news.windows;
        sweep.list.reserve(windows.len())?;
        for (corner, key) in windows.drain(..) {
            sweep.list.add(corner, key);
        }
        let end_of_turn = sweep.visits.saturating_add(turn);
        while let Some((corner, key)) = sweep.list.take().filter(|&(_, key)| key <= aim.limit) {
            if sweep.visits < end_of_turn {
                sweep.visit(part, surface, aim, corner)?;
            } else {
                windows.try_reserve(1)?;
                windows.push((corner, key));
            }
        }
        sweep.make_offers(part, surface, aim)
    }

    /// Once the search is over, writes the tiles that it never came to, and applies the limit to the others.
    fn tidy(&self) {
        let next = || {
            let mut tiles = lock(&self.tiles);
            tiles.order.clear();
            tiles.all.pop()
        };
        while let Some(Tile { part: Some(mut part), is_blank, .. }) = next() {
            guard::checkpoint();
            if is_blank {
                part.for_each_run(|run| run.fill(WALL));
            } else if self.aim.limit < WALL {
                part.for_each_run(|run| cut_off(run, self.aim.limit));
            }
        }
    }
}

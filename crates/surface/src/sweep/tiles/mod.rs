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

mod board;

use std::sync::{Condvar, Mutex, PoisonError};

use gridbreak_core::crew::{self, lock};
use gridbreak_core::guard;

use super::Sweep;
use crate::aim::Aim;
use crate::field::{BLOCK, cut_off};
use crate::origin::Seed;
use crate::{Error, Extent, Field, Start, Surface, WALL};
use board::{Tile, Tiles, Visit};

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

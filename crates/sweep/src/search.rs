//! The search itself: settle the cheapest band, and pass its edges on to the two beside it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Simd;
use gridbreak_core::meter::{Meter, Tally, reserved};
use gridbreak_core::{Grid, Point, Source};

use crate::board::Board;
use crate::diagonal::{Cost, Diagonal, Lanes, Pass, move_one_row};
use crate::policy::{BAND, OVERLAP};

/// Some diagonals in a row, both ends included.
#[derive(Clone, Copy, Debug)]
struct Span {
    first: usize,
    last: usize,
}

impl Span {
    #[inline(always)]
    fn contains(self, diagonal: usize) -> bool {
        (self.first..=self.last).contains(&diagonal)
    }

    /// The span of `diagonal`, and of `others` if there are any.
    #[inline(always)]
    fn with(others: Option<Self>, diagonal: usize) -> Self {
        let Self { first, last } = others.unwrap_or(Self { first: diagonal, last: diagonal });
        Self { first: first.min(diagonal), last: last.max(diagonal) }
    }
}

/// What a band has yet to pass on: the diagonals that changed, and their least new cost.
#[derive(Clone, Copy, Debug)]
struct Pending {
    changed: Span,
    least: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Search<C> {
    pub(crate) board: Board<C>,
    pending: Vec<Option<Pending>>,
    /// The bands with something pending, by their least new cost.
    order: BinaryHeap<Reverse<(u32, usize)>>,
    /// A copy of the diagonal at a band's edge.
    edge: Vec<Lanes<C>>,
    /// The diagonals relaxed so far.
    work: u64,
}

/// What a search is asked for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) sources: &'a [Source],
    /// It may stop once every cost below the cheapest of these is right,
    pub(crate) goals: &'a [Point],
    /// or every cost up to this one.
    pub(crate) limit: u32,
    /// It gives up after the work of this many passes over the grid.
    pub(crate) passes: u32,
}

impl<C: Cost> Search<C> {
    /// Returns the cost of the cheapest goal, unless it gives up.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        request: Request<'_>,
        mut tally: Option<&mut Tally>,
    ) -> Option<Option<u32>> {
        self.board.load(
            simd,
            request.grid,
            request.sources.first().map_or(Point::new(0, 0), |source| source.point()),
        );
        self.start(request);
        let (diagonals, mut best) = (self.board.layout.diagonals, self.cheapest(request.goals));
        while let Some(Reverse((least, band))) = self.order.pop()
            && least <= request.limit
            && best.is_none_or(|best| least < best)
        {
            let Some(Pending { changed, .. }) = self.pending[band].take() else { continue };
            let whole =
                Span { first: band * BAND, last: diagonals.min((band + 1) * BAND + OVERLAP) - 1 };
            let budget = u64::from(request.passes) * diagonals as u64;
            let layout = self.board.layout;
            let mut visit = |diagonal| {
                if let Some(tally) = &mut tally {
                    tally.visit(least, 0);
                    tally.runs_at(simd.level().into());
                    tally.covers(layout.points(diagonal));
                }
            };
            let changed = self.settle(simd, whole, changed, budget, &mut visit)?;
            if changed.last == whole.last {
                self.pass_on::<true, S>(simd, band, whole.last);
            }
            if changed.first == whole.first {
                self.pass_on::<false, S>(simd, band, whole.first);
            }
            best = self.cheapest(request.goals);
        }
        tally.into_iter().for_each(|tally| tally.stop(0));
        Some(best)
    }

    fn start(&mut self, Request { grid, sources, .. }: Request<'_>) {
        self.pending.clear();
        self.pending.resize(
            self.board.layout.diagonals.saturating_sub(OVERLAP).div_ceil(BAND).max(1),
            None,
        );
        self.order.clear();
        self.work = 0;
        for source in sources.iter().filter(|source| grid.cost(source.point()).is_some()) {
            let place = self.board.layout.place(source.point());
            let cost = &mut self.board.costs[place.vector].0[place.lane];
            *cost = C::from(source.cost() as u8).min(*cost);
            let band = (place.diagonal / BAND).min(self.pending.len() - 1);
            self.mark(band, place.diagonal, source.cost());
        }
    }

    fn cheapest(&self, goals: &[Point]) -> Option<u32> {
        goals.iter().filter_map(|&goal| self.board.cost(goal)).min()
    }

    /// Notes that a `diagonal` of a `band` has changed, to costs of `least` and more.
    fn mark(&mut self, band: usize, diagonal: usize, least: u32) {
        let pending = &mut self.pending[band];
        if pending.is_none_or(|pending| least < pending.least) {
            self.order.push(Reverse((least, band)));
        }
        *pending = Some(Pending {
            changed: Span::with(pending.map(|pending| pending.changed), diagonal),
            least: pending.map_or(least, |pending| pending.least.min(least)),
        });
    }

    /// Sweeps back and forth in a `band` until nothing changes. Returns all that has changed.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        band: Span,
        mut all: Span,
        budget: u64,
        visit: &mut impl FnMut(usize),
    ) -> Option<Span> {
        let widened = |span, by: Span| Span::with(Some(Span::with(Some(span), by.first)), by.last);
        // What changed from outside has to be passed on in both directions.
        all = self.sweep::<true, S>(simd, band, all, visit).map_or(all, |more| widened(all, more));
        let mut changed = all;
        while self.work <= budget {
            let Some(back) = self.sweep::<false, S>(simd, band, changed, visit) else {
                return Some(all);
            };
            all = widened(all, back);
            let Some(forth) = self.sweep::<true, S>(simd, band, back, visit) else {
                return Some(all);
            };
            (all, changed) = (widened(all, forth), forth);
        }
        None
    }

    /// Passes the `changed` diagonals on in one direction, as far as that changes anything in the
    /// `band`. Returns what it changed.
    #[inline(always)]
    fn sweep<const FORWARD: bool, S: Simd>(
        &mut self,
        simd: S,
        band: Span,
        changed: Span,
        visit: &mut impl FnMut(usize),
    ) -> Option<Span> {
        let Board { layout, costs, entries, .. } = &mut self.board;
        let (start, end) =
            if FORWARD { (changed.first, band.last) } else { (changed.last, band.first) };
        let between = start.min(end) * layout.vectors..(start.max(end) + 1) * layout.vectors;
        let mut pass = Pass::<C, FORWARD> {
            costs: &mut costs[between.clone()],
            entries: &entries[between],
            vectors: layout.vectors,
        };

        let (mut at, mut lowered, mut from) = (start, None, pass.next()?);
        for mut to in pass {
            at = if FORWARD { at + 1 } else { at - 1 };
            visit(at);
            if to.relax::<FORWARD, S>(simd, from.costs) {
                lowered = Some(Span::with(lowered, at));
            } else if !changed.contains(at) {
                // Nothing changed here, and nothing further on had changed before.
                break;
            }
            from = to;
        }
        self.work += at.abs_diff(start) as u64;
        lowered
    }

    /// Relaxes the first diagonal beyond the one at a band's `edge`.
    #[inline(always)]
    fn pass_on<const FORWARD: bool, S: Simd>(&mut self, simd: S, band: usize, edge: usize) {
        let Board { layout, costs, entries, .. } = &mut self.board;
        let (vectors, last) = (layout.vectors, layout.diagonals - 1);
        costs[edge * vectors..][..vectors].clone_into(&mut self.edge);
        let wraps = edge == if FORWARD { last } else { 0 };
        if wraps {
            // Where the diagonals wrap round, they go on one row further.
            move_one_row::<FORWARD, C, S>(simd, &mut self.edge);
        }
        let (band, beyond) = match (FORWARD, wraps) {
            (true, false) => (band + 1, edge + 1),
            (true, true) => (0, 0),
            (false, false) => (band - 1, edge - 1),
            (false, true) => (self.pending.len() - 1, last),
        };
        let mut diagonal = Diagonal {
            costs: &mut costs[beyond * vectors..],
            entries: &entries[beyond * vectors..],
        };
        self.work += 1;
        if let Some(least) = diagonal.relax_to_least::<FORWARD, S>(simd, &self.edge) {
            self.mark(band, beyond, least.into());
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        let order = self.order.capacity() * size_of::<(u32, usize)>();
        self.board.scratch_bytes() + reserved(&self.pending) + reserved(&self.edge) + order
    }
}

//! The order of the work: settle the cheapest band, and pass its edges on to those around it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use fearless_simd::Level as Instructions;
use gridbreak_core::guard;
use gridbreak_core::meter::{Meter, Tally, reserved};
use gridbreak_core::{Grid, Point, Source};

use crate::band::{Band, Settled};
use crate::board::DiagonalBoard;
use crate::layout::Orientation;
use crate::policy::{BAND, OVERLAP};
use crate::width::LaneWidth;

/// What a search is asked for.
#[derive(Clone, Copy)]
pub(crate) struct SweepRequest<'a> {
    pub(crate) simd: Instructions,
    pub(crate) grid: &'a Grid,
    pub(crate) orientation: Orientation,
    pub(crate) sources: &'a [Source],
    /// It may stop once every cost below the cheapest of these is right,
    pub(crate) goals: &'a [Point],
    /// or every cost up to this one.
    pub(crate) limit: u32,
    /// It gives up once it has made more than this many rounds for each band that it has come to.
    pub(crate) budget: u32,
}

/// Why a search has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoAnswer {
    /// A cost that it was asked for may not fit its lanes.
    TooNarrow,
    GaveUp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BandSearch<W: LaneWidth> {
    pub(crate) board: DiagonalBoard<W>,
    bands: Bands,
    /// The indices of the goals, in order.
    goals: Vec<usize>,
}

/// The bands that have a change to pass on, counted through all the strips.
#[derive(Clone, Debug, Default)]
struct Bands {
    /// For each, the least of its new costs, or one of the two marks below.
    least: Vec<u32>,
    order: BinaryHeap<Reverse<(u32, u32)>>,
    /// How many have ever had one.
    reached: u64,
}

/// About a millisecond of work.
const ROUNDS_BETWEEN_CHECKPOINTS: u64 = 4096;
const NOT_REACHED: u32 = u32::MAX;
const SETTLED: u32 = u32::MAX - 1;

impl Bands {
    /// Notes that a cell of this `band` has been lowered to `cost`.
    #[inline]
    fn mark(&mut self, band: usize, cost: u32) {
        let (least, cost) = (&mut self.least[band], cost.min(SETTLED - 1));
        if cost < *least {
            self.reached += u64::from(*least == NOT_REACHED);
            *least = cost;
            self.order.push(Reverse((cost, band as u32)));
        }
    }

    /// The band with the least new cost, and that cost.
    fn take(&mut self) -> Option<(usize, u32)> {
        loop {
            let Reverse((cost, band)) = self.order.pop()?;
            if self.least[band as usize] == cost {
                self.least[band as usize] = SETTLED;
                return Some((band as usize, cost));
            }
        }
    }
}

impl<W: LaneWidth> BandSearch<W> {
    /// Returns the cost of the cheapest goal.
    pub(crate) fn run(
        &mut self,
        request: SweepRequest<'_>,
        mut tally: Option<&mut Tally>,
    ) -> Result<Option<u32>, NoAnswer> {
        self.start(request);
        let (across, none) = (self.board.layout.diagonals / BAND, W::NONE.into());
        let (mut best, mut rounds) = (none, 0);
        let mut next_checkpoint = ROUNDS_BETWEEN_CHECKPOINTS;
        // A key's route is read from its neighbours, which may have the goal's own key.
        while let Some((band, least)) = self.bands.take()
            && least <= request.limit
            && least < best.saturating_add(W::BACKWARD.into())
        {
            let (strip, first) = (band / across, band % across * BAND);
            let diagonals = first..self.board.layout.diagonals.min(first + BAND + OVERLAP);
            let settled = self.settle(request.simd, strip, diagonals.clone());
            self.pass_to_other_strips(strip, diagonals.clone());
            best = best.min(self.cheapest_goal(strip, diagonals.clone()));
            if let Some(tally) = &mut tally {
                self.count(tally, least, strip, diagonals, &settled);
            }
            // To pass its edges on takes about as long as a round.
            rounds += u64::from(settled.rounds) + 1;
            if rounds >= next_checkpoint {
                guard::checkpoint();
                next_checkpoint = rounds + ROUNDS_BETWEEN_CHECKPOINTS;
            }
            if rounds > u64::from(request.budget) * self.bands.reached {
                return Err(NoAnswer::GaveUp);
            } else if W::BACKWARD > 0 && least % 256 > 200 {
                // So many backward steps will soon carry, and there is no need to wait for that.
                return Err(NoAnswer::TooNarrow);
            }
        }
        tally.into_iter().for_each(|tally| tally.stop(0));
        let is_sure = W::BACKWARD == 0 && !W::is_nearly_full(best.min(request.limit).min(none - 1));
        if is_sure || !self.board.is_nearly_full(request.simd) {
            Ok((best != none).then_some(best))
        } else {
            Err(NoAnswer::TooNarrow)
        }
    }

    fn start(
        &mut self,
        SweepRequest { simd, grid, orientation, sources, goals, .. }: SweepRequest<'_>,
    ) {
        let Self { board, bands, .. } = self;
        board.load(simd, grid, orientation);
        bands.least.clear();
        guard::resize(
            &mut bands.least,
            board.layout.strips * board.layout.diagonals / BAND,
            NOT_REACHED,
        );
        bands.order.clear();
        bands.reached = 0;
        for source in sources.iter().filter(|source| grid.cost(source.point()).is_some()) {
            if let Some(index) = board.index(source.point())
                && source.cost() < board.costs[index].into()
            {
                board.costs[index] = (source.cost() as u8).into();
                bands.mark(index / (BAND * board.layout.length), source.cost());
            }
        }
        self.goals.clear();
        guard::reserve(&mut self.goals, goals.len());
        self.goals.extend(goals.iter().filter_map(|&goal| board.index(goal)));
        self.goals.sort_unstable();
    }

    /// Settles some `diagonals` of a `strip`, and marks the bands before and after them.
    fn settle(&mut self, simd: Instructions, strip: usize, diagonals: Range<usize>) -> Settled {
        let DiagonalBoard { layout, costs, weights, .. } = &mut self.board;
        let lanes = strip * layout.strip_length()..(strip + 1) * layout.strip_length();
        let before = diagonals.start.checked_sub(1).unwrap_or(layout.diagonals - 1);
        let after = if diagonals.end == layout.diagonals { 0 } else { diagonals.end };
        let band =
            Band::<W> { costs: &mut costs[lanes.clone()], weights: &weights[lanes], diagonals };
        let settled = band.settle(simd, layout.vectors);
        for (diagonal, least) in [(before, settled.before), (after, settled.after)] {
            least.into_iter().for_each(|least| {
                self.bands.mark((strip * layout.diagonals + diagonal) / BAND, least)
            });
        }
        settled
    }

    /// Steps from a band's top row to the strip above, and from its bottom row to the one below.
    #[inline]
    fn pass_to_other_strips(&mut self, strip: usize, diagonals: Range<usize>) {
        let DiagonalBoard { layout, costs, weights, .. } = &mut self.board;
        let (rows, costs, weights) = (layout.rows_of(strip), &mut **costs, &**weights);
        let mut pass = |from: usize, to: usize, other: usize, extra: u8| {
            for x in diagonals
                .clone()
                .map(|diagonal| layout.column(from, diagonal))
                .filter(|&x| x < layout.width)
            {
                let (here, there) =
                    (layout.index(Point::new(x, from)), layout.index(Point::new(x, to)));
                let cost = costs[here]
                    .into()
                    .saturating_add(weights[there].into())
                    .saturating_add(extra.into());
                if cost < costs[there].into() {
                    costs[there] = cost.try_into().unwrap_or(W::NONE);
                    let diagonal = x + to - other * layout.strip_rows;
                    let diagonal = diagonal.checked_sub(layout.diagonals).unwrap_or(diagonal);
                    self.bands.mark((other * layout.diagonals + diagonal) / BAND, cost);
                }
            }
        };
        if strip > 0 {
            pass(rows.start, rows.start - 1, strip - 1, W::BACKWARD);
        }
        if strip + 1 < layout.strips {
            pass(rows.end - 1, rows.end, strip + 1, 0);
        }
    }

    /// The least cost of a goal on these `diagonals` of a `strip`.
    fn cheapest_goal(&self, strip: usize, diagonals: Range<usize>) -> u32 {
        let DiagonalBoard { layout, costs, .. } = &self.board;
        let [start, end] = [diagonals.start, diagonals.end]
            .map(|it| strip * layout.strip_length() + it * layout.length);
        let goals = self.goals[self.goals.partition_point(|&goal| goal < start)..].iter();
        goals
            .take_while(|&&goal| goal < end)
            .map(|&goal| costs[goal].into())
            .min()
            .unwrap_or(u32::MAX)
    }

    /// Tells `tally` of each diagonal that each pass lowered.
    #[cold]
    fn count(
        &self,
        tally: &mut Tally,
        least: u32,
        strip: usize,
        diagonals: Range<usize>,
        settled: &Settled,
    ) {
        let DiagonalBoard { layout, orientation, .. } = &self.board;
        tally.runs_at(settled.simd.into());
        // A pass starts from one of the band's two ends, and does not lower that.
        let round = (1..diagonals.len()).chain((0..diagonals.len() - 1).rev());
        let visits = (0..settled.rounds).flat_map(|_| round.clone());
        visits.clone().for_each(|_| tally.visit(least, self.bands.order.len()));
        let cells = |diagonal| {
            let places =
                layout.rows_of(strip).map(move |y| Point::new(layout.column(y, diagonal), y));
            places.filter(|place| place.x < layout.width).map(|place| orientation.undo(place))
        };
        tally.covers_in_turn(diagonals.map(cells), visits);
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        let order = self.bands.order.capacity() * size_of::<(u32, u32)>();
        self.board.scratch_bytes() + reserved(&self.bands.least) + reserved(&self.goals) + order
    }
}

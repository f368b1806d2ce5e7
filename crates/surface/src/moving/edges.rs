//! Pricing many steps at once, in loops that the compiler turns into vectors.
//!
//! An *edge* joins a cell to an earlier neighbour, and has two prices: *there*, from the earlier
//! cell to the later, and *back*. Four edges for each cell hold all eight steps.
//!
//! ```text
//! a b c      x has edges to a, b, c and d
//! d x
//! ```

use std::ops::Range;

use super::direction::Direction;
use super::moves;
use crate::{Rules, Slope, Step, WALL};

/// The direction of each edge's step there. With four neighbours, only the first two exist.
pub(crate) const EDGES: [Direction; 4] =
    [Direction::Down, Direction::Right, Direction::DownRight, Direction::DownLeft];

/// Some rows of a surface, or a copy of part of it.
#[derive(Clone, Copy)]
pub(crate) struct CellRows<'a> {
    pub(crate) rules: Rules,
    /// From a cell to the one under it.
    pub(crate) stride: usize,
    pub(crate) costs: &'a [f64],
    pub(crate) heights: Option<(Slope, &'a [f64])>,
    /// A plane for each [`Direction`].
    pub(crate) moves: Option<[&'a [f64]; 8]>,
}

impl CellRows<'_> {
    /// From the earlier cell of an `edge` to the later.
    #[inline(always)]
    pub(crate) fn gap(&self, edge: Direction) -> usize {
        let [down, across] = edge.offset();
        (down as usize * self.stride).wrapping_add_signed(across.into())
    }

    /// Whether every step costs what the step back does.
    #[inline(always)]
    pub(crate) fn is_symmetric(&self) -> bool {
        self.rules.step == Step::Mean && self.heights.is_none() && self.moves.is_none()
    }

    /// Prices one kind of `edge` for a run of later `cells`. `length` takes a place in that run.
    /// If the prices are symmetric, `back` means nothing.
    #[inline(always)]
    pub(crate) fn price(
        &self,
        edge: Direction,
        cells: Range<usize>,
        length: impl Fn(usize) -> f64,
        [there, back]: [&mut [f64]; 2],
    ) {
        let count = cells.len();
        let (there, back) = (&mut there[..count], &mut back[..count]);
        let (later, earlier) = (cells.start, cells.start - self.gap(edge));
        let (from, to) = (&self.costs[earlier..][..count], &self.costs[later..][..count]);
        if self.rules.step == Step::Enter {
            for at in 0..count {
                there[at] =
                    Step::Enter.price(from[at], to[at], length(at)) + wall_penalty(from[at]);
                back[at] = Step::Enter.price(to[at], from[at], length(at)) + wall_penalty(to[at]);
            }
        } else {
            for at in 0..count {
                there[at] = Step::Mean.price(from[at], to[at], length(at));
            }
            if !self.is_symmetric() {
                back.copy_from_slice(there);
            }
        }
        if edge.is_diagonal() && !self.rules.cuts_corners {
            let over_end = &self.costs[later - self.stride..][..count];
            let under_start = &self.costs[earlier + self.stride..][..count];
            block_corners(there, over_end, under_start);
            if !self.is_symmetric() {
                block_corners(back, over_end, under_start);
            }
        }
        if let Some((slope, heights)) = self.heights {
            let heights = [&heights[earlier..][..count], &heights[later..][..count]];
            // Each rule gets a loop of its own, with no choice left inside it.
            match slope {
                Slope::Tobler => add_slope(Slope::Tobler, heights, length, there, back),
                Slope::RWalk => add_slope(Slope::RWalk, heights, length, there, back),
            }
        }
        if let Some(planes) = &self.moves {
            let out = &planes[edge as usize][earlier..][..count];
            let home = &planes[edge.opposite() as usize][later..][..count];
            for at in 0..count {
                there[at] = moves::price(there[at], out[at]);
                back[at] = moves::price(back[at], home[at]);
            }
        }
    }
}

/// Infinity for a wall, and 0 for any other `cost`. To add this blocks a step, or changes nothing.
#[inline(always)]
pub(crate) fn wall_penalty(cost: f64) -> f64 {
    if cost == WALL { WALL } else { 0.0 }
}

#[inline(always)]
fn block_corners(prices: &mut [f64], one_side: &[f64], other_side: &[f64]) {
    for at in 0..prices.len() {
        prices[at] += wall_penalty(one_side[at] + other_side[at]);
    }
}

#[inline(always)]
fn add_slope(
    slope: Slope,
    [from, to]: [&[f64]; 2],
    length: impl Fn(usize) -> f64,
    there: &mut [f64],
    back: &mut [f64],
) {
    for at in 0..there.len() {
        [there[at], back[at]] = slope.prices([there[at], back[at]], to[at] - from[at], length(at));
    }
}

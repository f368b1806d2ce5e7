//! How far a search has to go, and in which order.

use std::ops::RangeInclusive;

use gridbreak_core::Point;

use crate::numbers::{greater, lesser};
use crate::prepared::landmarks::{LandmarkBound, TOWARD_THE_GOAL};
use crate::{Lengths, SearchParams, Surface, Travel, WALL};

/// On even ground, many routes tie but for their rounding. So a route's search passes on only a cost that fell below
/// this share of what it was.
const BEYOND_ROUNDING: f64 = 1.0 - 1.0 / (1_u64 << 46) as f64;
/// A route may therefore cost up to this many times the least, and its search goes that far beyond its limit.
pub(crate) const ROUNDING: f64 = 1.0 + 1.0 / (1_u64 << 30) as f64;

/// What a search is for: every cell up to a limit, or the nearest of some goals.
#[derive(Debug)]
pub(crate) struct Target<'a> {
    /// No cost above this is wanted.
    pub(crate) limit: f64,
    pub(crate) travel: Travel,
    /// By row and then by column. None is on a wall.
    goals: &'a [Point],
    /// The top left and the bottom right of their bounding box.
    corners: [Point; 2],
    /// `None` for a field, with any angle, and where steps may be free.
    pub(crate) heuristic: Option<Heuristic>,
    pub(crate) landmark_bound: Option<&'a LandmarkBound<'a>>,
    /// A cost counts as improved if it falls below this share of what it was.
    pub(crate) improvement: f64,
}

/// A*'s heuristic: the octile distance to the goals' bounding box, at the least price of each kind of step.
/// It is all in floats and has no branch, so a loop over it becomes vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Heuristic {
    prices: Lengths,
    /// The [`coordinates`] of the box's top left and bottom right.
    low: [f64; 2],
    high: [f64; 2],
    /// The steps from the box's right side over the seam to its left, or infinity if the surface does not wrap.
    around: f64,
}

/// A point's column and row.
#[inline(always)]
pub(crate) fn coordinates(point: Point) -> [f64; 2] {
    // From a signed number, that is one instruction.
    [f64::from(point.x as i32), f64::from(point.y as i32)]
}

impl Heuristic {
    fn new(surface: &Surface, [low, high]: [Point; 2]) -> Option<Self> {
        let prices = surface.least_prices().map(|price| price * TOWARD_THE_GOAL);
        let around =
            if surface.wraps { (surface.extent().width() - (high.x - low.x)) as f64 } else { WALL };
        (prices.diagonal > 0.0).then_some(Self {
            prices,
            low: coordinates(low),
            high: coordinates(high),
            around,
        })
    }

    #[inline(always)]
    pub(crate) fn estimate(self, from: [f64; 2]) -> f64 {
        let gap = |axis: usize| {
            greater(greater(self.low[axis] - from[axis], from[axis] - self.high[axis]), 0.0)
        };
        self.prices.distance(lesser(gap(0), self.around - gap(0)), gap(1))
    }
}

impl<'a> Target<'a> {
    pub(crate) fn every_cell(params: &SearchParams) -> Self {
        Self {
            limit: params.limit,
            travel: params.travel,
            goals: &[],
            corners: Default::default(),
            heuristic: None,
            landmark_bound: None,
            improvement: 1.0,
        }
    }

    /// The nearest of some open `goals`, which are sorted by row and then by column. There is at least one.
    pub(crate) fn nearest(
        surface: &Surface,
        params: &SearchParams,
        goals: &'a [Point],
        landmark_bound: Option<&'a LandmarkBound<'a>>,
    ) -> Self {
        let columns = goals.iter().map(|goal| goal.x);
        let corners = [
            Point::new(columns.clone().fold(usize::MAX, usize::min), goals[0].y),
            Point::new(columns.fold(0, usize::max), goals[goals.len() - 1].y),
        ];
        if surface.rules().any_angle {
            // An interpolated cost depends a little on cells far to the side of its route, which A* would leave out.
            return Self { goals, corners, ..Self::every_cell(params) };
        }
        Self {
            limit: params.limit * ROUNDING,
            travel: params.travel,
            goals,
            corners,
            heuristic: Heuristic::new(surface, corners),
            landmark_bound,
            improvement: BEYOND_ROUNDING,
        }
    }

    pub(crate) fn is_every_cell(&self) -> bool {
        self.goals.is_empty()
    }

    /// Whether a cell of this `cost`, or a key, is within the limit.
    #[inline(always)]
    pub(crate) fn wants(&self, cost: f64) -> bool {
        cost <= self.limit && cost != WALL
    }

    /// A cell's priority, as in A*: its `cost`, plus the heuristic.
    #[inline(always)]
    pub(crate) fn key(&self, point: Point, cost: f64) -> f64 {
        self.heuristic.map_or(cost, |heuristic| cost + heuristic.estimate(coordinates(point)))
    }

    /// The goals among these `columns` and `rows`.
    #[inline]
    pub(crate) fn goals_in(
        &self,
        columns: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Point> {
        let [low, high] = self.corners;
        let (left, right) = columns.into_inner();
        let overlaps = !self.goals.is_empty() && left <= high.x && right >= low.x;
        let end_row = if overlaps { (*rows.end()).min(high.y) + 1 } else { 0 };
        ((*rows.start()).max(low.y)..end_row).flat_map(move |y| {
            let first = self.goals.partition_point(|goal| (goal.y, goal.x) < (y, left));
            self.goals[first..]
                .iter()
                .copied()
                .take_while(move |goal| goal.y == y && goal.x <= right)
        })
    }
}

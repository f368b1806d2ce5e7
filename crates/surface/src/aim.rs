//! How far a search has to go, and in which order.

use std::ops::RangeInclusive;

use gridbreak_core::Point;

use crate::guide::Bearing;
use crate::moving::rules::{greater, lesser};
use crate::{Error, Lengths, Origin, Surface, Travel, WALL};

/// On even ground, many routes tie but for their rounding. An estimate that is too high by this much
/// breaks those ties toward the goal, and leaves a route's cost right to one part in 10^12.
pub(crate) const TOWARD_THE_GOAL: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;
/// For the same reason, a route's search passes on only a cost that fell by more than rounding does.
const TRUE_GAIN: f64 = 1.0 - 1.0 / (1_u64 << 46) as f64;
/// So a route may cost up to this many times the least, and its search goes that far beyond its limit.
pub(crate) const ROUNDING: f64 = 1.0 + 1.0 / (1_u64 << 30) as f64;

/// What a search is for: every cell up to a limit, or the nearest of some goals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    /// No cost above this is wanted.
    pub(crate) limit: f64,
    /// The goals that are not on walls, by row and then by column.
    goals: Vec<Point>,
    /// The top left and the bottom right of a box around them.
    corners: [Point; 2],
    pub(crate) travel: Travel,
    /// What the way to that box is estimated to cost, if that is more than nothing.
    pub(crate) crow: Option<Crow>,
    /// Where the goals lie among the landmarks, if there are any.
    pub(crate) bearing: Option<Bearing>,
    /// A cost must fall below this share of what it was, to be worth passing on.
    pub(crate) gain: f64,
}

/// The estimate as the crow flies, to a box. It is all in floats and has no branch, so a loop over it becomes vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crow {
    prices: Lengths,
    /// The [`place`]s of the box's top left and bottom right.
    low: [f64; 2],
    high: [f64; 2],
    /// The steps from the box's right side round to its left, or infinity if the surface does not wrap.
    round: f64,
}

/// A point's column and row.
#[inline(always)]
pub(crate) fn place(point: Point) -> [f64; 2] {
    // From a signed number, that is one instruction.
    [f64::from(point.x as i32), f64::from(point.y as i32)]
}

impl Crow {
    #[inline(always)]
    pub(crate) fn estimate(self, place: [f64; 2]) -> f64 {
        let gap = |axis: usize| {
            greater(greater(self.low[axis] - place[axis], place[axis] - self.high[axis]), 0.0)
        };
        self.prices.distance(lesser(gap(0), self.round - gap(0)), gap(1))
    }
}

impl Aim {
    pub(crate) fn at_every_cell(&mut self, origin: &Origin) {
        self.goals.clear();
        self.limit = origin.limit;
        self.travel = origin.travel;
        self.crow = None;
        self.bearing = None;
        self.gain = 1.0;
    }

    /// Narrows it to the nearest of some `goals`, and says whether any is open.
    pub(crate) fn at_goals(&mut self, surface: &Surface, goals: &[Point]) -> Result<bool, Error> {
        self.goals.try_reserve(goals.len())?;
        for &goal in goals {
            surface.extent().index(goal)?;
            self.goals.extend(surface.cost(goal).map(|_| goal));
        }
        self.goals.sort_unstable_by_key(|goal| (goal.y, goal.x));
        let (Some(first), Some(last)) = (self.goals.first(), self.goals.last()) else {
            return Ok(false);
        };
        let (left, right) = self
            .goals
            .iter()
            .fold((first.x, first.x), |(left, right), goal| (left.min(goal.x), right.max(goal.x)));
        self.corners = [Point::new(left, first.y), Point::new(right, last.y)];
        self.limit *= ROUNDING;
        let prices = surface.least_prices().map(|price| price * TOWARD_THE_GOAL);
        let round =
            if surface.wraps { (surface.extent().width() - (right - left)) as f64 } else { WALL };
        let [low, high] = self.corners.map(place);
        self.crow = (prices.diagonal > 0.0).then_some(Crow { prices, low, high, round });
        self.gain = TRUE_GAIN;
        Ok(true)
    }

    pub(crate) fn goals(&self) -> &[Point] {
        &self.goals
    }

    /// Whether a cell of this `cost`, or a key, is within the limit.
    #[inline(always)]
    pub(crate) fn wants(&self, cost: f64) -> bool {
        cost <= self.limit && cost != WALL
    }

    /// The order in which to go on from a cell: its `cost`, and an estimate of what is left, as in A*.
    #[inline(always)]
    pub(crate) fn key(&self, point: Point, cost: f64) -> f64 {
        self.crow.map_or(cost, |crow| cost + crow.estimate(place(point)))
    }

    /// The goals among these `columns` and `rows`.
    #[inline]
    pub(crate) fn goals_in(
        &self,
        columns: RangeInclusive<usize>,
        rows: RangeInclusive<usize>,
    ) -> impl Iterator<Item = Point> {
        let ([low, high], (left, right)) = (self.corners, columns.into_inner());
        let is_near = !self.goals.is_empty() && left <= high.x && right >= low.x;
        let rows =
            (*rows.start()).max(low.y)..if is_near { (*rows.end()).min(high.y) + 1 } else { 0 };
        rows.flat_map(move |y| {
            let first = self.goals.partition_point(|goal| (goal.y, goal.x) < (y, left));
            self.goals[first..]
                .iter()
                .copied()
                .take_while(move |goal| goal.y == y && goal.x <= right)
        })
    }
}

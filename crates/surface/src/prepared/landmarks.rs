//! *Landmarks*, for many routes on one surface: the method known as ALT.
//!
//! ```text
//! L . . . . p . . . goal      A route from p to the goal costs at least d(L, goal) - d(L, p),
//!                             and at least d(p, L) - d(goal, L).
//! ```
//!
//! Unlike the octile distance, that bound knows of hills and of dead ends. Where a step costs what the step back
//! does, one field of a landmark gives both bounds. Elsewhere it has two: away from it, and toward it.
//!
//! The sweep asks for a bound only on the boundaries of its windows, which are 2 cells in 15, so only those are
//! kept. A goal inside a window gets its numbers from the boundary around it.
//!
//! On even ground, many routes tie. A bound with any margin for its rounding would have the search follow them all, so
//! there the costs are kept *exact*. That saves a tenth of the windows in a town.
//!
//! An edit that raises a cost leaves every bound true. One that lowers a cost does not.

use gridbreak_core::Point;

use super::boundaries::Boundaries;
use super::table::{CostTable, MOST_FIELDS, PerField};
use crate::memory::{collect, refill};
use crate::numbers::{greater, lesser};
use crate::{Error, Field, Surface, Travel, WALL};

/// As many exact costs as fit in 24 bytes a cell. With 16, routes on maps settle a tenth more windows.
pub(crate) const SYMMETRIC_FIELDS: usize = 20;
/// Each goal takes a window's search, and with many the bounds say little.
pub(crate) const MOST_GOALS: usize = 16;
/// Each step of a field is rounded by up to 2^-53 of its sum. While a component is no more than this many steps from one
/// of its cells, that comes to about the one part in 10^12 to which a route is right, and a bound needs no margin.
const MOST_EXACT_STEPS: f64 = (1 << 13) as f64;
/// On even ground, many routes tie but for their rounding. A heuristic that is this many times too high breaks those
/// ties toward the goal, and leaves a route's cost right to one part in 10^12.
pub(crate) const TOWARD_THE_GOAL: f64 = 1.0 + 1.0 / (1_u64 << 40) as f64;
/// On uneven ground, keys still nearly tie all along a landmark's own routes. Bounds that are too low by this much have
/// the earlier window go first, so that the later need not be settled twice. That saves a sixth of the visits on hills; with
/// 2^-8 or 2^-20 there are a tenth more again.
const TOWARD_THE_START: f64 = 1.0 - 1.0 / (1 << 12) as f64;

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    boundaries: Boundaries,
    table: CostTable,
    is_symmetric: bool,
}

impl Landmarks {
    /// The fields that they take, where every step costs what the step back does, or not.
    pub(crate) fn fields(is_symmetric: bool) -> usize {
        if is_symmetric { SYMMETRIC_FIELDS } else { MOST_FIELDS }
    }

    /// Chooses landmarks in the component that `field` has reached, by *farthest-point selection*: the first is the
    /// boundary cell that costs most in that field, and each other is the furthest from those before it.
    /// `search` fills a field from a landmark.
    pub(crate) fn new(
        surface: &Surface,
        field: &mut Field,
        mut search: impl FnMut(Option<Point>, Travel, &mut Field) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        let extent = surface.extent();
        let boundaries = Boundaries(extent);
        let mut cells = Vec::new();
        refill(&mut cells, boundaries.slots(), 0)?;
        for (index, cell) in cells.iter_mut().zip(boundaries.cells()) {
            *index = extent.index(cell)? as u32;
        }
        // For each slot, the cost from the nearest landmark so far. Outside the component it is below 0.
        let first_gap = |&cell: &u32| Some(field.costs[cell as usize]).filter(|&cost| cost != WALL);
        let mut gaps = collect(cells.iter().map(|cell| first_gap(cell).unwrap_or(-1.0)))?;

        let least = surface.least_prices();
        let radius = gaps.iter().copied().fold(0.0, greater);
        let is_even = surface.even_cost().is_some();
        let is_symmetric = surface.is_symmetric();
        let is_exact = is_symmetric
            && is_even
            && radius <= MOST_EXACT_STEPS * lesser(least.across, least.down);
        let table = CostTable::new(boundaries.slots(), Self::fields(is_symmetric), is_exact)?;
        let mut this = Self { boundaries, table, is_symmetric };

        let mut landmark = None;
        for number in 0..this.table.fields {
            let travel = this.travel(number);
            if travel == Travel::Away {
                let candidates = cells.iter().zip(&gaps).filter(|&(_, &gap)| gap >= 0.0);
                landmark = candidates
                    .max_by(|a, b| a.1.total_cmp(b.1))
                    .map(|(&cell, _)| extent.point(cell as usize));
            }
            search(landmark, travel, field)?;
            for (slot, (gap, &cell)) in gaps.iter_mut().zip(&cells).enumerate() {
                let cost = field.costs[cell as usize];
                this.table.set(slot, number, cost);
                // The field that was given is no landmark's, so the first replaces it.
                let is_first = number == 0 && *gap >= 0.0 && cost != WALL;
                *gap = if is_first { cost } else { lesser(cost, *gap) };
            }
        }
        Ok(this)
    }

    /// The direction of travel in the field with this `number`.
    fn travel(&self, number: usize) -> Travel {
        if self.is_symmetric || number.is_multiple_of(2) { Travel::Away } else { Travel::Toward }
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.bytes()
    }
}

/// The lower bound that landmarks give for a route to some goals.
#[derive(Debug)]
pub(crate) struct LandmarkBound<'a> {
    landmarks: &'a Landmarks,
    /// The goals are at least so far from each landmark,
    from: PerField,
    /// and each landmark is at most so far from them.
    to: PerField,
}

impl<'a> LandmarkBound<'a> {
    /// The bound for no goal yet.
    pub(crate) fn new(landmarks: &'a Landmarks) -> Self {
        let mut this = Self { landmarks, from: [WALL; MOST_FIELDS], to: [-WALL; MOST_FIELDS] };
        // The bound that a field does not give is made to say nothing.
        if !landmarks.is_symmetric {
            for number in 0..landmarks.table.fields {
                match landmarks.travel(number) {
                    Travel::Away => this.to[number] = WALL,
                    Travel::Toward => this.from[number] = -WALL,
                }
            }
        }
        this
    }

    /// Takes in that a goal costs `rest` from a `cell` on the boundary of its window. A route from afar passes one of those.
    #[inline]
    pub(crate) fn add_approach(&mut self, cell: Point, rest: f64) {
        let Landmarks { boundaries, table, .. } = self.landmarks;
        let Some(slot) = boundaries.slot(cell) else { return };
        for number in 0..table.fields {
            let [least, most] = table.range(slot, number);
            self.from[number] = lesser(self.from[number], least + rest);
            self.to[number] = greater(self.to[number], most - rest);
        }
    }

    #[inline(always)]
    pub(crate) fn boundaries(&self) -> Boundaries {
        self.landmarks.boundaries
    }

    /// The least that a route from the cell of a `slot` can cost. It is infinite if the goals are unreachable.
    #[inline(always)]
    pub(crate) fn at_slot(&self, slot: usize) -> f64 {
        let table = &self.landmarks.table;
        let tie_break = if table.is_exact() { TOWARD_THE_GOAL } else { TOWARD_THE_START };
        table.excess(slot, &self.from, &self.to) * tie_break
    }

    /// The bound at a `point`, if that is on a window's boundary.
    #[inline(always)]
    pub(crate) fn at(&self, point: Point) -> Option<f64> {
        Some(self.at_slot(self.boundaries().slot(point)?))
    }
}

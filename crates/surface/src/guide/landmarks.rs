//! *Landmarks*, for many routes on one surface: the method known as ALT.
//!
//! ```text
//! L . . . . p . . . goal      The way from p to the goal costs at least d(L, goal) - d(L, p),
//!                             and at least d(p, L) - d(goal, L).
//! ```
//!
//! Unlike the distance as the crow flies, that knows of hills and of dead ends. Where a step costs what the step back
//! does, one field of a landmark gives both bounds. Elsewhere it has two: away from it, and toward it.
//!
//! The sweep asks for an estimate only on the *lines* between its windows, which are 2 cells in 15, so only those are
//! kept. A goal inside a window gets its numbers from the lines around it. In a maze they steer the heap instead, which
//! is 1.5 times as fast there.
//!
//! On even ground, many routes tie. A bound with any margin for its rounding would have the search follow them all, so
//! there the costs are kept *exact*. That saves a tenth of the windows in a town, and a third in a maze.
//!
//! An edit that raises a cost leaves every bound true. One that lowers a cost does not.

use gridbreak_core::Point;

use super::lines::Lines;
use super::marks::{MOST_FIELDS, Marks, Numbers};
use crate::aim::TOWARD_THE_GOAL;
use crate::error::{collect, refill};
use crate::moving::rules::{greater, lesser};
use crate::sweep::Sweep;
use crate::{Error, Field, Reach, Router, Surface, Travel, WALL};

/// As many exact costs as fit in 24 bytes a cell. With 16, routes on maps settle a tenth more windows.
const SYMMETRIC_FIELDS: usize = 20;
/// Each goal takes a window's search, and with many the bounds say little.
pub(super) const MOST_GOALS: usize = 16;
/// Each step of a field is rounded by up to 2^-53 of its sum. While an area is no more than this many steps from one
/// of its cells, that comes to about the one part in 10^12 to which a route is right, and a bound needs no margin.
const MOST_EXACT_STEPS: f64 = (1 << 13) as f64;
/// On uneven ground, keys still nearly tie all along a landmark's own routes. Bounds that are too low by this much have
/// the earlier window go first, so that the later need not be settled twice. That saves a sixth of the visits on hills; with
/// 2^-8 or 2^-20 there are a tenth more again.
const TOWARD_THE_START: f64 = 1.0 - 1.0 / (1 << 12) as f64;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmarks {
    pub(crate) lines: Lines,
    marks: Marks,
    is_symmetric: bool,
    /// What each bound is multiplied by.
    weight: f64,
}

/// Where some goals lie: at least so far `from` each landmark, and at most so far on the way `to` it.
#[derive(Clone, Debug)]
pub(crate) struct Bearing {
    from: Numbers,
    to: Numbers,
}

impl Landmarks {
    pub(super) fn fields_for(surface: &Surface) -> usize {
        if surface.is_symmetric() { SYMMETRIC_FIELDS } else { MOST_FIELDS }
    }

    /// Landmarks in the area that a `field` has reached. The first is the cell on a line that costs most in it, and
    /// each other is the furthest from those before it.
    pub(super) fn new(
        surface: &Surface,
        router: &mut Router,
        field: &mut Field,
    ) -> Result<Self, Error> {
        let extent = surface.extent();
        let lines = Lines(extent);
        let mut cells = Vec::new();
        refill(&mut cells, lines.slots(), 0)?;
        for (index, cell) in cells.iter_mut().zip(lines.cells()) {
            *index = extent.index(cell)? as u32;
        }
        // For each slot, the cost from the nearest landmark so far. Outside the area it is below 0.
        let first_gap = |&cell: &u32| Some(field.costs[cell as usize]).filter(|&cost| cost != WALL);
        let mut gaps = collect(cells.iter().map(|cell| first_gap(cell).unwrap_or(-1.0)))?;

        let least = surface.least_prices();
        let radius = gaps.iter().copied().fold(0.0, greater);
        let is_symmetric = surface.is_symmetric();
        let is_exact = is_symmetric
            && surface.is_even()
            && radius <= MOST_EXACT_STEPS * lesser(least.across, least.down);
        let marks = Marks::new(lines.slots(), Self::fields_for(surface), is_exact)?;
        let weight = if is_exact { TOWARD_THE_GOAL } else { TOWARD_THE_START };
        let mut this = Self { lines, marks, is_symmetric, weight };

        let mut landmark = None;
        for number in 0..this.marks.fields {
            let travel = this.travel(number);
            if travel == Travel::Away {
                let candidates = cells.iter().zip(&gaps).filter(|&(_, &gap)| gap >= 0.0);
                landmark = candidates
                    .max_by(|a, b| a.1.total_cmp(b.1))
                    .map(|(&cell, _)| extent.point(cell as usize));
            }
            router.field(surface, landmark, Reach { limit: None, travel }, field)?;
            for (slot, (gap, &cell)) in gaps.iter_mut().zip(&cells).enumerate() {
                let cost = field.costs[cell as usize];
                this.marks.set(slot, number, cost);
                // The field that was given is no landmark's, so the first replaces it.
                let is_first = number == 0 && *gap >= 0.0 && cost != WALL;
                *gap = if is_first { cost } else { lesser(cost, *gap) };
            }
        }
        Ok(this)
    }

    /// Which way the field with this `number` runs.
    fn travel(&self, number: usize) -> Travel {
        if self.is_symmetric || number.is_multiple_of(2) { Travel::Away } else { Travel::Toward }
    }

    /// The bearing of some `goals`. A route from afar comes to a goal's window by one of its lines.
    pub(crate) fn bearing(&self, surface: &Surface, goals: &[Point], sweep: &mut Sweep) -> Bearing {
        let mut from = [WALL; MOST_FIELDS];
        let mut to = [-WALL; MOST_FIELDS];
        for &goal in goals {
            sweep.costs_around(surface, goal, |cell, rest| {
                let Some(slot) = self.lines.slot(cell) else { return };
                for number in 0..self.marks.fields {
                    let [least, most] = self.marks.range(slot, number);
                    from[number] = lesser(from[number], least + rest);
                    to[number] = greater(to[number], most - rest);
                }
            });
        }
        // The bound that a field does not give is made to say nothing.
        for number in (0..self.marks.fields).filter(|_| !self.is_symmetric) {
            match self.travel(number) {
                Travel::Away => to[number] = WALL,
                Travel::Toward => from[number] = -WALL,
            }
        }
        Bearing { from, to }
    }

    /// The least that the way from the cell of a `slot` to the `goals` can cost. It is infinite if they are cut off.
    #[inline(always)]
    pub(crate) fn bound(&self, slot: usize, goals: &Bearing) -> f64 {
        self.marks.excess(slot, &goals.from, &goals.to) * self.weight
    }
}

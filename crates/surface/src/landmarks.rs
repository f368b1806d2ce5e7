//! *Landmarks*, for many routes on one surface: the method known as ALT.
//!
//! ```text
//! L . . . . p . . . goal      The way from p to the goal costs at least d(L, goal) - d(L, p),
//!                             and at least d(p, L) - d(goal, L).
//! ```
//!
//! Unlike the distance as the crow flies, that knows of hills and of dead ends. The sweep asks for an
//! estimate only on the *lines* between its windows, which are 2 cells in 15, so only those are kept.
//! A goal inside a window gets its numbers from the lines around it.
//!
//! An edit that raises a cost leaves every bound true. One that lowers a cost does not.

use gridbreak_core::Point;

use crate::error::refill;
use crate::field::BLOCK;
use crate::sweep::Sweep;
use crate::{Error, Extent, Field, Reach, Router, Surface, Travel, WALL};

/// One cache line of `f32`. With 8, routes gain about two thirds as much.
const COUNT: usize = 16;
/// A bound is lowered by this share of the numbers that it came from. That covers their rounding to
/// `f32`, and the rounding of the sums along any route.
const SLACK: f64 = 1.0 / (1 << 20) as f64;
/// Each goal takes a window's search, and with many the bounds say little.
const MOST_GOALS: usize = 16;
/// The fields that may be spent on finding the largest open area.
const MOST_TRIES: usize = 4;

/// A number for each landmark.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Marks([f32; COUNT]);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Landmarks {
    lines: Lines,
    /// For each cell on a line, the cost from each landmark,
    from: Vec<Marks>,
    /// and to it. This is empty if that is the same.
    to: Vec<Marks>,
    /// The cost that 1 stands for, so that any surface fits the range of an `f32`.
    unit: f64,
}

/// Where some goals lie: at least so far from each landmark, and at most so far on the way to it.
#[derive(Clone, Debug)]
pub(crate) struct Bearing {
    from: [f32; COUNT],
    to: [f32; COUNT],
}

impl Surface {
    /// The fields that it takes to [prepare](Router::prepare) it, if it is mostly one open area.
    pub fn fields_to_prepare(&self) -> usize {
        1 + if self.is_symmetric() { COUNT } else { 2 * COUNT }
    }
}

impl Landmarks {
    /// Each landmark is the cell on a line that is furthest from those before it.
    pub(crate) fn new(surface: &Surface, router: &mut Router) -> Result<Self, Error> {
        let lines = Lines(surface.extent());
        let mut field = Field::new();
        let mut gaps = largest_area(surface, router, &mut field)?;
        let furthest_cost = gaps.iter().copied().filter(|&gap| gap != WALL).fold(0.0, f64::max);
        let unit = if furthest_cost.is_normal() { furthest_cost } else { 1.0 };
        let mut marks = Self { lines, from: Vec::new(), to: Vec::new(), unit };
        refill(&mut marks.from, lines.slots(), Marks([0.0; COUNT]))?;
        if !surface.is_symmetric() {
            refill(&mut marks.to, lines.slots(), Marks([0.0; COUNT]))?;
        }
        for number in 0..COUNT {
            let reached = lines.cells().zip(&gaps).filter(|&(_, &gap)| gap != WALL);
            let Some((landmark, _)) = reached.max_by(|a, b| a.1.total_cmp(b.1)) else { break };
            for (table, travel) in
                [(&mut marks.to, Travel::Toward), (&mut marks.from, Travel::Away)]
            {
                if !table.is_empty() {
                    router.field(surface, [landmark], Reach { limit: None, travel }, &mut field)?;
                    for (marks, cell) in table.iter_mut().zip(lines.cells()) {
                        // A finite cost must stay finite, and to cap it keeps the bounds true.
                        let cost = field.get(cell).map(|cost| ((cost / unit) as f32).min(f32::MAX));
                        marks.0[number] = cost.unwrap_or(f32::INFINITY);
                    }
                }
            }
            for (gap, marks) in gaps.iter_mut().zip(&marks.from).filter(|(gap, _)| **gap != WALL) {
                let cost = f64::from(marks.0[number]) * unit;
                // The first field was only for finding the first landmark.
                *gap = if number == 0 && cost != WALL { cost } else { gap.min(cost) };
            }
        }
        Ok(marks)
    }

    #[inline(always)]
    fn at(&self, point: Point) -> Option<[&Marks; 2]> {
        let slot = self.lines.slot(point)?;
        Some([&self.from[slot], self.to.get(slot).unwrap_or(&self.from[slot])])
    }

    /// The bearing of some `goals`. A route from afar comes to a goal's window by one of its lines.
    pub(crate) fn bearing(
        &self,
        surface: &Surface,
        goals: &[Point],
        sweep: &mut Sweep,
    ) -> Option<Bearing> {
        if goals.len() > MOST_GOALS {
            return None;
        }
        let mut from = [WALL; COUNT];
        let mut to = [-WALL; COUNT];
        for &goal in goals {
            sweep.costs_around(surface, goal, |cell, rest| {
                let Some(marks) = self.at(cell) else { return };
                let rest = rest / self.unit * (1.0 - SLACK);
                for number in 0..COUNT {
                    from[number] =
                        from[number].min(f64::from(marks[0].0[number]) * (1.0 - SLACK) + rest);
                    to[number] =
                        to[number].max(f64::from(marks[1].0[number]) * (1.0 + SLACK) - rest);
                }
            });
        }
        // What is too small for an `f32` was rounded by more than the slack.
        let narrow = |cost: f64, margin: f32| {
            if cost.is_finite() {
                (cost as f32 + margin).clamp(f32::MIN, f32::MAX)
            } else {
                cost as f32
            }
        };
        Some(Bearing {
            from: from.map(|cost| narrow(cost, -f32::MIN_POSITIVE)),
            to: to.map(|cost| narrow(cost, f32::MIN_POSITIVE)),
        })
    }

    /// The least that the way from `point` to the goals can cost. It is infinite if they are cut off.
    /// Off the lines, it is 0.
    #[inline(always)]
    pub(crate) fn bound(&self, point: Point, goals: &Bearing) -> f64 {
        let Some([from, to]) = self.at(point) else { return 0.0 };
        // A landmark that reaches neither end gives NaN, which is never greater.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let mut bounds = [0.0; 4];
        for first in (0..COUNT).step_by(4) {
            for (lane, bound) in bounds.iter_mut().enumerate() {
                *bound = greater(goals.from[first + lane] - from.0[first + lane], *bound);
                *bound = greater(to.0[first + lane] - goals.to[first + lane], *bound);
            }
        }
        f64::from(bounds.into_iter().fold(0.0, greater)) * (self.unit * (1.0 - SLACK))
    }
}

/// The cost of each cell on a line, from some cell of the largest open area that a few tries find.
fn largest_area(
    surface: &Surface,
    router: &mut Router,
    field: &mut Field,
) -> Result<Vec<f64>, Error> {
    let lines = Lines(surface.extent());
    let mut unseen = Vec::new();
    unseen.extend(
        surface.extent().scattered().take(1 << 10).filter(|&cell| surface.cost(cell).is_some()),
    );
    let mut best = Vec::new();
    refill(&mut best, lines.slots(), WALL)?;
    let mut largest = 0;
    for _ in 0..MOST_TRIES {
        let Some(&start) = unseen.first().filter(|_| unseen.len() > largest) else { break };
        router.field(surface, [start], Reach::default(), field)?;
        let before = unseen.len();
        unseen.retain(|&cell| field.get(cell).is_none());
        if before - unseen.len() > largest {
            largest = before - unseen.len();
            for (cost, cell) in best.iter_mut().zip(lines.cells()) {
                *cost = field.get(cell).unwrap_or(WALL);
            }
        }
    }
    Ok(best)
}

/// The rows and the columns that windows share, and the last column, by which a route may come round.
/// Each of their cells has a *slot*: first the rows, and then the columns.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Lines(Extent);

impl Lines {
    fn rows(self) -> usize {
        self.0.height().div_ceil(BLOCK)
    }

    fn columns(self) -> usize {
        (self.0.width() - 1).div_ceil(BLOCK) + 1
    }

    fn slots(self) -> usize {
        self.rows() * self.0.width() + self.columns() * self.0.height()
    }

    #[inline(always)]
    fn slot(self, Point { x, y }: Point) -> Option<usize> {
        if y % BLOCK == 0 {
            Some(y / BLOCK * self.0.width() + x)
        } else if x % BLOCK == 0 || x + 1 == self.0.width() {
            Some(self.rows() * self.0.width() + x.div_ceil(BLOCK) * self.0.height() + y)
        } else {
            None
        }
    }

    /// The cell of each slot.
    fn cells(self) -> impl Iterator<Item = Point> {
        let (width, height) = (self.0.width(), self.0.height());
        let rows = (0..self.rows())
            .flat_map(move |row| (0..width).map(move |x| Point::new(x, row * BLOCK)));
        let column = move |column: usize| {
            (0..height).map(move |y| Point::new((column * BLOCK).min(width - 1), y))
        };
        rows.chain((0..self.columns()).flat_map(column))
    }
}

//! From the costs that a search found back to a route.
//!
//! A step is *tight* if the cost before it and its price add up to no more than the cost after it.
//! The walk goes back over tight steps to ever cheaper cells, so it cannot go round in a circle.
//!
//! ```text
//! 0 2 2 2 2      Where steps are free, or vanish in a far larger sum, no neighbour may be cheaper.
//! 1 * 2 2 G      Such a *plateau* is crossed by a breadth-first search, in the fewest steps.
//! ```

use gridbreak_core::Point;

use crate::error::refill;
use crate::rules::lesser;
use crate::{Error, Start, Surface, WALL};

/// A way across a surface. It never visits a cell twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// What its start and all its steps cost together.
    pub cost: f64,
    /// Its cells, from the start to the goal.
    pub cells: Vec<Point>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// The way back so far, from the goal.
    way: Vec<Point>,
    /// The cells of a plateau, each with the place in this list of the one that it was found from.
    queue: Vec<[u32; 2]>,
    /// A bit for each cell that is in that list.
    is_queued: Vec<u64>,
}

/// The costs of one search.
#[derive(Clone, Copy)]
struct Found<'a> {
    surface: &'a Surface,
    costs: &'a [f64],
    /// In order of their points.
    starts: &'a [Start],
    /// The cost at the cell that the walk has come to, and so all over its plateau.
    level: f64,
}

impl Found<'_> {
    fn index(self, point: Point) -> usize {
        point.y * self.surface.extent().width() + point.x
    }

    /// The cost at `point`, if that is a start which nothing reached more cheaply.
    fn start_at(self, point: Point) -> Option<f64> {
        let start =
            self.starts[self.starts.binary_search_by_key(&point, |start| start.point).ok()?];
        Some(start.cost).filter(|&cost| cost <= self.level)
    }

    /// Calls `visit` with each cell from which a tight step leads to `point`, its index and its cost.
    #[inline(always)]
    fn for_each_before(self, point: Point, mut visit: impl FnMut(Point, usize, f64)) {
        let (entries, rules, here) =
            (self.surface.costs(), self.surface.rules(), self.index(point));
        self.surface.for_each_step(
            point,
            #[inline(always)]
            |before, index, length| {
                let cost = self.costs[index];
                if cost + rules.price(entries[index], entries[here], length) <= self.level {
                    visit(before, index, cost);
                } else if entries[index] + entries[here] == 0.0 {
                    // Free neighbours cost the same to reach, even if the search stopped short of one.
                    visit(before, index, self.level);
                }
            },
        );
    }

    /// The cheapest cell from which a tight step leads to `point`, if it is cheaper than that.
    fn cheaper_before(self, point: Point) -> Option<Point> {
        let (mut best, mut least) = (None, self.level);
        self.for_each_before(point, |before, _, cost| {
            if cost < least {
                (best, least) = (Some(before), cost);
            }
        });
        best
    }
}

impl Walk {
    /// The route to a `goal` that a search from `starts` has reached at these `costs`.
    pub(crate) fn back(
        &mut self,
        surface: &Surface,
        costs: &[f64],
        starts: &[Start],
        goal: Point,
    ) -> Result<Route, Error> {
        let (mut found, mut point) = (Found { surface, costs, starts, level: WALL }, goal);
        self.way.clear();
        let start = loop {
            self.way.try_reserve(1)?;
            self.way.push(point);
            found.level = lesser(found.level, costs[found.index(point)]);
            if let Some(cost) = found.start_at(point) {
                break cost;
            }
            point = match found.cheaper_before(point) {
                Some(before) => before,
                None => self.cross_plateau(found, point)?,
            };
        };
        let mut cells = Vec::new();
        cells.try_reserve_exact(self.way.len())?;
        cells.extend(self.way.iter().rev());
        let price = |step: &[Point]| {
            let length =
                surface.rules().diagonal.filter(|_| step[0].steps_to(step[1]) == 2).unwrap_or(1.0);
            surface.rules().price(
                surface.costs()[found.index(step[0])],
                surface.costs()[found.index(step[1])],
                length,
            )
        };
        Ok(Route { cost: cells.windows(2).map(price).fold(start, |sum, price| sum + price), cells })
    }

    /// Finds the nearest cell of the plateau around `from` that is a start, or has a cheaper cell before
    /// it. Adds the cells between the two to the way, and returns that one.
    fn cross_plateau(&mut self, found: Found<'_>, from: Point) -> Result<Point, Error> {
        let (Self { way, queue, is_queued }, extent) = (self, found.surface.extent());
        if is_queued.len() < extent.cells().div_ceil(64) {
            refill(is_queued, extent.cells().div_ceil(64), 0)?;
        }
        queue.drain(..).for_each(|[index, _]| is_queued[index as usize / 64] = 0);
        let mut enqueue = |queue: &mut Vec<_>, index: usize, after: usize| {
            if is_queued[index / 64] >> (index % 64) & 1 == 0 {
                is_queued[index / 64] |= 1 << (index % 64);
                queue.push([index as u32, after as u32]);
            }
        };
        enqueue(queue, found.index(from), 0);
        for taken in 0.. {
            let [index, mut after] = *queue.get(taken).ok_or(Error::ForeignField)?;
            let point = extent.point(index as usize);
            if found.start_at(point).is_some() || found.cheaper_before(point).is_some() {
                let crossed = way.len();
                while after != 0 {
                    let [index, next] = queue[after as usize];
                    way.try_reserve(1)?;
                    way.push(extent.point(index as usize));
                    after = next;
                }
                way[crossed..].reverse();
                return Ok(point);
            }
            queue.try_reserve(8)?;
            found.for_each_before(point, |_, index, _| enqueue(queue, index, taken));
        }
        Err(Error::ForeignField)
    }
}

//! From the costs that a search found back to a route.
//!
//! A step is *tight* if the cost before it and its price add up to no more than the cost after it.
//! The walk goes back over tight steps to ever cheaper cells, so it cannot go round in a circle.
//!
//! ```text
//! 0 2 2 2 2      Where steps are free, or vanish in a far larger sum, no neighbour may be cheaper.
//! 1 * 2 2 G      Such a *plateau* is crossed by a breadth-first search, in the fewest steps.
//! ```

use gridbreak_core::{Point, guard};

use crate::error::refill;
use crate::moving::rules::lesser;
use crate::{Error, Origin, Surface, Travel, WALL};

/// A way across a surface. It never visits a cell twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// What its start and all its steps cost together.
    pub cost: f64,
    /// Its cells, in the order of travel.
    pub cells: Vec<Point>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walk {
    /// The way back so far, from the goal.
    way: Vec<Point>,
    /// The price of each of its steps.
    prices: Vec<f64>,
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
    origin: &'a Origin,
    /// The cost at the cell that the walk has come to, and so all over its plateau.
    level: f64,
}

impl Found<'_> {
    fn index(self, point: Point) -> usize {
        point.y * self.surface.extent().width() + point.x
    }

    /// The cost at `point`, if that is a start which nothing reached more cheaply.
    fn start_at(self, point: Point) -> Option<f64> {
        self.origin.start_at(self.index(point)).filter(|&cost| cost <= self.level)
    }

    /// Calls `visit` with the index of each cell from which a tight step leads to `point`.
    #[inline(always)]
    fn for_each_before(self, point: Point, mut visit: impl FnMut(usize)) {
        self.surface.for_each_step(
            point,
            self.origin.travel.reversed(),
            #[inline(always)]
            |before, index, price| {
                // If a step is free both ways, its cells cost the same, even if the search stopped short of one.
                let is_free = || price == 0.0 && self.price(point, before) == 0.0;
                if self.costs[index] + price <= self.level || is_free() {
                    visit(index);
                }
            },
        );
    }

    /// The price of the search's step between two neighbours. On a narrow ring, two steps may join them.
    fn price(self, from: Point, to: Point) -> f64 {
        let directions = self.surface.rules().directions().iter();
        directions
            .filter(|direction| self.surface.extent().beside(from, direction.offset()) == to)
            .filter_map(|&direction| self.surface.step(from, direction, self.origin.travel))
            .fold(WALL, |least, (_, price)| lesser(least, price))
    }

    /// The cheapest cell from which a tight step leads to `point`, if it is cheaper than that; and that step's price.
    #[inline(always)]
    fn cheaper_before(self, point: Point) -> Option<(Point, f64)> {
        let mut best = (point, WALL);
        let mut least = self.level;
        self.surface.for_each_step(
            point,
            self.origin.travel.reversed(),
            #[inline(always)]
            |before, index, price| {
                let cost = self.costs[index];
                if (cost + price <= self.level) & (cost < least) {
                    best = (before, price);
                    least = cost;
                }
            },
        );
        (least < self.level).then_some(best)
    }
}

impl Walk {
    /// The route to a `goal` that a search with this `origin` has reached at these `costs`.
    pub(crate) fn back(
        &mut self,
        surface: &Surface,
        costs: &[f64],
        origin: &Origin,
        goal: Point,
    ) -> Result<Route, Error> {
        let mut found = Found { surface, costs, origin, level: WALL };
        let mut point = goal;
        self.way.clear();
        self.prices.clear();
        let start = loop {
            self.way.try_reserve(1)?;
            self.way.push(point);
            if self.way.len().is_multiple_of(1 << 16) {
                guard::checkpoint();
            }
            found.level = lesser(found.level, costs[found.index(point)]);
            if let Some(cost) = found.start_at(point) {
                break cost;
            }
            if let Some((before, price)) = found.cheaper_before(point) {
                self.prices.try_reserve(1)?;
                self.prices.push(price);
                point = before;
            } else {
                point = self.cross_plateau(found, point)?;
            }
        };
        let mut cells = Vec::new();
        cells.try_reserve_exact(self.way.len())?;
        cells.extend(self.way.iter().rev());
        let cost = self.prices.iter().rfold(start, |sum, price| sum + price);
        if origin.travel == Travel::Toward {
            cells.reverse();
        }
        Ok(Route { cost, cells })
    }

    /// Finds the nearest cell of the plateau around `from` that is a start, or has a cheaper cell before
    /// it. Adds the cells and the steps between the two to the way, and returns that one.
    fn cross_plateau(&mut self, found: Found<'_>, from: Point) -> Result<Point, Error> {
        let Self { way, prices, queue, is_queued } = self;
        let extent = found.surface.extent();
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
                let ends = &way[crossed - 1..];
                let starts = way[crossed..].iter().chain([&point]);
                prices.try_reserve(ends.len())?;
                prices.extend(starts.zip(ends).map(|(&start, &end)| found.price(start, end)));
                return Ok(point);
            }
            queue.try_reserve(8)?;
            if taken % (1 << 16) == 0 {
                guard::checkpoint();
            }
            found.for_each_before(point, |index| enqueue(queue, index, taken));
        }
        Err(Error::ForeignField)
    }
}

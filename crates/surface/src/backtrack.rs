//! From the costs that a search found back to a route.
//!
//! A step is *tight* if the cost before it and its price add up to no more than the cost after it.
//! Backtracking follows tight steps to ever cheaper cells, so it cannot cycle. With any angle, it also follows tight triangles.
//!
//! ```text
//! 0 2 2 2 2      Where steps are free, or vanish in a far larger sum, no neighbour may be cheaper.
//! 1 * 2 2 G      Such a *plateau* is crossed by a breadth-first search, in the fewest steps.
//! ```

use gridbreak_core::{Point, guard};

use crate::any_angle::Interpolator;
use crate::memory::refill;
use crate::numbers::lesser;
use crate::{Error, Route, SearchParams, Surface, Travel, WALL};

#[derive(Clone, Debug, Default)]
pub(crate) struct Backtracker {
    /// The cells so far, from the goal back.
    path: Vec<Point>,
    /// The price of each of its steps.
    prices: Vec<f64>,
    /// The cells of a plateau, each with the place in this list of the one that it was found from.
    queue: Vec<[u32; 2]>,
    /// A bit for each cell that is in that list.
    is_queued: Vec<u64>,
}

/// The costs that one search left, and how far back along them the route has got.
#[derive(Clone, Copy)]
struct Trail<'a> {
    surface: &'a Surface,
    costs: &'a [f64],
    params: &'a SearchParams,
    /// The cost at the cell that it has got to, and so all over its plateau.
    level: f64,
}

impl Trail<'_> {
    fn index(self, point: Point) -> usize {
        point.y * self.surface.extent().width() + point.x
    }

    /// The cost at `point`, if that is a start which nothing reached more cheaply.
    fn start_at(self, point: Point) -> Option<f64> {
        self.params.start_at(self.index(point)).filter(|&cost| cost <= self.level)
    }

    /// Calls `visit` with the index of each cell from which a tight step leads to `point`.
    #[inline(always)]
    fn for_each_before(self, point: Point, mut visit: impl FnMut(usize)) {
        self.surface.for_each_step(
            point,
            self.params.travel.reversed(),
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
            .filter_map(|&direction| self.surface.step(from, direction, self.params.travel))
            .fold(WALL, |least, (_, price)| lesser(least, price))
    }

    /// The cheapest cell from which a tight step leads to `point`, if it is cheaper than that; and that step's price.
    #[inline(always)]
    fn cheaper_before(self, point: Point) -> Option<(Point, f64)> {
        let mut best = (point, WALL);
        let mut least = self.level;
        self.surface.for_each_step(
            point,
            self.params.travel.reversed(),
            #[inline(always)]
            |before, index, price| {
                let cost = self.costs[index];
                if (cost + price <= self.level) & (cost < least) {
                    best = (before, price);
                    least = cost;
                }
            },
        );
        if least < self.level {
            return Some(best);
        }
        let Self { surface, costs, params, .. } = self;
        let parent = Interpolator::new(surface, costs, params.travel)?.parent(point, self.level)?;
        surface.step(point, parent, params.travel.reversed())
    }
}

impl Backtracker {
    /// The route to a `goal` that a search with these `params` has reached at these `costs`.
    pub(crate) fn route(
        &mut self,
        surface: &Surface,
        costs: &[f64],
        params: &SearchParams,
        goal: Point,
    ) -> Result<Route, Error> {
        let mut trail = Trail { surface, costs, params, level: WALL };
        let mut point = goal;
        self.path.clear();
        self.prices.clear();
        let start = loop {
            self.path.try_reserve(1)?;
            self.path.push(point);
            if self.path.len().is_multiple_of(1 << 16) {
                guard::checkpoint();
            }
            trail.level = lesser(trail.level, costs[trail.index(point)]);
            if let Some(cost) = trail.start_at(point) {
                break cost;
            }
            if let Some((before, price)) = trail.cheaper_before(point) {
                self.prices.try_reserve(1)?;
                self.prices.push(price);
                point = before;
            } else {
                point = self.cross_plateau(trail, point)?;
            }
        };
        let mut cells = Vec::new();
        cells.try_reserve_exact(self.path.len())?;
        cells.extend(self.path.iter().rev());
        let cost = self.prices.iter().rfold(start, |sum, price| sum + price);
        if params.travel == Travel::Toward {
            cells.reverse();
        }
        if surface.rules().any_angle {
            return surface.route_along(costs[trail.index(goal)], cells);
        }
        Ok(Route::new(cost, cells))
    }

    /// Finds the nearest cell of the plateau around `from` that is a start, or has a cheaper cell before
    /// it. Adds the cells and the steps between the two to the path, and returns that one.
    fn cross_plateau(&mut self, trail: Trail<'_>, from: Point) -> Result<Point, Error> {
        let Self { path, prices, queue, is_queued } = self;
        let extent = trail.surface.extent();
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
        enqueue(queue, trail.index(from), 0);
        for taken in 0.. {
            let [index, mut after] = *queue.get(taken).ok_or(Error::ForeignField)?;
            let point = extent.point(index as usize);
            if trail.start_at(point).is_some() || trail.cheaper_before(point).is_some() {
                let crossed = path.len();
                while after != 0 {
                    let [index, next] = queue[after as usize];
                    path.try_reserve(1)?;
                    path.push(extent.point(index as usize));
                    after = next;
                }
                path[crossed..].reverse();
                let ends = &path[crossed - 1..];
                let starts = path[crossed..].iter().chain([&point]);
                prices.try_reserve(ends.len())?;
                prices.extend(starts.zip(ends).map(|(&start, &end)| trail.price(start, end)));
                return Ok(point);
            }
            queue.try_reserve(8)?;
            if taken % (1 << 16) == 0 {
                guard::checkpoint();
            }
            trail.for_each_before(point, |index| enqueue(queue, index, taken));
        }
        Err(Error::ForeignField)
    }
}

//! Running a method on a surface.

use gridbreak_core::{Point, SimdLevel};

use crate::backtrack::Backtracker;
use crate::field::cut_off;
use crate::heap::CellHeap;
use crate::prepared::landmarks::{LandmarkBound, Landmarks, MOST_GOALS};
use crate::sweep::WindowSweep;
use crate::target::{ROUNDING, Target};
use crate::{
    Error, Field, Method, Partitioning, Reach, Route, SearchParams, Start, Surface, Travel, WALL,
};

/// Finds fields and routes by one [`Method`]. It owns its scratch memory, so reuse it: a search then
/// takes time only for what it reaches, and allocates nothing but its route.
#[derive(Debug, Default)]
pub struct Router {
    method: Method,
    heap: CellHeap,
    sweep: WindowSweep,
    partitioning: Option<Partitioning>,
    /// The open goals of the last route, by row and then by column.
    goals: Vec<Point>,
    /// The costs behind the last route.
    pub(crate) field: Field,
    backtracker: Backtracker,
}

impl Router {
    /// A router whose vectors run at this SIMD `level`. It holds no memory yet, and uses one thread.
    pub fn new(method: Method, level: SimdLevel) -> Self {
        Self { method, sweep: WindowSweep::with_simd(level), ..Self::default() }
    }

    /// Has the sweep share each field among several threads, or with `None` not. A search that is shared
    /// writes the whole field, however little it reaches.
    pub fn set_partitioning(&mut self, partitioning: Option<Partitioning>) {
        self.partitioning = partitioning;
    }

    /// Fills `field` with the least cost between each cell and the nearest of some `starts`. A start
    /// on a wall reaches nothing.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Field, Reach, Router, Rules, Start, Surface, Travel, WALL};
    /// let road = Surface::new(Extent::new(4, 1)?, vec![1.0, 2.0, 4.0, 8.0], Rules::default())?;
    /// let clinic = Start { point: Point::new(0, 0), cost: 0.5 };
    /// let mut field = Field::new();
    /// Router::default().field(&road, [clinic], Reach { limit: Some(4.0), travel: Travel::Toward }, &mut field)?;
    /// assert_eq!(field.as_slice(), [0.5, 1.5, 3.5, WALL]);
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a start is outside the surface, its cost or the limit is no cost, or there is no memory.
    pub fn field(
        &mut self,
        surface: &Surface,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
        field: &mut Field,
    ) -> Result<(), Error> {
        let is_open = |point| surface.cost(point).is_some();
        field.params.set(surface.extent(), starts, reach, surface.is_causal(), is_open)?;
        self.fill(surface, field)
    }

    /// Fills `field` for some `params` that [a ground has validated](crate::Ground::params).
    ///
    /// # Errors
    /// If they are of another extent, or there is no memory.
    pub fn field_for(
        &mut self,
        surface: &Surface,
        params: SearchParams,
        field: &mut Field,
    ) -> Result<(), Error> {
        if params.extent != surface.extent() {
            return Err(Error::ForeignField);
        }
        field.params = params;
        self.fill(surface, field)
    }

    fn fill(&mut self, surface: &Surface, field: &mut Field) -> Result<(), Error> {
        let mut target = Target::every_cell(&field.params);
        if !surface.is_causal() {
            target.limit = WALL;
        }
        match (self.method.chosen(surface), self.partitioning) {
            (Method::Heap, _) => {
                field.reset()?;
                self.heap.search(surface, &target, field)?;
            }
            (_, None) => {
                field.reset()?;
                self.sweep.search(surface, &target, field)?;
            }
            (_, Some(partitioning)) => {
                field.allocate()?;
                partitioning.search(&mut self.sweep, surface, &target, field)?;
            }
        }
        if target.limit > field.params.limit {
            cut_off(&mut field.costs, field.params.limit);
        }
        Ok(())
    }

    /// The cheapest route from any of `starts` to any of `goals`; or `None` if they are unreachable, or it
    /// costs more than `limit`.
    ///
    /// ```
    /// # use gridbreak_core::Point;
    /// # use gridbreak_surface::{Extent, Router, Rules, Surface};
    /// let road = Surface::new(Extent::new(3, 1)?, vec![0.5; 3], Rules::default())?;
    /// let mut within = |limit| Router::default().route(&road, [Point::new(0, 0)], &[Point::new(2, 0)], Some(limit));
    /// assert!(within(1.0)?.is_some() && within(0.9)?.is_none());
    /// # Ok::<(), gridbreak_surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a point is outside the surface, a start's cost or the limit is no cost, or there is no memory.
    pub fn route(
        &mut self,
        surface: &Surface,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<Option<Route>, Error> {
        self.set_ends(surface, starts, goals, limit)?;
        self.route_between_ends(surface, None)
    }

    /// Validates and keeps the ends of a route.
    pub(crate) fn set_ends(
        &mut self,
        surface: &Surface,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<(), Error> {
        let is_open = |point| surface.cost(point).is_some();
        let reach = Reach { limit, travel: Travel::Away };
        self.field.params.set(surface.extent(), starts, reach, surface.is_causal(), is_open)?;
        self.goals.clear();
        self.goals.try_reserve(goals.len())?;
        for &goal in goals {
            surface.extent().index(goal)?;
            if is_open(goal) {
                self.goals.push(goal);
            }
        }
        self.goals.sort_unstable_by_key(|goal| (goal.y, goal.x));
        Ok(())
    }

    /// The route between the ends that were set. Any `landmarks` must be those of this `surface`.
    pub(crate) fn route_between_ends(
        &mut self,
        surface: &Surface,
        landmarks: Option<&Landmarks>,
    ) -> Result<Option<Route>, Error> {
        self.field.wipe();
        if self.goals.is_empty() {
            return Ok(None);
        } else if !surface.is_causal() {
            return self.exact_route(surface);
        }
        let landmarks = landmarks.filter(|_| self.goals.len() <= MOST_GOALS);
        let bound = landmarks.map(|landmarks| self.landmark_bound(surface, landmarks));
        self.search_for_route(surface, bound.as_ref())
    }

    fn landmark_bound<'a>(
        &mut self,
        surface: &Surface,
        landmarks: &'a Landmarks,
    ) -> LandmarkBound<'a> {
        let mut bound = LandmarkBound::new(landmarks);
        for &goal in &self.goals {
            self.sweep.costs_around(surface, goal, |cell, rest| bound.add_approach(cell, rest));
        }
        bound
    }

    fn search_for_route(
        &mut self,
        surface: &Surface,
        landmark_bound: Option<&LandmarkBound<'_>>,
    ) -> Result<Option<Route>, Error> {
        self.field.reset()?;
        let target = Target::nearest(surface, &self.field.params, &self.goals, landmark_bound);
        let nearest = if landmark_bound.is_none() && self.method.chosen(surface) == Method::Heap {
            self.heap.search(surface, &target, &mut self.field)?
        } else {
            self.sweep.search(surface, &target, &mut self.field)?
        };
        let Some(goal) = nearest else { return Ok(None) };
        let route = self.backtracker.route(surface, &self.field.costs, &self.field.params, goal)?;
        let limit = self.field.params.limit;
        if route.cost <= limit {
            Ok(Some(route))
        } else if route.cost <= limit * ROUNDING {
            self.exact_route(surface)
        } else {
            Ok(None)
        }
    }

    /// The route in a field, which is exact. It serves where only rounding may have put that of A* over the limit, and
    /// where a search cannot stop early.
    fn exact_route(&mut self, surface: &Surface) -> Result<Option<Route>, Error> {
        let mut field = std::mem::take(&mut self.field);
        let partitioning = self.partitioning.take();
        let outcome = self.fill(surface, &mut field);
        self.partitioning = partitioning;
        self.field = field;
        outcome?;
        let Self { goals, field, backtracker, .. } = self;
        let nearest = field.nearest(goals);
        nearest
            .map(|(goal, _)| backtracker.route(surface, &field.costs, &field.params, goal))
            .transpose()
    }

    /// The share of the surface's windows that the search for the last route visited.
    pub fn share_searched(&self) -> f64 {
        self.field.share_touched()
    }

    /// The cells that the search for the last route reached, each with the number of its window, counted from 1
    /// in the order of their first visits. A cell that windows share comes once for each.
    pub fn reached(&self) -> impl Iterator<Item = (Point, u32)> {
        self.field.reached()
    }
}

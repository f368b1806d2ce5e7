//! The questions that can be asked of a surface.

use gridbreak_core::recovery::Recovery;
use gridbreak_core::{Point, SimdLevel};

use crate::aim::{Aim, ROUNDING};
use crate::guide::Guide;
use crate::heap::Heap;
use crate::sweep::{Sweep, Tiling};
use crate::walk::Walk;
use crate::{Error, Field, Method, Origin, Reach, Route, Start, Surface, Travel};

/// Finds fields and routes by one [`Method`]. It owns its scratch memory, so reuse it: a search then
/// takes time only for what it reaches, and allocates nothing but its route.
#[derive(Debug, Default)]
pub struct Router {
    method: Method,
    heap: Heap,
    sweep: Sweep,
    tiling: Option<Tiling>,
    aim: Aim,
    /// The costs behind the last route.
    field: Field,
    walk: Walk,
    recovery: Recovery,
}

impl Router {
    /// A router whose vectors run at this SIMD `level`. It holds no memory yet, and uses one thread.
    pub fn new(method: Method, level: SimdLevel) -> Self {
        Self { method, sweep: Sweep::with_simd(level), ..Self::default() }
    }

    /// Has the sweep cut each field into tiles for several threads, or with `None` not. With tiles, a search
    /// writes the whole field, however little it reaches.
    pub fn tile(&mut self, tiling: Option<Tiling>) {
        self.tiling = tiling;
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
        field.origin.ask(surface.extent(), starts, reach, |point| surface.cost(point).is_some())?;
        self.fill(surface, field)
    }

    /// The same for a question that [a ground has checked](crate::Ground::origin), in new memory.
    ///
    /// # Errors
    /// If it is of another extent, or there is no memory.
    pub fn field_of(&mut self, surface: &Surface, origin: Origin) -> Result<Field, Error> {
        if origin.extent != surface.extent() {
            return Err(Error::ForeignField);
        }
        let mut field = Field::new();
        field.origin = origin;
        self.fill(surface, &mut field).map(|()| field)
    }

    fn fill(&mut self, surface: &Surface, field: &mut Field) -> Result<(), Error> {
        self.aim.at_every_cell(&field.origin);
        match (self.method.chosen(surface), self.tiling) {
            (Method::Heap, _) => {
                field.begin().and_then(|()| self.heap.spread(surface, &self.aim, field)).map(drop)
            }
            (_, None) => {
                field.begin().and_then(|()| self.sweep.spread(surface, &self.aim, field)).map(drop)
            }
            (_, Some(tiling)) => field
                .begin_blank()
                .and_then(|()| tiling.spread(&mut self.sweep, surface, &self.aim, field)),
        }
    }

    /// The cheapest route from any of `starts` to any of `goals`; or `None` if there is no way, or it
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
        let reach = Reach { limit, travel: Travel::Away };
        self.field
            .origin
            .ask(surface.extent(), starts, reach, |point| surface.cost(point).is_some())?;
        self.route_as_asked(surface, goals)
    }

    fn route_as_asked(
        &mut self,
        surface: &Surface,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        let Self { heap, sweep, aim, field, walk, recovery, .. } = self;
        let limit = field.origin.limit;
        aim.at_every_cell(&field.origin);
        field.wipe();
        if !aim.at_goals(surface, goals)? {
            return Ok(None);
        }
        let is_guided = self.method != Method::Heap && surface.guides(&field.origin, aim.goals());
        if let Some(floor) = surface.floor().filter(|_| is_guided) {
            return Ok(floor
                .route(recovery, &field.origin, aim.goals()[0])
                .filter(|route| route.cost <= limit));
        }
        field.begin()?;
        let landmarks = surface.landmarks().filter(|_| is_guided);
        aim.bearing = landmarks.map(|it| it.bearing(surface, aim.goals(), sweep));
        let nearest = match self.method.chosen(surface) {
            Method::Heap => heap.spread(surface, aim, field)?,
            _ => sweep.spread(surface, aim, field)?,
        };
        let route = nearest
            .map(|goal| walk.back(surface, &field.costs, &field.origin, goal))
            .transpose()?;
        match route {
            Some(Route { cost, .. }) if cost > limit * ROUNDING => Ok(None),
            // Only its rounding may have put it over the limit. A field is exact.
            Some(Route { cost, .. }) if cost > limit => {
                aim.at_every_cell(&field.origin);
                field.begin()?;
                sweep.spread(surface, aim, field)?;
                let reached = goals.iter().filter_map(|&goal| Some((field.get(goal)?, goal)));
                let nearest = reached.min_by(|a, b| a.0.total_cmp(&b.0));
                nearest
                    .map(|(_, goal)| walk.back(surface, &field.costs, &field.origin, goal))
                    .transpose()
            }
            route => Ok(route),
        }
    }

    /// About what share of its surface the search for the last route came to.
    pub fn share_searched(&self) -> f64 {
        self.field.share_touched()
    }

    /// The cells that the search for the last route reached, each with the number of its block of 15x15 cells, counted
    /// in the order in which it came to them. A cell between blocks comes once for each.
    pub fn reached(&self) -> impl Iterator<Item = (Point, u32)> {
        self.field.reached()
    }

    /// Gives a `surface` landmarks, or for a plain map a grid of its floor. That changes no cost, and makes later routes
    /// faster, but for those of [`Method::Heap`]. It takes about as long as [`fields_to_prepare`](Surface::fields_to_prepare) fields.
    ///
    /// # Errors
    /// If there is no memory.
    pub fn prepare(&mut self, surface: &Surface) -> Result<(), Error> {
        if !surface.is_prepared() {
            let mut field = std::mem::take(&mut self.field);
            let guide = Guide::new(surface, self, &mut field)?;
            self.field = field;
            // Another thread may have been quicker, and its guide is the same.
            let _ = surface.guide.set(guide);
        }
        Ok(())
    }
}

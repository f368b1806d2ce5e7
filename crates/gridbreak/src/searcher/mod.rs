//! One door to every search: grids and surfaces, one thread and many.

mod on_grid;
mod pairs;
mod prepare;
mod stack;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use gridbreak_core::guard::{self, Stop};
use gridbreak_core::{Distances, Point, Solver};
use gridbreak_surface::{
    Error, Field, Ground, Method, Origin, Reach, Route, Router, Start, Tiling, Tree,
};

use crate::Variant;
use crate::threads::Threads;
use on_grid::Charges;

/// Answers questions about a [`Ground`], with a grid's solver where that will do and with a surface's router
/// where it will not. It owns its scratch memory, so reuse it.
///
/// Starts are points, or [`Start`]s with costs of their own. Memory that cannot be had is an error.
///
/// ```
/// use gridbreak::surface::{Extent, Ground, Reach, Rules};
/// use gridbreak::{Point, Searcher};
///
/// let mut ground = Ground::new(Extent::new(3, 1)?, vec![1.0, 2.0, 3.0], Rules::default())?;
/// let (from, to) = (Point::new(0, 0), Point::new(2, 0));
/// let mut searcher = Searcher::default();
/// let field = searcher.field(&ground, [from], Reach::default())?;
/// assert_eq!(searcher.route_in(&ground, &field, to)?.map(|route| route.cost), Some(5.0));
///
/// ground.set(Point::new(1, 0), 0.5)?;
/// assert_eq!(searcher.cost(&ground, [from], &[to])?, Some(3.5));
/// assert!(searcher.route_in(&ground, &field, to).is_err()); // the field is older than the edit
/// # Ok::<(), gridbreak::surface::Error>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    variant: Variant,
    threads: Threads,
    stop: Option<Stop>,
    /// Each of these is made when it is first needed.
    solver: Option<Box<dyn Solver + Send>>,
    router: Option<Box<Router>>,
    /// The fields of searches whose costs are only looked up or copied.
    whole_fields: Vec<Distances>,
    real_field: Field,
}

impl Searcher {
    /// A searcher that uses this `variant`. With the feature `threads`, large jobs use every core.
    pub fn new(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }

    /// Uses at most this many threads, the calling one included. `None` means one for each core. No answer depends on it.
    #[must_use]
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: Threads(threads.into()), ..self }
    }

    /// Has each long search ask `stop` every few milliseconds, on the calling thread, and end with
    /// [`Error::Stopped`] if that says so.
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(Arc::new(stop)), ..self }
    }

    /// The least cost from any of `starts` to any of `goals`, or `None` if there is no way.
    ///
    /// # Errors
    /// If a point is outside, a start's cost is no cost, the variant cannot search this ground, there is no
    /// memory, or the search is stopped.
    pub fn cost(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
    ) -> Result<Option<f64>, Error> {
        let origin = ground.origin(starts, Reach::default())?;
        self.guarded(|this| {
            let on_grid = this.on_grid(ground, &origin, Some(goals), |solver, charges| {
                charges.cost(solver, goals)
            })?;
            on_grid.map_or_else(
                || Ok(this.route_on_surface(ground, &origin, goals)?.map(|route| route.cost)),
                Ok,
            )
        })
    }

    /// The route behind [`cost`](Self::cost); or `None` if there is no way, or it costs more than `limit`.
    ///
    /// # Errors
    /// As that, or if the limit is no cost.
    pub fn route(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<Option<Route>, Error> {
        let origin = ground.origin(starts, Reach { limit, ..Reach::default() })?;
        self.guarded(|this| {
            let on_grid = this.on_grid(ground, &origin, Some(goals), |solver, charges| {
                charges.route(solver, goals)
            })?;
            on_grid.map_or_else(|| this.route_on_surface(ground, &origin, goals), Ok)
        })
    }

    /// The least cost between each cell and the nearest of some `starts`.
    ///
    /// # Errors
    /// As [`route`](Self::route).
    pub fn field(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
    ) -> Result<Field, Error> {
        let origin = ground.origin(starts, reach)?;
        self.guarded(|this| {
            match this.on_grid(ground, &origin, None, |solver, charges| charges.field(solver))? {
                Some(costs) => Ok(Field::of_costs(costs, origin)),
                None => this.router_for_fields(ground)?.field_of(ground.surface()?, origin),
            }
        })
    }

    /// The same, with the nearest start and the step toward it for each cell.
    ///
    /// ```
    /// use gridbreak::surface::{Ground, Reach};
    /// use gridbreak::{Grid, Point, Searcher};
    ///
    /// let street = Ground::from("1 1 1 9 1".parse::<Grid>()?);
    /// let clinics = [Point::new(4, 0), Point::new(0, 0)];
    /// let tree = Searcher::default().tree(&street, clinics, Reach::default())?;
    /// assert_eq!(tree.nearest, [1, 1, 1, 0, 0]);
    /// assert_eq!(tree.route(Point::new(2, 0))?.unwrap().cells.len(), 3);
    /// # Ok::<(), gridbreak::surface::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`route`](Self::route).
    pub fn tree(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>, IntoIter: Clone>,
        reach: Reach,
    ) -> Result<Tree, Error> {
        let starts = starts.into_iter();
        let field = self.field(ground, starts.clone(), reach)?;
        let threads =
            if reach.limit.is_some() && is_sparse(&field) { 1 } else { self.threads_for(ground) };
        self.guarded(|this| Tree::new(ground, field, starts, this.variant.simd(), threads))
    }

    /// The route between `goal` and the starts of a `field`, or `None` if that did not reach it.
    ///
    /// # Errors
    /// As [`Ground::route_in`], or if there is no memory.
    pub fn route_in(
        &mut self,
        ground: &Ground,
        field: &Field,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        self.guarded(|_| ground.route_in(field.as_slice(), field.origin(), goal))
    }

    /// The fewest doors to open so that two `prisoners` both get out, or `None` if they cannot.
    ///
    /// # Errors
    /// As [`cost`](Self::cost), or if any cell costs other than 0 or 1.
    pub fn rescue(&mut self, ground: &Ground, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        let grid = ground.grid().ok_or(Error::Conflict(
            "rescue takes only costs of 0 and 1, with four neighbours and steps that cost the cell entered",
        ))?;
        self.guarded(|this| {
            Ok(gridbreak_core::Query::Rescue { prisoners }.solve(this.solver(), grid)?)
        })
    }

    /// Does some `work` that may be stopped, or run out of memory. Its scratch memory is then given up.
    ///
    /// # Errors
    /// If that happens, or the work fails.
    pub fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = guard::guarded(self.stop.clone(), || work(self))
            .unwrap_or_else(|halt| Err(halt.into()));
        if matches!(outcome, Err(Error::Stopped | Error::OutOfMemory)) {
            *self =
                Self { threads: self.threads, stop: self.stop.take(), ..Self::new(self.variant) };
        }
        outcome
    }

    /// Its solver for grids.
    pub fn solver(&mut self) -> &mut dyn Solver {
        &mut **self.solver.get_or_insert_with(|| self.variant.solver())
    }

    fn router(&mut self) -> Result<&mut Router, Error> {
        self.router = self.router.take().or_else(|| self.variant.router().map(Box::new));
        self.router.as_deref_mut().ok_or(Error::OnlyGrids(self.variant.name()))
    }

    /// The threads for a pass over all of some `ground`.
    fn threads_for(&self, ground: &Ground) -> usize {
        if ground.extent().cells() < Tiling::FEWEST_CELLS { 1 } else { self.threads.count() }
    }

    fn router_for_fields(&mut self, ground: &Ground) -> Result<&mut Router, Error> {
        let threads = self.threads_for(ground);
        let router = self.router()?;
        router.tile((threads > 1).then(|| Tiling::new(threads, ground.extent())));
        Ok(router)
    }

    /// A searcher for one of several threads.
    pub(crate) fn for_one_thread(variant: Variant) -> Self {
        Self::new(variant).threads(NonZeroUsize::MIN)
    }

    /// Whether this variant's routes would be steered by landmarks.
    fn takes_landmarks(&self) -> bool {
        self.variant.method().is_some_and(|method| method != Method::Heap)
    }

    /// Puts a question to the grid's solver; or returns `None` if it is one for the surface. A field has no `goals`.
    fn on_grid<T>(
        &mut self,
        ground: &Ground,
        origin: &Origin,
        goals: Option<&[Point]>,
        ask: impl FnOnce(&mut dyn Solver, Charges<'_>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let has_router = self.variant.method().is_some();
        let Some(charges) = ground.grid().and_then(|grid| Charges::new(grid, origin)) else {
            return Ok(None);
        };
        let is_slower = match goals {
            Some(goals) => ground.guides(origin, goals) && self.takes_landmarks(),
            None => has_router && charges.are_many(),
        };
        if is_slower {
            return Ok(None);
        }
        match ask(self.solver(), charges) {
            Err(Error::Grid(gridbreak_core::Error::Overflow)) if has_router => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn route_on_surface(
        &mut self,
        ground: &Ground,
        origin: &Origin,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        self.router()?.route(ground.surface()?, origin.starts(), goals, origin.reach().limit)
    }
}

/// Whether a `field` has reached so little that it is not worth a thread.
fn is_sparse(field: &Field) -> bool {
    field.extent().scattered().take(64).filter(|&cell| field.get(cell).is_some()).count() < 8
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("variant", &self.variant).finish_non_exhaustive()
    }
}

//! The front door: [`Searcher`].
//!
//! Each public method validates its arguments, and hands the question to a `Dispatcher` under one
//! [guard](gridbreak_core::guard). To read the code, start with `dispatcher.rs` and `policy.rs`, which has the choice of
//! method and every threshold. `on_grid.rs` puts a question to a grid's solver.
//!
//! | file | its questions are about |
//! |---|---|
//! | this one | one ground, and one search |
//! | `pairs.rs`, `groups.rs` | many pairs of a start and a goal |
//! | `prepare.rs` | making later routes faster |
//! | `many_grounds.rs` | a stack of grounds |
//! | `cases.rs` | what a reader yields |
//! | `trace.rs` | where a search does its work |

mod cases;
mod dispatcher;
mod groups;
mod many_grounds;
mod on_grid;
mod pairs;
mod policy;
mod prepare;
mod trace;

use std::fmt;
use std::num::NonZeroUsize;

use gridbreak_core::guard::{self, Stop};
use gridbreak_core::{Error, Point, Query, Solver};
use gridbreak_surface::{
    Field, Ground, Prepared, Reach, Route, SearchParams, Start, Tree, from_field,
};

use crate::Variant;
use crate::threads::Threads;
pub use cases::Solution;
use dispatcher::Dispatcher;
pub use trace::{SurfaceTrace, TracedMethod};

/// Finds routes, costs and fields on a [`Ground`], by the fastest method that suits it. It owns its scratch memory,
/// so reuse it.
///
/// Starts are points, or [`Start`]s with costs of their own. Memory that cannot be had is an error.
///
/// The same calls give the same answers on every run and on any number of threads, down to the cells of a route.
/// Only an edit and [`prepare`](Self::prepare) change a later answer.
///
/// ```
/// use gridbreak::{Extent, Ground, Point, Reach, Rules, Searcher};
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
/// # Ok::<(), gridbreak::Error>(())
/// ```
#[derive(Default)]
pub struct Searcher {
    stop: Option<Stop>,
    dispatcher: Dispatcher,
}

impl Searcher {
    /// A searcher that uses this `variant`. With the feature `threads`, every core shares in many pairs, a stack, or a large
    /// field on real costs. One route, and a field on whole costs or in a maze, take one thread.
    pub fn new(variant: Variant) -> Self {
        Self { stop: None, dispatcher: Dispatcher::new(variant, Threads::default()) }
    }

    /// Uses at most this many threads, the calling one included. `None` means one for each core. No answer depends on it.
    #[must_use]
    pub fn threads(mut self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        self.dispatcher.threads = Threads(threads.into());
        self
    }

    /// Has each long search call `stop` every few milliseconds, on the calling thread, and end with
    /// [`Error::Stopped`] once that returns true. Its other threads stop with it.
    ///
    /// A search stops by unwinding, so a build with `panic = "abort"` does not have this method.
    #[cfg(panic = "unwind")]
    #[must_use]
    pub fn stop_when(self, stop: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { stop: Some(std::sync::Arc::new(stop)), ..self }
    }

    /// The least cost from any of `starts` to any of `goals`, or `None` if they are unreachable.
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
        let params = ground.params(starts, Reach::default())?;
        self.run(|dispatcher| dispatcher.cost(ground, Prepared::of(ground), &params, goals))
    }

    /// The cheapest route from any of `starts` to any of `goals`; or `None` if they are unreachable, or it costs more
    /// than `limit`. The search goes no further than that.
    ///
    /// # Errors
    /// As [`cost`](Self::cost), or if the limit is no cost.
    pub fn route(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<Option<Route>, Error> {
        let params = ground.params(starts, Reach { limit, ..Reach::default() })?;
        self.run(|dispatcher| dispatcher.route(ground, Prepared::of(ground), &params, goals))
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
        let mut field = Field::new();
        self.field_into(ground, starts, reach, &mut field)?;
        Ok(field)
    }

    /// Finds a [`field`](Self::field) in the memory of an old one.
    ///
    /// ```
    /// use gridbreak::{Extent, Field, Ground, Point, Reach, Rules, Searcher};
    ///
    /// let road = Ground::new(Extent::new(3, 1)?, vec![0.5; 3], Rules::default())?;
    /// let mut searcher = Searcher::default();
    /// let mut field = Field::new();
    /// for x in 0..3 {
    ///     searcher.field_into(&road, [Point::new(x, 0)], Reach::default(), &mut field)?;
    /// }
    /// assert_eq!(field.as_slice(), [1.0, 0.5, 0.0]);
    /// # Ok::<(), gridbreak::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`route`](Self::route). The `field` then has no cells.
    pub fn field_into(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
        field: &mut Field,
    ) -> Result<(), Error> {
        ground
            .params(starts, reach)
            .and_then(|params| self.run(|dispatcher| dispatcher.field(ground, params, field)))
            .inspect_err(|_| *field = Field::new())
    }

    /// A [`field`](Self::field), with the nearest start and the step toward it for each cell.
    ///
    /// ```
    /// use gridbreak::{Grid, Ground, Point, Reach, Searcher};
    ///
    /// let street = Ground::from("1 1 1 9 1".parse::<Grid>()?);
    /// let clinics = [Point::new(4, 0), Point::new(0, 0)];
    /// let tree = Searcher::default().tree(&street, clinics, Reach::default())?;
    /// assert_eq!(tree.nearest, [1, 1, 1, 0, 0]);
    /// assert_eq!(tree.route(Point::new(2, 0))?.unwrap().cells.len(), 3);
    /// # Ok::<(), gridbreak::Error>(())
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
        self.run(|dispatcher| {
            let threads = policy::threads_for_tree(dispatcher.threads, &field);
            Tree::new(ground, field, starts, dispatcher.variant.simd(), threads)
        })
    }

    /// The route between `goal` and the starts of a `field`, or `None` if that did not reach it.
    ///
    /// # Errors
    /// If the goal is outside, the field is older than an edit or belongs to other ground, there is no memory, or the
    /// work is stopped.
    pub fn route_in(
        &mut self,
        ground: &Ground,
        field: &Field,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        self.route_in_parts(ground, field.as_slice(), field.params(), goal)
    }

    /// [`route_in`](Self::route_in) for a field that was [taken apart](Field::into_parts).
    ///
    /// # Errors
    /// As [`route_in`](Self::route_in).
    pub fn route_in_parts(
        &mut self,
        ground: &Ground,
        costs: &[f64],
        params: &SearchParams,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        self.run(|_| from_field::route(ground, costs, params, &[goal]))
    }

    /// [`route_in`](Self::route_in) for a copy of the `costs` of a field away from these `starts`, such as one that
    /// was read from a file. Its age is not known, so it is checked whole.
    ///
    /// # Errors
    /// As [`route_in`](Self::route_in). After an edit, a copy that stops short of the goal is refused too.
    pub fn route_in_copy(
        &mut self,
        ground: &Ground,
        costs: &[f64],
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        self.run(|_| from_field::route_in_copy(ground, costs, starts, goal))
    }

    /// The fewest doors to open so that two `prisoners` both get out, or `None` if they cannot.
    ///
    /// # Errors
    /// As [`cost`](Self::cost), or if any cell costs other than 0 or 1.
    pub fn rescue(&mut self, ground: &Ground, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        let grid = ground.grid().ok_or(Error::Conflict(
            "rescue takes only costs of 0 and 1, with four neighbours and steps that cost the cell entered",
        ))?;
        self.run(|dispatcher| Query::Rescue { prisoners }.solve(dispatcher.solver(), grid))
    }

    /// Does some `work` that may be stopped, or run out of memory. The scratch memory is then in no known state,
    /// and is dropped.
    fn run<T>(
        &mut self,
        work: impl FnOnce(&mut Dispatcher) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Dispatcher { variant, threads, .. } = self.dispatcher;
        let outcome = guard::guarded(self.stop.clone(), || work(&mut self.dispatcher))
            .unwrap_or_else(|halt| Err(halt.into()));
        if matches!(outcome, Err(Error::Stopped | Error::OutOfMemory)) {
            self.dispatcher = Dispatcher::new(variant, threads);
        }
        outcome
    }

    /// Its solver for grids, for a [`Batch`](crate::Batch) that hands one to its caller.
    pub(crate) fn solver(&mut self) -> &mut dyn Solver {
        self.dispatcher.solver()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("variant", &self.dispatcher.variant)
            .finish_non_exhaustive()
    }
}

//! Running a question by the strategy that the policy chooses.
//!
//! Nothing here has a guard of its own. So a search that is stopped unwinds all the way to the searcher, and cancels
//! the other threads as it goes.

use std::sync::{Mutex, PoisonError};

use gridbreak_core::{Distances, Error, Point, Solver, workers};
use gridbreak_surface::{
    Field, Ground, Method, Prepared, Reach, Route, Router, SearchParams, Travel, UniformAnswer,
    UniformRouter, WALL, from_field,
};

use super::policy::{self, Strategy};
use crate::Variant;
use crate::threads::Threads;

/// A variant's solver and router, and their scratch memory.
#[derive(Default)]
pub(super) struct Dispatcher {
    pub(super) variant: Variant,
    pub(super) threads: Threads,
    /// Each of these three is made when it is first needed. The mutex is never locked: it only makes a solver `Sync`.
    solver: Option<Mutex<Box<dyn Solver + Send>>>,
    router: Option<Box<Router>>,
    uniform_router: Option<Box<UniformRouter>>,
    /// For the fields that a solver finds, and for one that is only looked into.
    pub(super) distances: Vec<Distances>,
    field: Field,
}

impl Dispatcher {
    pub(super) fn new(variant: Variant, threads: Threads) -> Self {
        Self { variant, threads, ..Self::default() }
    }

    pub(super) fn solver(&mut self) -> &mut dyn Solver {
        let solver = self.solver.get_or_insert_with(|| Mutex::new(self.variant.solver()));
        &mut **solver.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// A variant that searches only grids gets the heap, for the few questions that the policy sends there.
    pub(super) fn router(&mut self) -> &mut Router {
        let method = self.variant.method().unwrap_or(Method::Heap);
        self.router.get_or_insert_with(|| Box::new(Router::new(method, self.variant.simd())))
    }

    pub(super) fn uniform_router(&mut self) -> &mut UniformRouter {
        self.uniform_router.get_or_insert_default()
    }

    /// The router, set to share the fields of this `ground` among threads if that pays.
    pub(super) fn router_for_fields(&mut self, ground: &Ground) -> &mut Router {
        let partitioning = policy::partitioning(self.threads, ground.extent());
        let router = self.router();
        router.set_partitioning(partitioning);
        router
    }

    fn choose<'a>(
        &mut self,
        ground: &'a Ground,
        prepared: Option<Prepared<'a>>,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Strategy<'a>, Error> {
        // Whichever strategy runs, a variant refuses the grids that its solver does.
        if let Some(grid) = ground.grid().filter(|_| self.variant.method().is_none()) {
            grid.require_costs_up_to(self.solver().highest_cost())?;
        }
        policy::choose(self.variant, ground, prepared, params, goals)
    }

    /// The `outcome` of a grid's solver; or if its sums outgrew a `u32`, what the same search gives `on_surface`.
    pub(super) fn unless_overflow<T>(
        &mut self,
        outcome: Result<T, Error>,
        on_surface: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match outcome {
            Err(Error::Overflow) if self.variant.method().is_some() => on_surface(self),
            outcome => outcome,
        }
    }

    pub(super) fn cost(
        &mut self,
        ground: &Ground,
        prepared: Option<Prepared<'_>>,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<f64>, Error> {
        let cost = |route: Option<Route>| route.map(|route| route.cost);
        match self.choose(ground, prepared, params, goals)? {
            Strategy::Grid(search) => {
                let outcome = search.cost(self.solver(), params, goals);
                self.unless_overflow(outcome, |this| {
                    this.route_on_surface(ground, params, goals).map(cost)
                })
            }
            strategy => self.route_by(strategy, ground, params, goals, false).map(cost),
        }
    }

    pub(super) fn route(
        &mut self,
        ground: &Ground,
        prepared: Option<Prepared<'_>>,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        let strategy = self.choose(ground, prepared, params, goals)?;
        self.route_by(strategy, ground, params, goals, true)
    }

    /// Unless it is asked for `with_cells`, only the route's cost counts.
    fn route_by(
        &mut self,
        strategy: Strategy<'_>,
        ground: &Ground,
        params: &SearchParams,
        goals: &[Point],
        with_cells: bool,
    ) -> Result<Option<Route>, Error> {
        let (uniform, labels) = match strategy {
            Strategy::Grid(search) => {
                let outcome = search.route(self.solver(), params, goals);
                return self
                    .unless_overflow(outcome, |this| this.route_on_surface(ground, params, goals));
            }
            Strategy::ManyStartCosts if with_cells => {
                return self.route_with_fewest_steps(ground, params, goals);
            }
            Strategy::ManyStartCosts | Strategy::Surface => {
                return self.route_on_surface(ground, params, goals);
            }
            Strategy::Prepared(Prepared::Landmarks(guided)) => {
                return guided.route(self.router(), params.starts(), goals, params.reach().limit);
            }
            Strategy::Prepared(Prepared::Labels(uniform, labels)) => (uniform, Some(labels)),
            Strategy::Uniform(uniform) => (uniform, None),
        };
        match self.uniform_router().route(uniform, labels, params, goals, with_cells)? {
            UniformAnswer::Final(route) => Ok(route),
            UniformAnswer::AtTheLimit => self.route_on_surface(ground, params, goals),
        }
    }

    pub(super) fn field(
        &mut self,
        ground: &Ground,
        params: SearchParams,
        field: &mut Field,
    ) -> Result<(), Error> {
        let on_surface = |this: &mut Self, params, field: &mut Field| {
            this.router_for_fields(ground).field_for(ground.surface()?, params, field)
        };
        let Strategy::Grid(search) = self.choose(ground, None, &params, &[])? else {
            return on_surface(self, params, field);
        };
        let (mut costs, _) = std::mem::take(field).into_parts();
        let mut distances = self.distances.pop().unwrap_or_default();
        let outcome = search.field(self.solver(), &params, &mut distances, &mut costs);
        self.distances.push(distances);
        if outcome.is_ok() {
            *field = Field::from_parts(costs, params);
            return Ok(());
        }
        self.unless_overflow(outcome, |this| on_surface(this, params, field))
    }

    /// The costs between one `hub` and some `others`, from a field that stays in scratch memory. With a limit, any
    /// may be missing, and is then infinity.
    pub(super) fn costs_around(
        &mut self,
        ground: &Ground,
        hub: Point,
        reach: Reach,
        others: &[Point],
    ) -> Result<Vec<f64>, Error> {
        let params = ground.params([hub], reach)?;
        let on_surface = |this: &mut Self| {
            let mut field = std::mem::take(&mut this.field);
            let router = this.router_for_fields(ground);
            if reach.limit.is_some() {
                // Threads would write the whole field, for a search that reaches little of it.
                router.set_partitioning(None);
            }
            router.field(ground.surface()?, [hub], reach, &mut field)?;
            this.field = field;
            gridbreak_surface::collect(
                others.iter().map(|&other| this.field.get(other).unwrap_or(WALL)),
            )
        };
        let Strategy::Grid(search) = self.choose(ground, None, &params, &[])? else {
            return on_surface(self);
        };
        let mut distances = self.distances.pop().unwrap_or_default();
        let outcome = search.costs_around(self.solver(), hub, reach, others, &mut distances);
        self.distances.push(distances);
        self.unless_overflow(outcome, on_surface)
    }

    pub(super) fn route_on_surface(
        &mut self,
        ground: &Ground,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        self.router().route(ground.surface()?, params.starts(), goals, params.reach().limit)
    }

    /// A* on a grid's surface takes any cheapest route. A field up to its cost gives the one that a solver would.
    fn route_with_fewest_steps(
        &mut self,
        ground: &Ground,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        let Some(any) = self.route_on_surface(ground, params, goals)? else { return Ok(None) };
        let reach = Reach { limit: Some(any.cost), travel: Travel::Away };
        let mut field = std::mem::take(&mut self.field);
        let params = ground.params(params.starts(), reach)?;
        self.router_for_fields(ground).field_for(ground.surface()?, params, &mut field)?;
        self.field = field;
        from_field::route(ground, self.field.as_slice(), self.field.params(), goals)
    }

    /// Does some `jobs` on several threads, if there are several of both. Each search then has one thread.
    pub(super) fn for_each<J>(
        &mut self,
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut Self, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if jobs.len() < 2 {
            return jobs.try_for_each(|job| work(self, job));
        }
        let variant = self.variant;
        let threads = std::mem::replace(&mut self.threads, Threads::ONE);
        let helper = || Self::new(variant, Threads::ONE);
        let outcome = workers::for_each(threads.count(), jobs, self, helper, work);
        self.threads = threads;
        outcome
    }
}

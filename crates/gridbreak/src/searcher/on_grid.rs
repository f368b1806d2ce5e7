//! Putting a question to a grid's solver, whose sources all start at 0 and are always travelled from.
//!
//! - Starts of one cost share a search, and that cost is added afterward.
//! - Travel toward the starts needs no other kind of search. It pays for a route's start cell in place of its other
//!   end, so the one joins the start's cost, and the other is taken off afterward.

use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source, guard};
use gridbreak_surface::{Reach, Route, SearchParams, Start, Travel, WALL, collect, cost_of_byte};

/// The searches for a question whose start costs are whole numbers.
pub(super) struct GridSearch<'a> {
    grid: &'a Grid,
    travel: Travel,
    /// Each distinct start cost, from the least.
    start_costs: Vec<f64>,
}

impl<'a> GridSearch<'a> {
    /// `None` if it would take more than `most_searches`.
    pub(super) fn new(grid: &'a Grid, params: &SearchParams, most_searches: usize) -> Option<Self> {
        let mut this = Self { grid, travel: params.reach().travel, start_costs: Vec::new() };
        for start in params.starts() {
            let cost = this.start_cost(start);
            if let Err(place) = this.start_costs.binary_search_by(|other| other.total_cmp(&cost)) {
                if this.start_costs.len() == most_searches {
                    return None;
                }
                this.start_costs.insert(place, cost);
            }
        }
        Some(this)
    }

    /// What the traveller pays for a `cell` at the end of a route, that the solver's search does not.
    fn paid_if_toward(&self, cell: Point) -> f64 {
        match self.travel {
            Travel::Away => 0.0,
            Travel::Toward => self.grid.cost(cell).map_or(0.0, f64::from),
        }
    }

    fn start_cost(&self, start: Start) -> f64 {
        start.cost + self.paid_if_toward(start.point)
    }

    /// Each distinct start cost. Many searches may each be too short to stop, so this stops between them.
    fn each_start_cost(&self) -> impl Iterator<Item = f64> {
        self.start_costs.iter().enumerate().map(|(number, &cost)| {
            if number > 0 {
                guard::checkpoint();
            }
            cost
        })
    }

    /// What `make` gives for each start of this `cost`.
    fn starts_at<T>(
        &self,
        params: &SearchParams,
        cost: f64,
        make: impl Fn(Point) -> T,
    ) -> Result<Vec<T>, Error> {
        let starts = params.starts().filter(|&start| self.start_cost(start) == cost);
        let mut all = Vec::new();
        all.try_reserve_exact(starts.clone().count())?;
        all.extend(starts.map(|start| make(start.point)));
        Ok(all)
    }

    pub(super) fn cost(
        &self,
        solver: &mut dyn Solver,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<f64>, Error> {
        // With no open start there is no search, but a goal outside is still refused.
        self.grid.are_open(goals.iter().copied())?;
        let mut least = WALL;
        for start_cost in self.each_start_cost() {
            if start_cost >= least {
                break;
            }
            let cost = match (&self.starts_at(params, start_cost, Point::from)?[..], goals) {
                (&[from], &[to]) => solver.route(self.grid, from, to)?,
                (starts, _) => solver.nearest(self.grid, starts, goals)?,
            };
            least = least.min(cost.map_or(WALL, |cost| start_cost + f64::from(cost)));
        }
        Ok(Some(least).filter(|&least| least != WALL))
    }

    /// Of the cheapest routes, one with the fewest steps.
    pub(super) fn route(
        &self,
        solver: &mut dyn Solver,
        params: &SearchParams,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        self.grid.are_open(goals.iter().copied())?;
        let mut limit = params.reach().limit.unwrap_or(WALL);
        let mut best = None::<Route>;
        for start_cost in self.each_start_cost() {
            if start_cost > limit {
                break;
            }
            let starts = self.starts_at(params, start_cost, Point::from)?;
            // The cast rounds down, and makes no limit the highest.
            let plan =
                solver.plan_within(self.grid, &starts, goals, (limit - start_cost) as u32)?;
            let Some(plan) = plan else { continue };
            let cost = start_cost + f64::from(plan.cost());
            let cells = plan.into_routes().swap_remove(0);
            if best.as_ref().is_none_or(|best| (cost, cells.len()) < (best.cost, best.cells.len()))
            {
                best = Some(Route::new(cost, cells));
                limit = cost;
            }
        }
        Ok(best)
    }

    /// Makes `costs` the field. The `distances` are scratch memory.
    pub(super) fn field(
        &self,
        solver: &mut dyn Solver,
        params: &SearchParams,
        distances: &mut Distances,
        costs: &mut Vec<f64>,
    ) -> Result<(), Error> {
        let cells = self.grid.size().cells();
        let limit = params.reach().limit.unwrap_or(WALL);
        // A cell's own cost is taken off only afterward, so the search must go that much further.
        let further = if self.travel == Travel::Toward { f64::from(Grid::MAX_COST) } else { 0.0 };
        costs.clear();
        costs.try_reserve_exact(cells)?;
        for start_cost in self.each_start_cost() {
            let sources = self.starts_at(params, start_cost, Source::free)?;
            solver.field(
                self.grid,
                &sources,
                whole_limit(limit + further - start_cost),
                distances,
            )?;
            let found = distances.as_slice().iter().map(|&cost| start_cost + real_cost(cost));
            if costs.is_empty() {
                costs.extend(found);
            } else {
                for (least, cost) in costs.iter_mut().zip(found) {
                    *least = least.min(cost);
                }
            }
        }
        costs.resize(cells, WALL);
        if self.travel == Travel::Toward {
            for (cost, &byte) in costs.iter_mut().zip(self.grid.as_bytes()) {
                // A wall gives NaN, which is within no limit.
                let toward = *cost - cost_of_byte(byte);
                *cost = if toward <= limit { toward } else { WALL };
            }
        }
        Ok(())
    }

    /// The costs between a `hub` and some `others`, with infinity for those that the search did not reach.
    pub(super) fn costs_around(
        &self,
        solver: &mut dyn Solver,
        hub: Point,
        reach: Reach,
        others: &[Point],
        distances: &mut Distances,
    ) -> Result<Vec<f64>, Error> {
        solver.field(
            self.grid,
            &[Source::free(hub)],
            reach.limit.and_then(whole_limit),
            distances,
        )?;
        collect(others.iter().map(|&other| {
            let away = distances.get(other).map_or(WALL, f64::from);
            away + self.paid_if_toward(hub) - self.paid_if_toward(other)
        }))
    }
}

/// A `limit` as a solver takes it. One that no sum can reach is none.
fn whole_limit(limit: f64) -> Option<u32> {
    Some(limit as u32).filter(|&limit| limit < Distances::MAX_COST)
}

/// One of a solver's costs as a field holds it.
#[inline(always)]
pub(super) fn real_cost(cost: u32) -> f64 {
    if cost == Distances::UNREACHED { WALL } else { cost.into() }
}

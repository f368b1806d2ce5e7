//! Starts with costs, travel toward them and limits, for a grid's solver, whose sources are all free.
//!
//! Starts of one cost share a search. Travel toward the starts needs no other search: it pays for a route's
//! first cell in place of its last.

use gridbreak_core::{Distances, Grid, Point, Solver, Source};
use gridbreak_surface::{Error, Origin, Route, Start, Travel, WALL, collect, cost_of_byte};

/// A field on a grid is three to ten times as fast as on a surface, so it may take this many searches.
const FEW_SEARCHES: usize = 3;

/// A question whose starts all cost whole numbers.
pub(super) struct Charges<'a> {
    grid: &'a Grid,
    origin: &'a Origin,
    /// Each charge once.
    charges: Vec<f64>,
}

impl<'a> Charges<'a> {
    /// `None` if a start's cost is a fraction or huge. To add that last would round the sums in another way.
    pub(super) fn new(grid: &'a Grid, origin: &'a Origin) -> Option<Self> {
        let mut this = Self { grid, origin, charges: Vec::new() };
        for start in origin.starts() {
            let charge = this.charge(start);
            if let Err(place) = this.charges.binary_search_by(|other| other.total_cmp(&charge)) {
                (f64::from(charge as u32) == charge).then_some(())?;
                this.charges.insert(place, charge);
            }
        }
        Some(this)
    }

    pub(super) fn are_many(&self) -> bool {
        self.charges.len() > FEW_SEARCHES
    }

    fn is_toward(&self) -> bool {
        self.origin.reach().travel == Travel::Toward
    }

    fn limit(&self) -> f64 {
        self.origin.reach().limit.unwrap_or(WALL)
    }

    fn charge(&self, start: Start) -> f64 {
        start.cost
            + if self.is_toward() {
                self.grid.cost(start.point).map_or(0.0, f64::from)
            } else {
                0.0
            }
    }

    /// What `make` gives for each start with this `charge`.
    fn starts<T>(&self, charge: f64, make: impl Fn(Point) -> T) -> Result<Vec<T>, Error> {
        let starts = self.origin.starts().filter(|&start| self.charge(start) == charge);
        let mut all = Vec::new();
        all.try_reserve_exact(starts.clone().count())?;
        all.extend(starts.map(|start| make(start.point)));
        Ok(all)
    }

    /// With no open start there is no search, but the solver must refuse what it always does.
    fn check(&self, solver: &dyn Solver, goals: &[Point]) -> Result<(), Error> {
        self.grid.require_costs_up_to(solver.highest_cost())?;
        Ok(self.grid.are_open(goals.iter().copied()).map(drop)?)
    }

    pub(super) fn cost(
        &self,
        solver: &mut dyn Solver,
        goals: &[Point],
    ) -> Result<Option<f64>, Error> {
        self.check(solver, goals)?;
        let mut least = WALL;
        for &charge in &self.charges {
            let cost = match (&self.starts(charge, Point::from)?[..], goals) {
                (&[from], &[to]) => solver.route(self.grid, from, to)?,
                (starts, _) => solver.nearest(self.grid, starts, goals)?,
            };
            least = least.min(cost.map_or(WALL, |cost| charge + f64::from(cost)));
        }
        Ok(Some(least).filter(|&least| least != WALL))
    }

    pub(super) fn route(
        &self,
        solver: &mut dyn Solver,
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        self.check(solver, goals)?;
        let mut best = None::<Route>;
        for &charge in &self.charges {
            if let Some(plan) = solver.plan(self.grid, &self.starts(charge, Point::from)?, goals)? {
                let route = Route {
                    cost: charge + f64::from(plan.cost()),
                    cells: plan.into_routes().swap_remove(0),
                };
                if best.as_ref().is_none_or(|best| {
                    (route.cost, route.cells.len()) < (best.cost, best.cells.len())
                }) {
                    best = Some(route);
                }
            }
        }
        Ok(best.filter(|route| route.cost <= self.limit()))
    }

    pub(super) fn field(&self, solver: &mut dyn Solver) -> Result<Vec<f64>, Error> {
        self.check(solver, &[])?;
        let refund = if self.is_toward() { f64::from(Grid::MAX_COST) } else { 0.0 };
        let mut distances = Distances::new();
        let mut least = None::<Vec<f64>>;
        for &charge in &self.charges {
            let limit = self
                .origin
                .reach()
                .limit
                .map(|limit| (limit + refund - charge) as u32)
                .filter(|&limit| limit < Distances::MAX_COST);
            solver.field(self.grid, &self.starts(charge, Source::free)?, limit, &mut distances)?;
            let costs = distances.as_slice().iter().map(|&cost| {
                if cost == Distances::UNREACHED { WALL } else { charge + f64::from(cost) }
            });
            match &mut least {
                None => least = Some(collect(costs)?),
                Some(least) => {
                    least.iter_mut().zip(costs).for_each(|(least, cost)| *least = least.min(cost))
                }
            }
        }
        let mut costs =
            least.map_or_else(|| collect(self.grid.as_bytes().iter().map(|_| WALL)), Ok)?;
        if self.is_toward() {
            for (cost, &byte) in costs.iter_mut().zip(self.grid.as_bytes()) {
                // A wall gives NaN, which is within no limit.
                let toward = *cost - cost_of_byte(byte);
                *cost = if toward <= self.limit() { toward } else { WALL };
            }
        }
        Ok(costs)
    }
}

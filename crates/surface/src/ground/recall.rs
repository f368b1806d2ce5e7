//! A route from a field that was found earlier, and that may no longer be right.

use gridbreak_core::{Distances, Grid, Plan, Point, Source};

use super::Ground;
use crate::error::collect;
use crate::field::distances;
use crate::moving::rules::lesser;
use crate::walk::Walk;
use crate::{Error, Origin, Reach, Route, Start, Travel, WALL};

impl Ground {
    /// The route between `goal` and the starts in a field of these `costs` and this `origin`, or `None` if the
    /// field did not reach it. A field that was found on other ground is first checked whole.
    ///
    /// # Errors
    /// If the goal is outside, the field is older than an edit, or its numbers are not those of this ground.
    pub fn route_in(
        &self,
        costs: &[f64],
        origin: &Origin,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        match origin.version {
            _ if origin.extent != self.extent() || costs.len() != self.extent().cells() => {
                return Err(Error::ForeignField);
            }
            Some(version) if version == self.version => {}
            Some(version) if version.first == self.version.first => return Err(Error::StaleField),
            _ if self.least_gain(costs, origin)?.is_some_and(|gain| gain <= origin.limit) => {
                return Err(Error::ForeignField);
            }
            _ => {}
        }
        self.walk_back(costs, origin, goal)
    }

    /// The same for a copy of a field away from these `starts`, whose limit and age are not known. It is
    /// checked whole.
    ///
    /// # Errors
    /// As [`route_in`](Self::route_in). After an edit, a copy that stops short of the goal is refused too, as
    /// nothing tells whether a limit or an old wall stopped it.
    pub fn route_in_copy(
        &self,
        costs: &[f64],
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        if costs.len() != self.extent().cells() {
            return Err(Error::ForeignField);
        }
        let origin = self.origin(starts, Reach::default())?;
        let highest = costs.iter().copied().filter(|&cost| cost != WALL).fold(0.0, f64::max);
        let gain = self.least_gain(costs, &origin)?;
        // A field from a start on a wall is empty, and does not show that start.
        let stops_short = gain.is_some() || origin.seeds.is_empty();
        let is_in_doubt =
            stops_short && self.is_edited() && costs[self.extent().index(goal)?] == WALL;
        if is_in_doubt || gain.is_some_and(|gain| gain <= highest) {
            return Err(Error::ForeignField);
        }
        self.walk_back(costs, &origin, goal)
    }

    /// The least cost that a start or one step would lower any cell to. Below that, none of the `costs` is too high.
    fn least_gain(&self, costs: &[f64], origin: &Origin) -> Result<Option<f64>, Error> {
        if costs.iter().any(|cost| cost.is_nan() || *cost < 0.0) {
            return Err(Error::ForeignField);
        }
        let gain = |new: f64, old: f64| if new < old { new } else { WALL };
        let mut least = origin
            .seeds
            .iter()
            .map(|seed| gain(seed.cost, costs[seed.cell as usize]))
            .fold(WALL, lesser);
        self.for_each_run(0..self.extent().height(), origin.travel, |run| {
            let steps = costs[run.from..].iter().zip(run.prices).zip(&costs[run.to..]);
            least = steps.map(|((from, price), &to)| gain(from + price, to)).fold(least, lesser);
        })?;
        Ok(Some(least).filter(|&least| least != WALL))
    }

    /// The route, whose steps must add up to the goal's cost. So that cost is not too low either.
    fn walk_back(
        &self,
        costs: &[f64],
        origin: &Origin,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        let cost = costs[self.extent().index(goal)?];
        if cost == WALL {
            return Ok(None);
        } else if self.cost(goal).is_none() {
            return Err(Error::ForeignField);
        }
        let is_plain =
            origin.travel == Travel::Away && origin.starts().all(|start| start.cost == 0.0);
        let route = match &self.grid {
            Some(grid) if is_plain && cost <= f64::from(Distances::MAX_COST) => {
                on_grid(grid, costs, origin, goal)?
            }
            _ => Walk::default().back(self.surface()?, costs, origin, goal)?,
        };
        let is_sound =
            route.cost == cost && route.cells.iter().all(|&cell| self.cost(cell).is_some());
        if is_sound { Ok(Some(route)) } else { Err(Error::ForeignField) }
    }
}

/// The route that a grid's solver would give: of the cheapest, one with the fewest steps.
fn on_grid(grid: &Grid, costs: &[f64], origin: &Origin, goal: Point) -> Result<Route, Error> {
    let distances = distances(grid.size(), costs);
    let sources = collect(origin.starts().map(|start| Source::free(start.point)))?;
    let plan = Plan::from_field(grid, &sources, &distances, goal)
        .ok()
        .flatten()
        .ok_or(Error::ForeignField)?;
    let cells = plan.into_routes().swap_remove(0);
    let cost =
        cells[1..].iter().fold(0.0, |sum, &cell| sum + grid.cost(cell).map_or(WALL, f64::from));
    Ok(Route { cost, cells })
}

//! The preparation of a map whose steps all cost the same, with four neighbours.
//!
//! There the cheapest route is the one with the fewest steps. A grid's [`Recovery`] finds just that across floor,
//! 64 cells at a time, and with no field before it. So the map is kept as a grid, in a byte a cell.

use gridbreak_core::recovery::Recovery;
use gridbreak_core::{Grid, Point};

use crate::surface::outline;
use crate::{Error, Field, Route, SearchParams};

#[derive(Clone, Debug)]
pub(crate) struct FloorMap {
    /// The largest connected component is floor, and all else is wall.
    grid: Grid,
    /// What each step costs.
    price: f64,
}

impl FloorMap {
    /// The map of the `component` that a field has reached.
    pub(crate) fn new(component: &Field, price: f64) -> Result<Self, Error> {
        Ok(Self { grid: outline(component.extent(), component.as_slice())?, price })
    }

    pub(super) fn add_wall(&mut self, point: Point) -> Result<(), Error> {
        self.grid.set_byte(point, Grid::WALL)
    }

    fn has(&self, point: Point) -> bool {
        self.grid.cost(point).is_some()
    }

    /// Whether it can answer for these ends: there is one of each, and one at least is on its floor.
    pub(super) fn serves(&self, params: &SearchParams, goals: &[Point]) -> bool {
        let mut ends = params.starts().map(|start| start.point).chain(goals.iter().copied());
        params.starts().len() == 1 && goals.len() == 1 && ends.any(|end| self.has(end))
    }

    /// The route to a `goal`, for ends that it [serves](Self::serves). No step leaves a component, so an end that is
    /// off the floor is unreachable.
    pub(crate) fn route(
        &self,
        recovery: &mut Recovery,
        params: &SearchParams,
        goal: Point,
    ) -> Option<Route> {
        let start = params.starts().next()?;
        if !self.has(start.point) || !self.has(goal) {
            return None;
        }
        let cells = recovery.on_floor(&self.grid, start.point, goal)?.into_routes().pop()?;
        // Step by step, it rounds as a search does.
        let cost = (1..cells.len()).fold(start.cost, |sum, _| sum + self.price);
        (cost <= params.limit).then_some(Route { cost, cells })
    }

    pub(super) fn bytes(&self) -> usize {
        self.grid.size().cells()
    }
}

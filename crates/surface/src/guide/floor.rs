//! The guide for a map whose steps all cost the same, with four neighbours.
//!
//! There the cheapest route is the one with the fewest steps. A grid's [`Recovery`] finds just that across floor,
//! 64 cells at a time, and with no field before it. So the map is kept as a grid, in a byte a cell.

use gridbreak_core::recovery::Recovery;
use gridbreak_core::{Grid, Point, Size};

use crate::error::collect;
use crate::{Error, Field, Method, Origin, Route, Surface, WALL};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Floor {
    /// The largest open area is floor, and all else is wall.
    map: Grid,
    /// What each step costs.
    price: f64,
}

impl Floor {
    /// The size of the `surface`, if this guide suits it. In a maze, landmarks are faster.
    pub(super) fn size_for(surface: &Surface) -> Option<Size> {
        let is_a_map =
            surface.is_plain() && surface.is_even() && surface.rules().diagonal.is_none();
        surface
            .extent()
            .size()
            .filter(|_| is_a_map && Method::Auto.chosen(surface) == Method::Sweep)
    }

    /// The guide for the area that a `field` has reached.
    pub(super) fn new(surface: &Surface, size: Size, field: &Field) -> Result<Self, Error> {
        let byte = |&cost: &f64| if cost == WALL { Grid::WALL } else { Grid::FLOOR };
        let map = Grid::from_bytes(size, collect(field.as_slice().iter().map(byte))?)?;
        Ok(Self { map, price: surface.least_prices().across })
    }

    pub(super) fn wall_up(&mut self, point: Point) -> Result<(), Error> {
        Ok(self.map.set_byte(point, Grid::WALL)?)
    }

    fn has(&self, point: Point) -> bool {
        self.map.cost(point).is_some()
    }

    /// Whether it can answer for these ends: there is one of each, and one at least is on its floor.
    pub(super) fn serves(&self, origin: &Origin, goals: &[Point]) -> bool {
        let mut ends = origin.starts().map(|start| start.point).chain(goals.iter().copied());
        origin.starts().len() == 1 && goals.len() == 1 && ends.any(|end| self.has(end))
    }

    /// The route to a `goal`, for ends that it [serves](Self::serves). No step leaves the floor, so an end that is off
    /// it is cut off.
    pub(crate) fn route(
        &self,
        recovery: &mut Recovery,
        origin: &Origin,
        goal: Point,
    ) -> Option<Route> {
        let start =
            origin.starts().next().filter(|start| self.has(start.point) && self.has(goal))?;
        let cells = recovery.on_floor(&self.map, start.point, goal)?.into_routes().pop()?;
        // Step by step, it rounds as a search does.
        let cost = (1..cells.len()).fold(start.cost, |sum, _| sum + self.price);
        Some(Route { cost, cells })
    }
}

//! The questions that can be asked of a surface.

use std::fmt::Debug;

use gridbreak_core::Point;

use crate::walk::Walk;
use crate::{Aim, Auto, Error, Field, Route, Start, Surface, WALL};

/// A way to search a surface.
pub trait Method: Debug + Send {
    /// Lowers the costs in `field`, which has reached only its starts, as far as the `aim` needs.
    /// Returns the nearest goal, if it has reached one.
    ///
    /// # Errors
    /// If there is no memory.
    fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error>;
}

/// Finds fields and routes by one [`Method`]. It owns its scratch memory, so reuse it: a search then
/// takes time only for what it reaches, and allocates nothing but its route.
#[derive(Debug)]
pub struct Router {
    method: Box<dyn Method>,
    aim: Aim,
    /// The costs behind the last route.
    field: Field,
    walk: Walk,
}

impl Router {
    /// A router that holds no memory yet.
    pub fn new(method: impl Method + 'static) -> Self {
        Self {
            method: Box::new(method),
            aim: Aim::default(),
            field: Field::new(),
            walk: Walk::default(),
        }
    }

    /// Fills `field` with the least cost from any of `starts` to every cell. Cells that cost more than
    /// `limit` stay unreached, and a start on a wall reaches nothing.
    ///
    /// # Errors
    /// If a start is outside the surface, or there is no memory.
    pub fn field(
        &mut self,
        surface: &Surface,
        starts: &[Start],
        limit: Option<f64>,
        field: &mut Field,
    ) -> Result<(), Error> {
        self.aim.at_every_cell(limit.unwrap_or(WALL));
        field.begin(surface, starts, self.aim.limit)?;
        self.method.spread(surface, &self.aim, field).map(drop)
    }

    /// The cheapest route from any of `starts` to any of `goals`, or `None` if there is no way.
    ///
    /// # Errors
    /// If a point is outside the surface, or there is no memory.
    pub fn route(
        &mut self,
        surface: &Surface,
        starts: &[Start],
        goals: &[Point],
    ) -> Result<Option<Route>, Error> {
        self.field.begin(surface, starts, WALL)?;
        if !self.aim.at_goals(surface, goals)? {
            return Ok(None);
        }
        let nearest = self.method.spread(surface, &self.aim, &mut self.field)?;
        nearest
            .map(|goal| self.walk.back(surface, &self.field.costs, &self.field.starts, goal))
            .transpose()
    }

    /// The route to `goal` in a `field` of this surface, or `None` if that did not reach it.
    ///
    /// # Errors
    /// If the goal is outside, or the field is of another surface, or of this one before an edit.
    pub fn route_in(
        &mut self,
        surface: &Surface,
        field: &Field,
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        surface.extent().index(goal)?;
        if field.extent() != surface.extent() {
            return Err(Error::ForeignField);
        }
        field
            .get(goal)
            .map(|_| self.walk.back(surface, &field.costs, &field.starts, goal))
            .transpose()
    }

    /// The same for a field that was kept as plain `costs`, and the `starts` that it had.
    ///
    /// # Errors
    /// As [`route_in`](Self::route_in).
    pub fn route_along(
        &mut self,
        surface: &Surface,
        costs: &[f64],
        starts: &[Start],
        goal: Point,
    ) -> Result<Option<Route>, Error> {
        let (index, mut starts) = (surface.extent().index(goal)?, starts.to_vec());
        if costs.len() != surface.extent().cells() {
            return Err(Error::ForeignField);
        }
        Start::sort(&mut starts);
        (costs[index] != WALL).then(|| self.walk.back(surface, costs, &starts, goal)).transpose()
    }
}

/// A router that uses [`Auto`].
impl Default for Router {
    fn default() -> Self {
        Self::new(Auto::default())
    }
}

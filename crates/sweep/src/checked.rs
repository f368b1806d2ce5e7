//! Questions whose points are known to be inside their grid.
//!
//! A sweep can be slow, so a caller may give it a small budget, and switch to another solver if it gives
//! up. The points are checked once, here, for all such attempts.

use gridbreak_core::{Error, Grid, Point, Source, validate};

/// A field from some sources.
#[derive(Clone, Copy, Debug)]
pub struct FieldQuery<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) sources: &'a [Source],
}

impl<'a> FieldQuery<'a> {
    /// Checks the `sources`.
    ///
    /// # Errors
    /// If one is outside the grid.
    #[inline]
    pub fn new(grid: &'a Grid, sources: &'a [Source]) -> Result<Self, Error> {
        validate::field(grid, Grid::MAX_COST, sources)?;
        Ok(Self { grid, sources })
    }
}

/// A route from any of some starts to the nearest of some goals.
#[derive(Clone, Copy, Debug)]
pub struct RouteQuery<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) starts: &'a [Point],
    pub(crate) goals: &'a [Point],
    pub(crate) endpoints: [Point; 2],
    /// A route that costs more than this is not wanted.
    pub(crate) limit: u32,
}

impl<'a> RouteQuery<'a> {
    /// Checks the ends. It is `None` if every start or every goal is a wall, so that no route exists.
    ///
    /// # Errors
    /// If one is outside the grid.
    #[inline]
    pub fn new(
        grid: &'a Grid,
        starts: &'a [Point],
        goals: &'a [Point],
    ) -> Result<Option<Self>, Error> {
        let endpoints = validate::nearest(grid, Grid::MAX_COST, starts, goals)?;
        Ok(endpoints.map(|endpoints| Self { grid, starts, goals, endpoints, limit: u32::MAX }))
    }

    /// This query, for a route that costs at most `limit`.
    #[inline]
    #[must_use]
    pub fn within(self, limit: u32) -> Self {
        Self { limit, ..self }
    }

    /// The start and the goal that the search steers by.
    #[inline]
    pub fn endpoints(self) -> [Point; 2] {
        self.endpoints
    }
}

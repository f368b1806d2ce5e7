//! Questions whose points are known to be inside their grid.
//!
//! A sweep can be slow, so a caller may let it try with little patience, and turn to another solver if it gives
//! up. The points are checked once, here, for all such attempts.

use gridbreak_core::{Error, Grid, Point, Source, opening};

/// A field from some sources.
#[derive(Clone, Copy, Debug)]
pub struct Spread<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) sources: &'a [Source],
}

impl<'a> Spread<'a> {
    /// Checks the `sources`.
    ///
    /// # Errors
    /// If one is outside the grid.
    #[inline]
    pub fn new(grid: &'a Grid, sources: &'a [Source]) -> Result<Self, Error> {
        opening::field(grid, Grid::MAX_COST, sources)?;
        Ok(Self { grid, sources })
    }
}

/// A route from any of some starts to the nearest of some goals.
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) starts: &'a [Point],
    pub(crate) goals: &'a [Point],
    pub(crate) heading: [Point; 2],
}

impl<'a> Trip<'a> {
    /// Checks the ends. It is `None` if every start or every goal is a wall, so that there is no way.
    ///
    /// # Errors
    /// If one is outside the grid.
    #[inline]
    pub fn new(
        grid: &'a Grid,
        starts: &'a [Point],
        goals: &'a [Point],
    ) -> Result<Option<Self>, Error> {
        let heading = opening::nearest(grid, Grid::MAX_COST, starts, goals)?;
        Ok(heading.map(|heading| Self { grid, starts, goals, heading }))
    }

    /// The start and the goal that the search steers by.
    #[inline]
    pub fn heading(self) -> [Point; 2] {
        self.heading
    }
}

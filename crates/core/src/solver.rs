use crate::rescue::{self, Fields};
use crate::{Distances, Error, Grid, Point, Work, raw};

/// A cell where a search begins, at cost 0 or 1. What the cell holds is not charged on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    point: Point,
    cost: u32,
}

impl Source {
    /// A source that starts at cost 0.
    #[inline]
    pub const fn free(point: Point) -> Self {
        Self { point, cost: 0 }
    }

    /// A source that starts at cost 1, such as a door entered from outside the grid.
    #[inline]
    pub const fn charged(point: Point) -> Self {
        Self { point, cost: 1 }
    }

    /// Where it is.
    #[inline]
    pub const fn point(self) -> Point {
        self.point
    }

    /// The cost that it starts at.
    #[inline]
    pub const fn cost(self) -> u32 {
        self.cost
    }
}

/// A way to find the fewest doors. A solver owns its scratch memory, so reuse it.
///
/// Only [`field`](Self::field) must be written. The provided `route` and `rescue` build on it:
/// they allocate, and search the whole grid.
pub trait Solver {
    /// Fills `distances` with the fewest doors from any of `sources` to every cell.
    ///
    /// Cells that cost more than `limit` stay unreached. A source on a wall reaches nothing.
    ///
    /// # Errors
    /// If a source is outside the grid.
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error>;

    /// The fewest doors from one cell to another, or `None` if there is no way or either is a wall.
    ///
    /// ```text
    /// from . # .      cost 1: a door at `from` would be free,
    ///      * * to     and one at `to` would be charged
    /// ```
    ///
    /// # Errors
    /// If either point is outside the grid.
    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, [from, to])? {
            return Ok(None);
        }
        let mut distances = Distances::new();
        self.field(grid, &[Source::free(from)], None, &mut distances)?;
        Ok(distances.get(to))
    }

    /// The fewest doors to open so that both prisoners get outside, or `None` if one cannot.
    ///
    /// An opened door stays open, and outside the grid one walks freely. A door that a prisoner
    /// stands in is open already, and a prisoner in a wall has no way.
    ///
    /// ```text
    /// * * # * *
    /// * $ # $ *      cost 2: they share both doors
    /// * * * * *
    /// ```
    ///
    /// # Errors
    /// If either prisoner is outside the grid.
    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, prisoners)? {
            return Ok(None);
        }
        let grid = rescue::with_prisoners_on_floor(grid, prisoners)?;
        Ok(Fields::new(self, &grid, prisoners)?.answer())
    }

    /// Lends `run` a counting twin of this solver, and returns the work that its searches did.
    ///
    /// Counting in a twin costs the solver itself nothing. The default counts nothing, and
    /// returns `None` without calling `run`.
    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let _ = run;
        None
    }
}

/// Implements [`Solver`] for a newtype over an engine that is generic in its
/// [`Meter`](crate::meter::Meter): the timed engine inside, and a counting twin on demand.
#[doc(hidden)]
#[macro_export]
macro_rules! solver_from_engine {
    ($solver:ty) => {
        impl $crate::Solver for $solver {
            fn field(
                &mut self,
                grid: &$crate::Grid,
                sources: &[$crate::Source],
                limit: Option<u32>,
                distances: &mut $crate::Distances,
            ) -> Result<(), $crate::Error> {
                self.0.field(grid, sources, limit, distances)
            }

            fn route(
                &mut self,
                grid: &$crate::Grid,
                from: $crate::Point,
                to: $crate::Point,
            ) -> Result<Option<u32>, $crate::Error> {
                self.0.route(grid, from, to)
            }

            fn rescue(
                &mut self,
                grid: &$crate::Grid,
                prisoners: [$crate::Point; 2],
            ) -> Result<Option<u32>, $crate::Error> {
                self.0.rescue(grid, prisoners)
            }

            fn count_work(
                &self,
                run: &mut dyn FnMut(&mut dyn $crate::Solver),
            ) -> Option<$crate::Work> {
                let mut twin = self.0.counting_twin();
                run(&mut twin);
                Some(twin.work())
            }
        }
    };
}

use crate::{Error, Grid, Plan, Point, Size, Solver, raw};

/// A question about a grid whose answer is one cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Query {
    /// See [`Solver::route`].
    Route {
        /// The start.
        from: Point,
        /// The goal.
        to: Point,
    },
    /// See [`Solver::rescue`].
    Rescue {
        /// Where the two prisoners stand.
        prisoners: [Point; 2],
    },
}

impl Query {
    /// The route from the top left to the bottom right.
    pub const fn corner_to_corner(size: Size) -> Self {
        Self::Route { from: Point::new(0, 0), to: size.bottom_right() }
    }

    /// The answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid.
    #[inline]
    pub fn solve(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<u32>, Error> {
        match self {
            Self::Route { from, to } => solver.route(grid, from, to),
            Self::Rescue { prisoners } => solver.rescue(grid, prisoners),
        }
    }

    /// The doors and routes behind the answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid.
    pub fn plan(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<Plan>, Error> {
        match self {
            Self::Route { from, to } => Plan::route(solver, grid, from, to),
            Self::Rescue { prisoners } => Plan::rescue(solver, grid, prisoners),
        }
    }
}

/// A grid, and a query whose points lie inside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub(crate) grid: Grid,
    query: Query,
}

impl Case {
    /// Pairs a grid with a query.
    ///
    /// # Errors
    /// If a point is outside the grid.
    #[inline]
    pub fn new(grid: Grid, query: Query) -> Result<Self, Error> {
        for point in raw::ends(query) {
            grid.size().index(point)?;
        }
        Ok(Self { grid, query })
    }

    /// The grid.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The query.
    #[inline]
    pub fn query(&self) -> Query {
        self.query
    }

    /// The answer, or `None` where there is no way.
    ///
    /// # Panics
    /// If the solver breaks its contract by refusing a point inside the grid.
    #[inline]
    pub fn solve(&self, solver: &mut dyn Solver) -> Option<u32> {
        self.query.solve(solver, &self.grid).expect(POINTS_ARE_INSIDE)
    }

    /// The doors and routes behind the answer, or `None` where there is no way.
    ///
    /// # Panics
    /// If the solver breaks its contract by refusing a point inside the grid.
    pub fn plan(&self, solver: &mut dyn Solver) -> Option<Plan> {
        self.query.plan(solver, &self.grid).expect(POINTS_ARE_INSIDE)
    }
}

const POINTS_ARE_INSIDE: &str = "a solver refuses only points outside the grid";

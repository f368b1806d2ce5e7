use crate::{Error, Grid, Plan, Point, Size, Solver};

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

    /// The two points that it names: the start and the goal, or the prisoners.
    #[inline]
    pub const fn ends(self) -> [Point; 2] {
        match self {
            Self::Route { from, to } => [from, to],
            Self::Rescue { prisoners } => prisoners,
        }
    }

    /// Refuses a `grid` whose costs `solver` cannot do, or that this query does not allow.
    ///
    /// # Errors
    /// [`Error::CostTooHigh`] or [`Error::RescueWithCosts`].
    #[inline]
    pub fn check_costs<S: Solver + ?Sized>(self, solver: &S, grid: &Grid) -> Result<(), Error> {
        match self {
            _ if !grid.has_costs() => Ok(()),
            Self::Route { .. } => grid.require_costs_up_to(solver.highest_cost()),
            Self::Rescue { .. } => Err(Error::RescueWithCosts),
        }
    }

    /// The answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
    #[inline]
    pub fn solve(self, solver: &mut dyn Solver, grid: &Grid) -> Result<Option<u32>, Error> {
        self.check_costs(solver, grid)?;
        match self {
            Self::Route { from, to } => solver.route(grid, from, to),
            Self::Rescue { prisoners } => solver.rescue(grid, prisoners),
        }
    }

    /// The doors and routes behind the answer on `grid`, or `None` where there is no way.
    ///
    /// # Errors
    /// If a point is outside the grid, or its costs are too high.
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
    charges_start: bool,
}

impl Case {
    /// Pairs a grid with a query.
    ///
    /// # Errors
    /// If a point is outside the grid.
    #[inline]
    pub fn new(grid: Grid, query: Query) -> Result<Self, Error> {
        for point in query.ends() {
            grid.size().index(point)?;
        }
        Ok(Self { grid, query, charges_start: false })
    }

    /// Makes a route pay for its start cell too, as some judges do. A rescue is not changed.
    #[must_use]
    pub fn charge_start(self, charges_start: bool) -> Self {
        Self { charges_start, ..self }
    }

    /// What is added to the query's answer: the start cell's cost if that is charged, or else 0.
    #[inline]
    pub fn start_cost(&self) -> u32 {
        match self.query {
            Query::Route { from, .. } if self.charges_start => self.grid.cost(from).unwrap_or(0),
            _ => 0,
        }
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
    /// If the solver refuses the case, which only a grid that [has costs](Grid::has_costs) can
    /// cause. For such a grid, call [`try_solve`](Self::try_solve).
    #[inline]
    pub fn solve(&self, solver: &mut dyn Solver) -> Option<u32> {
        self.try_solve(solver).expect(NOT_REFUSED)
    }

    /// The doors and routes behind the answer, or `None` where there is no way.
    ///
    /// # Panics
    /// If the solver refuses the case, which only a grid that [has costs](Grid::has_costs) can
    /// cause. For such a grid, call [`try_plan`](Self::try_plan).
    pub fn plan(&self, solver: &mut dyn Solver) -> Option<Plan> {
        self.try_plan(solver).expect(NOT_REFUSED)
    }

    /// [`solve`](Self::solve), for a grid that may have costs.
    ///
    /// # Errors
    /// If the costs are too high for the solver, for `rescue`, or to be added up.
    #[inline]
    pub fn try_solve(&self, solver: &mut dyn Solver) -> Result<Option<u32>, Error> {
        Ok(self.query.solve(solver, &self.grid)?.map(|cost| cost + self.start_cost()))
    }

    /// [`plan`](Self::plan), for a grid that may have costs.
    ///
    /// # Errors
    /// As [`try_solve`](Self::try_solve).
    pub fn try_plan(&self, solver: &mut dyn Solver) -> Result<Option<Plan>, Error> {
        let mut plan = self.query.plan(solver, &self.grid)?;
        if let (Some(plan), cost @ 1..) = (&mut plan, self.start_cost()) {
            plan.cost += cost;
            plan.doors.insert(0, self.query.ends()[0]);
        }
        Ok(plan)
    }
}

const NOT_REFUSED: &str = "a solver refuses only points outside the grid, and costs";

use crate::{Distances, Error, Grid, Job, Plan, Query, Solver, Source, Wanted};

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

    /// Whether a route [pays for its start cell](Self::charge_start).
    #[inline]
    pub fn charges_start(&self) -> bool {
        self.charges_start
    }

    /// What is added to the query's answer: the start cell's cost if that is charged, or else 0.
    #[inline]
    pub fn start_cost(&self) -> u32 {
        match self.query {
            Query::Route { from, .. } | Query::Exit { from } if self.charges_start => {
                self.grid.cost(from).unwrap_or(0)
            }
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

    /// The answer, or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// If the costs are too high for the solver, for `rescue`, or to be added up.
    #[inline]
    pub fn solve(&self, solver: &mut dyn Solver) -> Result<Option<u32>, Error> {
        Ok(self.query.solve(solver, &self.grid)?.map(|cost| cost + self.start_cost()))
    }

    /// Adds the answers of some `cases` to `costs`, by [`Solver::solve_many`].
    ///
    /// # Errors
    /// At the first that [`solve`](Self::solve) would refuse. Those before it have been added.
    pub fn solve_many<'a>(
        cases: impl Iterator<Item = &'a Self> + Clone,
        solver: &mut dyn Solver,
        costs: &mut Vec<Option<u32>>,
    ) -> Result<(), Error> {
        let jobs: Vec<_> =
            cases.clone().map(|case| Job { grid: &case.grid, query: case.query }).collect();
        let before = costs.len();
        costs.resize(before + jobs.len(), None);
        let outcome = solver.solve_many(&jobs, Wanted::Costs(&mut costs[before..]));
        if let Err(refusal) = &outcome {
            costs.truncate(before + refusal.index);
        }
        for (cost, case) in costs[before..].iter_mut().zip(cases) {
            *cost = cost.map(|cost| cost + case.start_cost());
        }
        outcome.map_err(|refusal| refusal.error)
    }

    /// The doors and routes behind the answer, or `None` if the goal is unreachable.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn plan(&self, solver: &mut dyn Solver) -> Result<Option<Plan>, Error> {
        let mut plan = self.query.plan(solver, &self.grid)?;
        if let (Some(plan), cost @ 1..) = (&mut plan, self.start_cost()) {
            plan.cost += cost;
            plan.doors.insert(0, self.query.ends()[0]);
        }
        Ok(plan)
    }

    /// The cost of every cell from the query's first end. Each pays for the start if the case does.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn field(&self, solver: &mut dyn Solver) -> Result<Distances, Error> {
        let (mut field, [from, _]) = (Distances::new(), self.query.ends());
        self.grid.require_costs_up_to(solver.highest_cost())?;
        solver.field(&self.grid, &[Source::free(from)], None, &mut field)?;
        if let start @ 1.. = self.start_cost() {
            // A cell that was not reached stays so.
            field.costs.iter_mut().for_each(|cost| *cost = cost.saturating_add(start));
        }
        Ok(field)
    }
}

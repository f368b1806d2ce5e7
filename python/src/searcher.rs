//! Each question, put to a grid's solver or to a surface's router.

use std::fmt;

use gridbreak::surface::{Extent, Field, Ground, Route, Router, WALL};
use gridbreak::{Distances, Plan, Point, Solver, Source, Variant};

use crate::arrays::collect;
use crate::fault::Fault;

pub(crate) struct Way {
    pub(crate) cost: f64,
    /// The row and then the column of each cell.
    pub(crate) path: Vec<isize>,
}

impl Way {
    fn new(cost: f64, cells: &[Point]) -> Self {
        Self {
            cost,
            path: cells.iter().flat_map(|cell| [cell.y as isize, cell.x as isize]).collect(),
        }
    }

    fn of_plan(plan: Plan) -> Self {
        Self::new(plan.cost().into(), &plan.routes()[0])
    }

    fn of_route(route: Route) -> Self {
        Self::new(route.cost, &route.cells)
    }
}

/// Each half is made when it is first needed: an edit may turn a grid into a surface.
pub(crate) struct Searcher {
    variant: Variant,
    solver: Option<Box<dyn Solver + Send>>,
    router: Option<Router>,
}

fn points<T>(extent: Extent, cells: &[usize], make: impl Fn(Point) -> T) -> Vec<T> {
    cells.iter().map(|&cell| make(extent.point(cell))).collect()
}

impl Searcher {
    pub(crate) fn new(variant: Variant) -> Self {
        Self { variant, solver: None, router: None }
    }

    fn solver(&mut self) -> &mut dyn Solver {
        &mut **self.solver.get_or_insert_with(|| self.variant.solver())
    }

    fn router(&mut self) -> Result<&mut Router, Fault> {
        self.router = self.router.take().or_else(|| self.variant.router());
        self.router.as_mut().ok_or_else(|| {
            Fault::of_value(format!("{} takes only whole costs up to 254, with four neighbours and step='enter': use heap, sweep or auto", self.variant))
        })
    }

    pub(crate) fn route(
        &mut self,
        ground: &Ground,
        starts: &[usize],
        goals: &[usize],
    ) -> Result<Option<Way>, Fault> {
        let (extent, goals) = (ground.extent(), points(ground.extent(), goals, Point::from));
        Ok(match ground {
            Ground::Grid(grid) => self
                .solver()
                .plan(grid, &points(extent, starts, Point::from), &goals)?
                .map(Way::of_plan),
            Ground::Surface(surface) => self
                .router()?
                .route(surface, &points(extent, starts, Into::into), &goals)?
                .map(Way::of_route),
        })
    }

    pub(crate) fn cost(
        &mut self,
        ground: &Ground,
        start: usize,
        goal: usize,
    ) -> Result<f64, Fault> {
        let [from, to] = [start, goal].map(|cell| ground.extent().point(cell));
        let cost = match ground {
            Ground::Grid(grid) => self.solver().route(grid, from, to)?.map(f64::from),
            Ground::Surface(surface) => {
                self.router()?.route(surface, &[from.into()], &[to])?.map(|route| route.cost)
            }
        };
        Ok(cost.unwrap_or(WALL))
    }

    pub(crate) fn field(
        &mut self,
        ground: &Ground,
        starts: &[usize],
        limit: Option<f64>,
    ) -> Result<Vec<f64>, Fault> {
        match ground {
            Ground::Grid(grid) => {
                let (sources, mut field) =
                    (points(ground.extent(), starts, Source::free), Distances::new());
                self.solver().field(grid, &sources, limit.map(|limit| limit as u32), &mut field)?;
                collect(
                    field
                        .as_slice()
                        .iter()
                        .map(|&cost| if cost == Distances::UNREACHED { WALL } else { cost.into() }),
                )
            }
            Ground::Surface(surface) => {
                let (starts, mut field) =
                    (points(ground.extent(), starts, Into::into), Field::new());
                self.router()?.field(surface, &starts, limit, &mut field)?;
                Ok(field.into_costs())
            }
        }
    }

    pub(crate) fn route_in(
        &mut self,
        ground: &Ground,
        field: &[f64],
        starts: &[usize],
        goal: usize,
    ) -> Result<Option<Way>, Fault> {
        let (extent, to) = (ground.extent(), ground.extent().point(goal));
        let way = match ground {
            Ground::Grid(grid) => {
                // Infinity becomes the mark of a cell that was not reached.
                let mut distances = Distances::new();
                distances
                    .overwrite(grid.size())
                    .iter_mut()
                    .zip(field)
                    .for_each(|(whole, &cost)| *whole = cost as u32);
                let plan =
                    Plan::from_field(grid, &points(extent, starts, Source::free), &distances, to)?;
                // A plan takes the field's word for its cost, and this field may be older than an edit.
                let price = |&cell: &Point| grid.cost(cell).map_or(WALL, f64::from);
                let priced = |route: &[Point]| {
                    Way::new(
                        route[1..].iter().map(price).fold(0.0, |sum, price| sum + price),
                        route,
                    )
                };
                plan.map(|plan| priced(&plan.routes()[0]))
            }
            Ground::Surface(surface) => self
                .router()?
                .route_along(surface, field, &points(extent, starts, Into::into), to)?
                .map(Way::of_route),
        };
        match way {
            Some(Way { cost, .. }) if Some(&cost) != field.get(goal) => Err(Fault::foreign_field()),
            way => Ok(way),
        }
    }

    pub(crate) fn rescue(
        &mut self,
        ground: &Ground,
        cells: [usize; 2],
    ) -> Result<Option<u32>, Fault> {
        let Ground::Grid(grid) = ground else {
            return Err(Fault::of_value(
                "rescue takes only costs of 0 and 1, with four neighbours and step='enter'",
            ));
        };
        Ok(self.solver().rescue(grid, cells.map(|cell| ground.extent().point(cell)))?)
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("variant", &self.variant).finish_non_exhaustive()
    }
}

//! Outside libraries as reference rows for `route`, each called in the fastest way that its API
//! allows. Both read the same `Grid` in place, so they pay for no conversion.

use std::rc::Rc;

use direction::{CardinalDirections, Direction};
use grid_search::{Coord, CostCell, CostGrid, SearchConfig, SearchContext, SolidGrid};
use gridbreak::{Cell, Grid, Point, Query, Size};
use gridbreak_harness::{Contest, Pool, Role, Textbook};

pub(crate) const NAMES: [&str; 2] = ["grid_search", "pathfinding"];

type Route = Box<dyn FnMut(&Grid, Point, Point) -> Option<u32>>;

pub(crate) fn enter(contest: &mut Contest, pool: &Pool, size: Size) {
    let expected: Rc<[_]> =
        pool.cases().map(|(grid, query)| query.solve(&mut Textbook, grid).ok().flatten()).collect();
    let mut add = |name: &str, mut route: Route| {
        let pool = pool.clone();
        contest.enter(name, Role::Library, Rc::clone(&expected), move |index, cost| {
            if let Some((grid, Query::Route { from, to })) = pool.case(index) {
                *cost = route(grid, from, to);
            }
        });
    };
    add(NAMES[0], Box::new(grid_search_route(size)));
    add(NAMES[1], Box::new(pathfinding_route));
}

struct Costs<'a>(&'a Grid);

impl Costs<'_> {
    /// A negative coordinate wraps to one that is outside the grid.
    fn cell(&self, coord: Coord) -> Option<Cell> {
        self.0.get(Point::new(coord.x as usize, coord.y as usize))
    }
}

impl SolidGrid for Costs<'_> {
    fn is_solid(&self, coord: Coord) -> Option<bool> {
        self.cell(coord).map(|cell| cell == Cell::Wall)
    }
}

impl CostGrid for Costs<'_> {
    type Cost = u32;

    fn cost(&self, coord: Coord, _: Direction) -> Option<CostCell<u32>> {
        self.cell(coord).map(|cell| cell.cost().map_or(CostCell::Solid, CostCell::Cost))
    }
}

/// Its context and its path are reused. Floor is free, so A* has no estimate above zero to use.
fn grid_search_route(size: Size) -> impl FnMut(&Grid, Point, Point) -> Option<u32> {
    let mut context =
        SearchContext::new(grid_search::Size::new(size.width() as u32, size.height() as u32));
    let mut path = Vec::new();
    move |grid, from, to| {
        let [from, to] = [from, to].map(|point| Coord::new(point.x as i32, point.y as i32));
        let config = SearchConfig { allow_solid_start: false };
        context
            .dijkstra(&Costs(grid), from, to, CardinalDirections, config, &mut path)
            .ok()
            .map(|found| found.cost)
    }
}

/// A node is one integer, which is the cheapest to hash, and its successors allocate nothing.
fn pathfinding_route(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let node = |point: Point| (point.y as u64) << 32 | point.x as u64;
    let successors = |&at: &u64| {
        let neighbours =
            grid.size().neighbours(Point::new(at as u32 as usize, (at >> 32) as usize));
        neighbours.filter_map(|next| Some((node(next), grid.get(next)?.cost()?)))
    };
    pathfinding::directed::dijkstra::dijkstra(&node(from), successors, |&at| at == node(to))
        .map(|(_, cost)| cost)
}

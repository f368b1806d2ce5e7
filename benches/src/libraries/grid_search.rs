//! The calls of `grid_search`. Its context, its path and its distance map are all reused.

use direction::{CardinalDirections, Direction};
use grid_search::{Coord, CostCell, CostGrid, DistanceMap, SearchConfig, SearchContext, SolidGrid};
use gridbreak::{Distances, Grid, Point, Query, Size};

const CONFIG: SearchConfig = SearchConfig { allow_solid_start: false };

/// A cost, and the steps behind it.
pub(super) type Found = (Option<u32>, Vec<Direction>);

/// A grid's bytes, with every cost shifted left by `shift`.
struct ShiftedCosts<'a> {
    cells: &'a [u8],
    width: usize,
    shift: u32,
}

impl<'a> ShiftedCosts<'a> {
    fn new(grid: &'a Grid, shift: u32) -> Self {
        Self { cells: grid.as_bytes(), width: grid.size().width(), shift }
    }

    /// A negative coordinate becomes a large one, which is outside the grid.
    fn cell(&self, coord: Coord) -> Option<u8> {
        let (x, y) = (coord.x as u32 as usize, coord.y as u32 as usize);
        if x < self.width { self.cells.get(y * self.width + x).copied() } else { None }
    }
}

impl SolidGrid for ShiftedCosts<'_> {
    fn is_solid(&self, coord: Coord) -> Option<bool> {
        self.cell(coord).map(|cell| cell == Grid::WALL)
    }
}

impl CostGrid for ShiftedCosts<'_> {
    type Cost = u32;

    fn cost(&self, coord: Coord, _: Direction) -> Option<CostCell<u32>> {
        self.cell(coord).map(|cell| match cell {
            Grid::WALL => CostCell::Solid,
            cost => CostCell::Cost(u32::from(cost) << self.shift),
        })
    }
}

fn coord(point: Point) -> Coord {
    Coord::new(point.x as i32, point.y as i32)
}

fn extent(size: Size) -> grid_search::Size {
    grid_search::Size::new(size.width() as u32, size.height() as u32)
}

pub(super) fn dijkstra(size: Size) -> impl FnMut(&Grid, Query, &mut Found) {
    let mut context = SearchContext::new(extent(size));
    move |grid, query, (cost, path)| {
        let [from, to] = query.ends().map(coord);
        let found = context.dijkstra(
            &ShiftedCosts::new(grid, 0),
            from,
            to,
            CardinalDirections,
            CONFIG,
            path,
        );
        *cost = found.ok().map(|found| found.cost);
    }
}

/// Floor is free, so A* has no true estimate above zero. With costs shifted past any Manhattan
/// distance, that distance only breaks ties, and steers the search at the goal as ours are steered.
pub(super) fn astar(size: Size) -> impl FnMut(&Grid, Query, &mut Found) {
    let mut context = SearchContext::new(extent(size));
    let shift = (size.width() + size.height()).ilog2() + 1;
    move |grid, query, (cost, path)| {
        let ([from, to], costs) = (query.ends().map(coord), ShiftedCosts::new(grid, shift));
        let found =
            context.astar_cardinal_manhatten_distance_heuristic(&costs, from, to, CONFIG, path);
        *cost = found.ok().map(|found| found.cost >> shift);
    }
}

pub(super) fn distance_map(size: Size) -> impl FnMut(&Grid, Query, &mut Option<DistanceMap<u32>>) {
    let mut context = SearchContext::new(extent(size));
    move |grid, query, map| {
        let (from, costs) = (coord(query.ends()[0]), ShiftedCosts::new(grid, 0));
        let reused = map.get_or_insert_with(|| DistanceMap::new(extent(size)));
        if context.populate_distance_map(&costs, from, CardinalDirections, CONFIG, reused).is_err()
        {
            *map = None;
        }
    }
}

pub(super) fn walked(grid: &Grid, query: Query, (cost, steps): &Found) -> Option<u32> {
    let mut path = vec![query.ends()[0]];
    for step in steps {
        let next = coord(path[path.len() - 1]) + step.coord();
        path.push(Point::new(next.x as usize, next.y as usize));
    }
    cost.map(|cost| super::checked(grid, query, cost, &path))
}

pub(super) fn distances(grid: &Grid, _: Query, map: &Option<DistanceMap<u32>>) -> Distances {
    super::field_of(grid, |point| map.as_ref()?.cost(coord(point)))
}

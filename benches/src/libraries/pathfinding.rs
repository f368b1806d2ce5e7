//! The calls of `pathfinding`. A node is one integer, which is the cheapest to hash, and its
//! neighbours allocate nothing. For a route, both calls here beat its plain `dijkstra`.

use std::collections::HashMap;

use gridbreak::{Distances, Grid, Point, Query};
use pathfinding::directed::dijkstra::{dijkstra_all, dijkstra_bidirectional};

/// The nodes of a path, and its cost.
pub(super) type Found = Option<(Vec<u32>, u32)>;

/// The row is in the high half. No benchmark has a side of over 65,536.
fn node(point: Point) -> u32 {
    (point.y << 16 | point.x) as u32
}

fn point(node: u32) -> Point {
    Point::new(usize::from(node as u16), (node >> 16) as usize)
}

fn cell(grid: &Grid, at: Point) -> u8 {
    grid.as_bytes()[at.y * grid.size().width() + at.x]
}

/// The neighbours of a node, each with the cost of entering it.
fn successors(grid: &Grid, at: u32) -> impl Iterator<Item = (u32, u32)> {
    let cells = grid.size().neighbours(point(at)).map(|next| (node(next), cell(grid, next)));
    cells.filter(|&(_, cell)| cell != Grid::WALL).map(|(next, cell)| (next, cell.into()))
}

pub(super) fn bidirectional(grid: &Grid, query: Query, found: &mut Found) {
    let [from, to] = query.ends().map(node);
    let predecessors = |&at: &u32| {
        let cost = u32::from(cell(grid, point(at)));
        successors(grid, at).map(move |(before, _)| (before, cost))
    };
    *found = dijkstra_bidirectional(&from, &to, |&at| successors(grid, at), predecessors);
}

pub(super) fn fringe(grid: &Grid, query: Query, found: &mut Found) {
    let [from, to] = query.ends().map(node);
    *found = pathfinding::directed::fringe::fringe(
        &from,
        |&at| successors(grid, at),
        |_| 0,
        |&at| at == to,
    );
}

pub(super) fn all(grid: &Grid, query: Query, found: &mut HashMap<u32, (u32, u32)>) {
    *found = dijkstra_all(&node(query.ends()[0]), |&at| successors(grid, at));
}

pub(super) fn walked(grid: &Grid, query: Query, found: &Found) -> Option<u32> {
    let (nodes, cost) = found.as_ref()?;
    Some(super::checked(grid, query, *cost, &nodes.iter().copied().map(point).collect::<Vec<_>>()))
}

pub(super) fn distances(grid: &Grid, query: Query, found: &HashMap<u32, (u32, u32)>) -> Distances {
    let from = query.ends()[0];
    super::field_of(grid, |at| if at == from { Some(0) } else { Some(found.get(&node(at))?.1) })
}

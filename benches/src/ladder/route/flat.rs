//! Rung 3: one flat array in a frame of walls. A cell is one number, and no step tests for an edge.

use std::collections::VecDeque;

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(cells[stride..].chunks_mut(stride)) {
        framed[..row.len()].copy_from_slice(row);
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    let mut costs = vec![u32::MAX; cells.len()];
    costs[start] = 0;
    let mut deque = VecDeque::from([start]);
    while let Some(cell) = deque.pop_front() {
        if cell == goal {
            return Some(costs[cell]);
        }
        for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
            let cost = costs[cell] + u32::from(cells[next]);
            if cells[next] != Grid::WALL && cost < costs[next] {
                costs[next] = cost;
                match cells[next] {
                    Grid::FLOOR => deque.push_front(next),
                    _ => deque.push_back(next),
                }
            }
        }
    }
    None
}

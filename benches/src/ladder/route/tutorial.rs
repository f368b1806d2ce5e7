//! Rung 1: nested vectors and a deque, as tutorials have it.

use std::collections::VecDeque;

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let cells: Vec<Vec<u8>> = grid.rows().map(<[u8]>::to_vec).collect();
    let (width, height) = (cells[0].len(), cells.len());
    let mut costs = vec![vec![u32::MAX; width]; height];
    costs[from.y][from.x] = 0;
    let mut deque = VecDeque::from([(from.x, from.y)]);
    while let Some((x, y)) = deque.pop_front() {
        for (nx, ny) in [(x, y.wrapping_sub(1)), (x.wrapping_sub(1), y), (x + 1, y), (x, y + 1)] {
            if nx >= width || ny >= height || cells[ny][nx] == Grid::WALL {
                continue;
            }
            let cost = costs[y][x] + u32::from(cells[ny][nx]);
            if cost < costs[ny][nx] {
                costs[ny][nx] = cost;
                match cells[ny][nx] {
                    Grid::FLOOR => deque.push_front((nx, ny)),
                    _ => deque.push_back((nx, ny)),
                }
            }
        }
    }
    Some(costs[to.y][to.x]).filter(|&cost| cost != u32::MAX)
}

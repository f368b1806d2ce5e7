//! Rung 4: close a cell when it is pushed. The cost belongs to the cell entered, so the first offer
//! is the best. The cell becomes a wall, and the array of costs goes.

use std::collections::VecDeque;

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(cells[stride..].chunks_mut(stride)) {
        framed[..row.len()].copy_from_slice(row);
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    cells[start] = Grid::WALL;
    let mut deque = VecDeque::from([(start, 0)]);
    while let Some((cell, cost)) = deque.pop_front() {
        if cell == goal {
            return Some(cost);
        }
        for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
            match std::mem::replace(&mut cells[next], Grid::WALL) {
                Grid::FLOOR => deque.push_front((next, cost)),
                Grid::DOOR => deque.push_back((next, cost + 1)),
                _ => {}
            }
        }
    }
    None
}

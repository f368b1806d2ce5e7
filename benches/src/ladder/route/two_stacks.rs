//! Rung 5: two stacks. The deque only ever holds two costs, so each gets a stack, and the cost is a
//! counter.

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(cells[stride..].chunks_mut(stride)) {
        framed[..row.len()].copy_from_slice(row);
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    cells[start] = Grid::WALL;
    let (mut now, mut later, mut cost) = (vec![start], Vec::new(), 0);
    while !now.is_empty() {
        while let Some(cell) = now.pop() {
            if cell == goal {
                return Some(cost);
            }
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                match std::mem::replace(&mut cells[next], Grid::WALL) {
                    Grid::FLOOR => now.push(next),
                    Grid::DOOR => later.push(next),
                    _ => {}
                }
            }
        }
        (now, later, cost) = (later, now, cost + 1);
    }
    None
}

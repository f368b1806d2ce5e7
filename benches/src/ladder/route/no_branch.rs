//! Rung 6: no branch on a cell. Every neighbour is written on top of both stacks, and a stack grows
//! by one only if the cell belongs there.

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(cells[stride..].chunks_mut(stride)) {
        framed[..row.len()].copy_from_slice(row);
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    cells[start] = Grid::WALL;
    let (mut now, mut later) = (vec![0_u32; cells.len()], vec![0_u32; cells.len()]);
    let (mut in_now, mut in_later, mut cost) = (1, 0, 0);
    now[0] = start as u32;
    while in_now > 0 {
        while in_now > 0 {
            in_now -= 1;
            let cell = now[in_now] as usize;
            if cell == goal {
                return Some(cost);
            }
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                let byte = std::mem::replace(&mut cells[next], Grid::WALL);
                (now[in_now], later[in_later]) = (next as u32, next as u32);
                in_now += usize::from(byte == Grid::FLOOR);
                in_later += usize::from(byte == Grid::DOOR);
            }
        }
        (now, later, in_now, in_later, cost) = (later, now, in_later, 0, cost + 1);
    }
    None
}

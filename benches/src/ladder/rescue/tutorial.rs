//! Rung 1: three whole searches on nested vectors inside a ring of floor, as tutorials have it.

use std::collections::VecDeque;

use gridbreak::{Grid, Point};

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let mut cells = vec![vec![Grid::FLOOR; grid.size().width() + 2]; grid.size().height() + 2];
    for (row, padded) in grid.rows().zip(&mut cells[1..]) {
        padded[1..=row.len()].copy_from_slice(row);
    }
    let [first, second] = prisoners.map(|Point { x, y }| (x + 1, y + 1));
    for (x, y) in [first, second] {
        cells[y][x] = Grid::FLOOR;
    }
    let fields = [(0, 0), first, second].map(|start| search(&cells, start));
    let mut best = None;
    for (y, row) in cells.iter().enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            let legs = fields.each_ref().map(|costs| costs[y][x]);
            if !legs.contains(&u32::MAX) {
                let price = legs.iter().sum::<u32>() - 2 * u32::from(cell);
                best = Some(price.min(best.unwrap_or(u32::MAX)));
            }
        }
    }
    best
}

fn search(cells: &[Vec<u8>], start: (usize, usize)) -> Vec<Vec<u32>> {
    let width = cells[0].len();
    let height = cells.len();
    let mut costs = vec![vec![u32::MAX; width]; height];
    costs[start.1][start.0] = 0;
    let mut deque = VecDeque::from([start]);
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
    costs
}

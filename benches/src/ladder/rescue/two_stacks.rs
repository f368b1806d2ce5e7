//! Rung 3: close a cell when it is pushed, and keep two stacks in place of the deque, as for a route.

use std::mem;

use gridbreak::{Grid, Point};

use super::prison::{FAR, Prison};

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let prison = Prison::new(grid, prisoners, Grid::FLOOR);
    let [first, second] = prison.prisoners;
    prison.cheapest_meeting([prison.outside, first, second].map(|start| search(&prison, start)))
}

fn search(prison: &Prison, start: usize) -> Vec<u32> {
    let stride = prison.stride;
    let mut cells = prison.cells.clone();
    let mut costs = vec![FAR; cells.len()];
    cells[start] = Grid::WALL;
    let mut now = vec![start];
    let mut later = Vec::new();
    let mut cost = 0;
    while !now.is_empty() {
        while let Some(cell) = now.pop() {
            costs[cell] = cost;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                match mem::replace(&mut cells[next], Grid::WALL) {
                    Grid::FLOOR => now.push(next),
                    Grid::DOOR => later.push(next),
                    _ => {}
                }
            }
        }
        mem::swap(&mut now, &mut later);
        cost += 1;
    }
    costs
}

//! Rung 2: one flat array in a frame of walls. A cell is one number, and no step tests for an edge.

use std::collections::VecDeque;

use gridbreak::{Grid, Point};

use super::prison::{FAR, Prison};

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let prison = Prison::new(grid, prisoners, Grid::FLOOR);
    let [first, second] = prison.prisoners;
    prison.cheapest_meeting([prison.outside, first, second].map(|start| search(&prison, start)))
}

fn search(Prison { cells, stride, .. }: &Prison, start: usize) -> Vec<u32> {
    let mut costs = vec![FAR; cells.len()];
    costs[start] = 0;
    let mut deque = VecDeque::from([start]);
    while let Some(cell) = deque.pop_front() {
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
    costs
}

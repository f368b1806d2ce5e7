//! Rung 4: stop each search early. A prisoner's ends with the level at which that prisoner gets out, and the one
//! from outside with the lesser of those two levels. No cell beyond can be a better place to meet.

use std::mem;

use gridbreak::{Grid, Point};

use super::prison::{FAR, Prison};

/// A cell of the ring. A prisoner who comes to one is out.
const OUTSIDE: u8 = 2;

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let prison = Prison::new(grid, prisoners, OUTSIDE);
    let (first, first_exit) = search(&prison, prison.prisoners[0], None);
    let (second, second_exit) = search(&prison, prison.prisoners[1], None);
    let apart = first_exit? + second_exit?;
    let (outside, _) = search(&prison, prison.outside, first_exit.min(second_exit));
    Some(prison.cheapest_meeting([outside, first, second]).map_or(apart, |met| met.min(apart)))
}

/// The costs up to the `last` level, and that level. A prisoner has none until the way out is found.
fn search(prison: &Prison, start: usize, mut last: Option<u32>) -> (Vec<u32>, Option<u32>) {
    let stride = prison.stride;
    let mut cells = prison.cells.clone();
    let mut costs = vec![FAR; cells.len()];
    cells[start] = Grid::WALL;
    let mut now = vec![start];
    let mut later = Vec::new();
    let mut cost = 0;
    let is_prisoner = last.is_none();
    while !now.is_empty() && last.is_none_or(|last| cost <= last) {
        while let Some(cell) = now.pop() {
            costs[cell] = cost;
            for next in [cell - stride, cell - 1, cell + 1, cell + stride] {
                match mem::replace(&mut cells[next], Grid::WALL) {
                    Grid::FLOOR => now.push(next),
                    Grid::DOOR => later.push(next),
                    OUTSIDE if is_prisoner => last = Some(cost),
                    OUTSIDE => now.push(next),
                    _ => {}
                }
            }
        }
        mem::swap(&mut now, &mut later);
        cost += 1;
    }
    (costs, last)
}

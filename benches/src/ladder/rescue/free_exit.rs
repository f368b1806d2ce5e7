//! Rung 5: a prisoner who gets out for nothing has no door to share. That search ends on the spot, and the one
//! from outside is never made.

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
    let sooner_exit = first_exit.min(second_exit);
    if sooner_exit == Some(0) {
        return Some(apart);
    }
    let (outside, _) = search(&prison, prison.outside, sooner_exit);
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
                    OUTSIDE if is_prisoner && cost == 0 => return (costs, Some(0)),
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

//! Rung 10: a `u64` for each square of 8x8 cells, in place of a row. A frontier crosses a row in one
//! cell and a square in about eight. The search is that of `samples/algospot_fast.rs`.

use gridbreak::{Grid, Point};

use crate::samples::algospot_fast::search;

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let size = (grid.size().width(), grid.size().height());
    Some(search(size, grid.rows(), [from, to].map(|end| (end.x, end.y)))? as u32)
}

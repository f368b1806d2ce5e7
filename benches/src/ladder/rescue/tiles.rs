//! Rung 6: a `u64` for each square of 8x8 cells, as for a route. A search no longer writes a cost for each cell, but
//! lists what it reached at each level. The search is that of `samples/jailbreak_fast.rs`.

use gridbreak::{Grid, Point};

use crate::samples::jailbreak_fast::rescue;

pub(super) fn cost(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let symbol = |&cell: &u8| match cell {
        Grid::FLOOR => b'.',
        Grid::DOOR => b'#',
        _ => b'*',
    };
    let mut map: Vec<u8> = grid.as_bytes().iter().map(symbol).collect();
    let width = grid.size().width();
    for Point { x, y } in prisoners {
        map[y * width + x] = b'$';
    }
    Some(rescue(&map, width, prisoners.map(|Point { x, y }| (x, y)))? as u32)
}

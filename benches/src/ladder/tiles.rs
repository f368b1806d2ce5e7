//! Rung 9: a `u64` for each square of 8x8 cells, in place of a row. A frontier crosses a row in one
//! cell and a square in about eight, and a square's floor is flooded without the stacks.

use gridbreak::{Grid, Point};

use super::bits::floor_and_doors;

/// Bit `8 * y + x` is a cell, so these are a tile's left and right columns.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// The neighbours of some `cells` inside their own tile.
fn around(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1
}

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    // The cells that are not yet reached, in a frame of empty tiles.
    let stride = grid.size().width().div_ceil(8) + 1;
    let tiles = stride * (grid.size().height().div_ceil(8) + 2);
    let (mut floor, mut doors) = (vec![0_u64; tiles], vec![0_u64; tiles]);
    for (y, row) in grid.rows().enumerate() {
        for (tile, cells) in ((y / 8 + 1) * stride..).zip(row.chunks(8)) {
            let [is_floor, is_door] = floor_and_doors(cells).map(|it| u64::from(it) << (y % 8 * 8));
            (floor[tile], doors[tile]) = (floor[tile] | is_floor, doors[tile] | is_door);
        }
    }
    let [(start, first), (goal, last)] = [from, to]
        .map(|end| ((end.y / 8 + 1) * stride + end.x / 8, 1_u64 << (end.y % 8 * 8 + end.x % 8)));
    // For each tile, the cells that wait at this cost and at the next.
    let (mut waiting, mut touched) = (vec![0_u64; tiles], vec![0_u64; tiles]);
    waiting[start] = first;
    let (mut now, mut later, mut cost) = (vec![start], Vec::new(), 0);
    while !now.is_empty() {
        while let Some(tile) = now.pop() {
            let mut cells = std::mem::take(&mut waiting[tile]);
            while let new @ 1.. = around(cells) & floor[tile] {
                (cells, floor[tile]) = (cells | new, floor[tile] ^ new);
            }
            if tile == goal && cells & last != 0 {
                return Some(cost);
            }
            for (tile, next) in [
                (tile, around(cells)),
                (tile - stride, cells << 56),
                (tile - 1, (cells & LEFT) << 7),
                (tile + 1, (cells & RIGHT) >> 7),
                (tile + stride, cells >> 56),
            ] {
                let kinds =
                    [(&mut floor, &mut waiting, &mut now), (&mut doors, &mut touched, &mut later)];
                for (unreached, frontier, stack) in kinds {
                    let new = next & unreached[tile];
                    if new != 0 && frontier[tile] == 0 {
                        stack.push(tile);
                    }
                    (unreached[tile], frontier[tile]) =
                        (unreached[tile] ^ new, frontier[tile] | new);
                }
            }
        }
        (now, later, waiting, touched, cost) = (later, now, touched, waiting, cost + 1);
    }
    None
}

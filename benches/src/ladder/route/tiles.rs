//! Rung 9: a `u64` for each square of 8x8 cells, in place of a row. A frontier crosses a row in one
//! cell and a square in about eight, and a square's floor is flooded without the stacks.

use gridbreak::{Grid, Point};

use crate::ladder::bits::{Tiles, around, neighbours};

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let packed = Tiles::of(grid);
    let [(start, first), (goal, last)] = [from, to].map(|end| packed.place(end));
    // From here on, these hold the cells that are not yet reached.
    let Tiles { mut floor, mut doors, stride } = packed;
    let tiles = floor.len();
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
            for (tile, next) in neighbours(tile, cells, stride) {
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

//! Rung 9, which builds on the two stacks: a `u128` for each row, so a row has at most 128 cells.
//! The stacks hold rows in place of cells, and one shift moves a whole row's frontier.

use gridbreak::{Grid, Point};

/// A bit for each of up to eight `cells` that is floor, and one for each that is a door.
fn floor_and_doors(cells: &[u8]) -> [u8; 2] {
    let padded = || std::array::from_fn(|at| cells.get(at).copied().unwrap_or(Grid::WALL));
    let bytes = u64::from_le_bytes(cells.try_into().unwrap_or_else(|_| padded()));
    // One multiplication gathers the lowest bit of each byte into the top byte.
    let gather = |bytes: u64| {
        ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    // Floor is 0, a door is 1, and a wall has every bit set.
    let (closed, walls) = (gather(bytes), gather(bytes >> 7));
    [!closed, closed & !walls]
}

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    assert!(grid.size().width() <= 128, "a row has to fit a u128");
    // The cells that are not yet reached, between two empty rows.
    let rows = grid.size().height() + 2;
    let (mut floor, mut doors) = (vec![0_u128; rows], vec![0_u128; rows]);
    for (y, row) in (1..).zip(grid.rows()) {
        for cells in row.chunks(8).rev() {
            let [is_floor, is_door] = floor_and_doors(cells).map(u128::from);
            (floor[y], doors[y]) = (floor[y] << 8 | is_floor, doors[y] << 8 | is_door);
        }
    }
    // For each row, the cells that wait at this cost and at the next.
    let (mut waiting, mut touched) = (vec![0_u128; rows], vec![0_u128; rows]);
    waiting[from.y + 1] = 1 << from.x;
    let (mut now, mut later, mut cost) = (vec![from.y + 1], Vec::new(), 0);
    while !now.is_empty() {
        while let Some(y) = now.pop() {
            let cells = std::mem::take(&mut waiting[y]);
            if y == to.y + 1 && cells >> to.x & 1 == 1 {
                return Some(cost);
            }
            for (y, next) in [(y - 1, cells), (y, cells << 1 | cells >> 1), (y + 1, cells)] {
                let kinds =
                    [(&mut floor, &mut waiting, &mut now), (&mut doors, &mut touched, &mut later)];
                for (unreached, frontier, stack) in kinds {
                    let new = next & unreached[y];
                    if new != 0 && frontier[y] == 0 {
                        stack.push(y);
                    }
                    (unreached[y], frontier[y]) = (unreached[y] ^ new, frontier[y] | new);
                }
            }
        }
        (now, later, waiting, touched, cost) = (later, now, touched, waiting, cost + 1);
    }
    None
}

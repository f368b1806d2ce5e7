//! Rung 8, which builds on the flat array: no queue at all. A pass forward lowers each cell from
//! the cells above it and on its left, and a pass backward from those below it and on its right.

use gridbreak::{Grid, Point};

/// What a wall costs, and a cell that is not yet reached. Two of these still fit a `u32`.
const FAR: u32 = u32::MAX / 2;

pub(super) fn cost(grid: &Grid, from: Point, to: Point) -> Option<u32> {
    let stride = grid.size().width() + 1;
    let mut entries = vec![FAR; stride * (grid.size().height() + 2)];
    for (row, framed) in grid.rows().zip(entries[stride..].chunks_mut(stride)) {
        for (&cell, entry) in row.iter().zip(framed) {
            *entry = if cell == Grid::WALL { FAR } else { cell.into() };
        }
    }
    let [start, goal] = [from, to].map(|end| (end.y + 1) * stride + end.x);
    let (mut costs, inside) = (vec![FAR; entries.len()], stride..entries.len() - stride);
    costs[start] = 0;
    let mut has_changed = true;
    while has_changed {
        let mut beside = FAR;
        for cell in inside.clone() {
            beside = costs[cell].min(entries[cell] + beside.min(costs[cell - stride]));
            costs[cell] = beside;
        }
        (beside, has_changed) = (FAR, false);
        for cell in inside.clone().rev() {
            beside = costs[cell].min(entries[cell] + beside.min(costs[cell + stride]));
            has_changed |= beside < costs[cell];
            costs[cell] = beside;
        }
    }
    Some(costs[goal]).filter(|&cost| cost < FAR)
}

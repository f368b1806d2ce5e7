//! The breadth-first search that a user would write for a map of floor and wall. Its arrays are
//! reused, and *stamped*: a cell is seen if it holds this search's number, so nothing is cleared.

use gridbreak::{Grid, Point, Query, Size};

/// The cells of a path from the goal back to the start, or none if the goal is unreachable.
pub(super) type Found = Vec<u32>;

pub(super) fn search(size: Size) -> impl FnMut(&Grid, Query, &mut Found) {
    let (width, cells) = (size.width(), size.cells());
    let (mut stamps, mut parents, mut queue) = (vec![0_u32; cells], vec![0_u32; cells], Vec::new());
    let mut stamp = 0;
    move |grid, query, path| {
        let [from, to] = query.ends().map(|at| at.y * width + at.x);
        let bytes = grid.as_bytes();
        stamp += 1;
        stamps[from] = stamp;
        queue.clear();
        queue.push(from as u32);
        let mut taken = 0;
        while taken < queue.len() && stamps[to] != stamp {
            let (cell, x) = (queue[taken] as usize, (queue[taken] % width as u32) as usize);
            taken += 1;
            let mut visit = |is_inside: bool, next: usize| {
                if is_inside && bytes[next] == Grid::FLOOR && stamps[next] != stamp {
                    (stamps[next], parents[next]) = (stamp, cell as u32);
                    queue.push(next as u32);
                }
            };
            visit(cell >= width, cell.wrapping_sub(width));
            visit(x > 0, cell.wrapping_sub(1));
            visit(x + 1 < width, cell + 1);
            visit(cell + width < cells, cell + width);
        }
        path.clear();
        let before = |&cell: &u32| (cell as usize != from).then(|| parents[cell as usize]);
        path.extend(std::iter::successors((stamps[to] == stamp).then_some(to as u32), before));
    }
}

pub(super) fn walked(grid: &Grid, query: Query, found: &Found) -> Option<u32> {
    let width = grid.size().width();
    let point = |&cell: &u32| Point::new(cell as usize % width, cell as usize / width);
    let path: Vec<_> = found.iter().rev().map(point).collect();
    (!path.is_empty()).then(|| super::checked(grid, query, 0, &path))
}

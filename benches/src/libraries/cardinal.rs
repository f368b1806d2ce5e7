//! The A* of `grid_search_cardinal`, which knows only floor and wall. Its context and its path are
//! reused.
//!
//! The crate's `JumpPoint` search is left out. It is faster on some maps, but on others its path
//! builder runs until memory is gone.

use grid_search_cardinal::point_to_point::{Context, expand::Sequential};
use grid_search_cardinal::{CanEnter, ICoord, Path, UCoord};
use gridbreak::{Grid, Point, Query, Size};

/// Whether there is a route, and its steps.
pub(super) type Found = (bool, Path);

struct Floor<'a> {
    cells: &'a [u8],
    width: usize,
}

impl CanEnter for Floor<'_> {
    /// A negative coordinate becomes a large one, which is outside the grid.
    fn can_enter(&self, coord: ICoord) -> bool {
        let (x, y) = (coord.x as u32 as usize, coord.y as u32 as usize);
        x < self.width && self.cells.get(y * self.width + x) == Some(&Grid::FLOOR)
    }
}

pub(super) fn sequential(size: Size) -> impl FnMut(&Grid, Query, &mut Found) {
    let mut context = Context::new(UCoord::new(size.width() as u32, size.height() as u32));
    move |grid, query, (has_way, path)| {
        let [from, to] = query.ends().map(|at| ICoord::new(at.x as i32, at.y as i32));
        let floor = Floor { cells: grid.as_bytes(), width: size.width() };
        *has_way = context.point_to_point_search_path(Sequential, &floor, from, to, path).is_ok();
    }
}

pub(super) fn walked(grid: &Grid, query: Query, (has_way, path): &Found) -> Option<u32> {
    let steps =
        path.iter().map(|node| Point::new(node.to_coord.x as usize, node.to_coord.y as usize));
    let path: Vec<_> = [query.ends()[0]].into_iter().chain(steps).collect();
    has_way.then(|| super::checked(grid, query, 0, &path))
}

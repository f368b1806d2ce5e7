//! Grids and distances as plain slices, for kernels and parsers.

use crate::{Case, Cell, Distances, Error, Grid, Point, Query, Size};

/// The code of floor, which is also its cost.
pub const FLOOR: u8 = 0;
/// The code of a door, which is also its cost.
pub const DOOR: u8 = 1;
/// The code of a wall.
pub const WALL: u8 = 2;
/// How [`Distances`] stores `None`. No cost comes near it: see [`Size::MAX_CELLS`].
pub const UNREACHED: u32 = u32::MAX;

/// The byte that stands for `cell`.
#[inline]
pub const fn code(cell: Cell) -> u8 {
    match cell {
        Cell::Floor => FLOOR,
        Cell::Door => DOOR,
        Cell::Wall => WALL,
    }
}

#[inline]
pub(crate) const fn cell(code: u8) -> Cell {
    match code {
        FLOOR => Cell::Floor,
        DOOR => Cell::Door,
        _ => Cell::Wall,
    }
}

/// The codes of a grid, row by row.
#[inline]
pub fn codes(grid: &Grid) -> &[u8] {
    &grid.codes
}

/// A grid that takes over `codes`, each of which must be one of the three above.
#[inline]
pub fn grid(size: Size, codes: Vec<u8>) -> Result<Grid, Error> {
    if codes.len() != size.cells() {
        return Err(Error::CellCount { size, found: codes.len() });
    }
    Ok(Grid { size, codes })
}

/// Gives up a case for its buffer, so that a parser can fill it again.
#[inline]
pub fn into_codes(case: Case) -> Vec<u8> {
    case.grid.codes
}

/// Sizes `distances` and lends its costs, row by row. The caller overwrites all of them.
#[inline]
pub fn costs_mut(distances: &mut Distances, size: Size) -> &mut [u32] {
    distances.size = size;
    distances.costs.resize(size.cells(), UNREACHED);
    &mut distances.costs
}

/// Whether neither of a query's two points is on a wall, so that a search is worth starting.
#[inline]
pub fn passable(grid: &Grid, points: [Point; 2]) -> Result<bool, Error> {
    let [first, second] = [grid.size.index(points[0])?, grid.size.index(points[1])?];
    Ok(grid.codes[first] != WALL && grid.codes[second] != WALL)
}

/// The two points that a query names.
#[inline]
pub fn ends(query: Query) -> [Point; 2] {
    match query {
        Query::Route { from, to } => [from, to],
        Query::Rescue { prisoners } => prisoners,
    }
}

//! Which solvers get a search, in which order, and for how long. No answer depends on it.

use gridbreak_core::Grid;

/// The cells that one look at a grid reads.
const SAMPLES: usize = 48;
/// Where doors cost 1, at least this many of them must be doors if the sweep is to run.
const FEWEST_DOORS: usize = 38;
/// Where they have costs, the upper quartile may be this many times the lower. Beyond that, costly
/// doors act as walls.
const MOST_CONTRAST: u32 = 16;
/// From 59% of floor on, floor usually joins any two places (the percolation threshold).
const FLOOR_THAT_JOINS: usize = 28;
/// On a grid with a shorter side, most of the sweep's lanes would be idle.
const SHORTEST_SIDE: usize = 12;
/// On a smaller grid, converting it for the sweep takes too little time to guard against.
const FEWEST_CELLS_TO_GUARD: usize = 128 * 128;
/// The sweep holds 5 bytes a cell, or 15 where costs pass 16 bits, and the tiles under 1. So where
/// doors cost 1, it does not get a grid above this many cells whose length is above
const LARGE_GRID: usize = 1 << 20;
/// this many times its breadth.
const MOST_ELONGATION: usize = 4;

/// The sweep's budget where doors cost 1, in passes over the grid.
pub(super) const PASSES_AGAINST_TILES: u32 = 32;
/// A straight run of this much floor among dense doors is no accident.
const CORRIDOR: usize = size_of::<u64>();
/// Its budget where doors have costs.
pub(super) const PASSES_AGAINST_DIAL: u32 = 64;

/// One of the solvers that [`Auto`](super::Auto) holds. All but the last two may give up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Member {
    /// Answers if an end is sealed in.
    Pocket,
    /// Answers if a dive finds a route of cost 0.
    HeadStart,
    SweepOfDoors,
    SweepOfCosts,
    BitPacked,
    Dial,
}

/// The members to try in turn, for a search that has at least this many `steps` to go.
#[inline]
pub(super) fn members(grid: &Grid, steps: usize) -> &'static [Member] {
    use Member::{BitPacked, Dial, HeadStart, Pocket, SweepOfCosts, SweepOfDoors};
    let size = grid.size();
    let span = size.width() + size.height();
    let members: &[Member] = match grid.has_costs() {
        false if steps < span * 3 / 4 || !suits_the_sweep(grid) => return &[BitPacked],
        false => &[Pocket, SweepOfDoors, BitPacked],
        true if steps < span / 2 => return &[Dial],
        true if !suits_the_sweep(grid) => &[Pocket, Dial],
        true if count(&sample(grid), Grid::FLOOR) < FLOOR_THAT_JOINS => {
            &[Pocket, SweepOfCosts, Dial]
        }
        true => &[Pocket, HeadStart, SweepOfCosts, Dial],
    };
    if size.cells() < FEWEST_CELLS_TO_GUARD { &members[1..] } else { members }
}

/// Whether the grid's shape fills the sweep's vectors, and routes on it are unlikely to wind.
fn suits_the_sweep(grid: &Grid) -> bool {
    let (size, mut cells) = (grid.size(), sample(grid));
    let (breadth, length) = (size.width().min(size.height()), size.width().max(size.height()));
    if breadth < SHORTEST_SIDE {
        return false;
    }
    if !grid.has_costs() {
        let is_too_long = size.cells() > LARGE_GRID && length > MOST_ELONGATION * breadth;
        return !is_too_long && count(&cells, Grid::DOOR) >= FEWEST_DOORS && !has_corridor(grid);
    }
    cells.sort_unstable();
    let [lower, upper] = [cells[SAMPLES / 4], cells[SAMPLES * 3 / 4 - 1]];
    upper != Grid::WALL && u32::from(upper) <= MOST_CONTRAST * u32::from(lower)
}

/// Whether a corridor of floor crosses the middle row or the middle column, as one that winds
/// through the grid has to. Neither side is shorter than [`CORRIDOR`].
fn has_corridor(grid: &Grid) -> bool {
    let (width, height, bytes) = (grid.size().width(), grid.size().height(), grid.as_bytes());
    // Floor is 0, so cells are all floor if their bits together are.
    let rows: [_; CORRIDOR] =
        std::array::from_fn(|row| &bytes[((height - CORRIDOR) / 2 + row) * width..][..width]);
    let down = (0..width).map(|x| rows.iter().fold(0, |bits, row| bits | row[x])).min();
    let mut across = grid.rows().map(|row| &row[(width - CORRIDOR) / 2..][..CORRIDOR]);
    down == Some(Grid::FLOOR) || across.any(|run| run == [Grid::FLOOR; CORRIDOR])
}

/// Steps of the golden ratio spread the looks evenly, and fall in step with no pattern of walls.
fn sample(grid: &Grid) -> [u8; SAMPLES] {
    let bytes = grid.as_bytes();
    std::array::from_fn(|look| {
        let fraction = u64::from((look as u32 + 1).wrapping_mul(0x9E37_79B9));
        bytes[((fraction * bytes.len() as u64) >> 32) as usize]
    })
}

fn count(cells: &[u8], byte: u8) -> usize {
    cells.iter().filter(|&&cell| cell == byte).count()
}

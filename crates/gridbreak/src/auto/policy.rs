//! Which solvers get a search, in which order, and for how long. No answer depends on it. The
//! figures are from `race` on a Zen 4 with AVX-512.

use gridbreak_core::Grid;

/// The cells that one look at a grid reads.
const SAMPLES: usize = 48;
/// Where doors cost 1, at least this many of them must be doors if the sweep is to run. The tiles are
/// 1.3 times as fast as the sweep at 70% doors, about level at 80%, and half as fast at 90%.
const FEWEST_DOORS: usize = 38;
/// Where they have costs, at most this many may be walls. Among more, routes tend to wind, and a
/// sweep that spends its budget adds half to Dial's time.
const MOST_WALLS: usize = SAMPLES / 4;
/// From 59% of floor on, floor usually joins any two places (the percolation threshold). Dial's head
/// start then makes a route among tolls five times as fast.
const FLOOR_THAT_JOINS: usize = 28;
/// A straight run of this much floor among dense doors is no accident. On floor that winds, the
/// sweep takes eleven times as long as the tiles.
const CORRIDOR: usize = size_of::<u64>();
/// On a grid with a shorter side, most of the sweep's lanes are idle, and take memory all the same.
/// At this side it is still 1.4 to 1.9 times as fast as the others, and at 4x4 Dial is faster.
const SHORTEST_SIDE: usize = CORRIDOR;
/// Where doors cost 1, a smaller grid is not sampled. At 10x10 that would add a third to a search of
/// open floor.
const FEWEST_CELLS_TO_SAMPLE: usize = 12 * 12;
/// On a smaller grid, to look for a sealed end costs more than it can save: 7% at 16x16.
const FEWEST_CELLS_TO_GUARD: usize = 128 * 128;
/// Above this many cells, memory counts. At 64x1048576 the sweep takes ten times that of the tiles.
const LARGE_GRID: usize = 1 << 20;
/// Where doors cost 1, the sweep does not get a large grid whose length is above this many breadths.
const MOST_ELONGATION: usize = 4;

/// The sweep's budget where doors cost 1, in passes over the grid. On 80 and 90% doors, 24 passes
/// are about 1.5 times as fast as 10, and more add little.
const PASSES_AGAINST_TILES: u32 = 32;
/// Its budget where doors have costs. With half of it, `terrain` takes 1.4 times as long.
const PASSES_AGAINST_DIAL: u32 = 64;

/// What to try before the tiles or Dial, which always answer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    /// Whether to look if an end is sealed in.
    pub(super) looks_for_pockets: bool,
    /// Whether to dive for a route of cost 0.
    pub(super) dives: bool,
    /// The sweep's budget of passes, if it is to run.
    pub(super) passes: Option<u32>,
}

/// The choice for a search that has at least this many `steps` to go.
#[inline]
pub(super) fn choose(grid: &Grid, steps: usize) -> Choice {
    let size = grid.size();
    let span = size.width() + size.height();
    let far =
        Choice { looks_for_pockets: size.cells() >= FEWEST_CELLS_TO_GUARD, ..Choice::default() };
    match grid.has_costs() {
        false if steps < span * 3 / 4 || !doors_suit_the_sweep(grid) => Choice::default(),
        false => Choice { passes: Some(PASSES_AGAINST_TILES), ..far },
        true if steps < span / 2 => Choice::default(),
        true => match sample(grid) {
            cells if breadth(grid) < SHORTEST_SIDE || count(&cells, Grid::WALL) > MOST_WALLS => far,
            cells => Choice {
                dives: count(&cells, Grid::FLOOR) >= FLOOR_THAT_JOINS,
                passes: Some(PASSES_AGAINST_DIAL),
                ..far
            },
        },
    }
}

/// Whether the grid's shape fills the sweep's vectors, and routes on it are unlikely to wind.
fn doors_suit_the_sweep(grid: &Grid) -> bool {
    let (cells, breadth) = (grid.size().cells(), breadth(grid));
    let is_too_long = cells > LARGE_GRID && cells > MOST_ELONGATION * breadth * breadth;
    breadth >= SHORTEST_SIDE
        && cells >= FEWEST_CELLS_TO_SAMPLE
        && !is_too_long
        && count(&sample(grid), Grid::DOOR) >= FEWEST_DOORS
        && !has_corridor(grid)
}

fn breadth(grid: &Grid) -> usize {
    grid.size().width().min(grid.size().height())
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

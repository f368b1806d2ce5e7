//! Which solver gets a search, and for how long. No answer depends on it. The figures are from
//! `race` on a Skylake Xeon with AVX2, unless they name another processor.

use gridbreak_core::{Grid, Point};
use gridbreak_surface::Extent;

/// On a grid with a shorter side, most of the sweep's lanes are idle, and take memory all the same.
const SHORTEST_SIDE: usize = 8;
/// A straight run of this much floor among dense doors is no accident. On floor that winds, a sweep that
/// gives up has already taken twice as long as the tiles.
const CORRIDOR: usize = SHORTEST_SIDE;
/// The tiles and the sweep take memory for a strip's length, however thin it is. Up to this, it is a few megabytes.
const LONG_STRIP: usize = 1 << 16;
/// The sweep's first subgrid holds a shorter route only if most cells have the least cost, as on a
/// game's map. There it is 2.5 times as fast as Dial, and on `costs-9` it is 0.7.
const SHORT_ROUTE: usize = 32;
/// On a smaller grid, to check for an enclosed end costs more than it can save: 7% at 16x16.
const FEWEST_CELLS_TO_GUARD: usize = 128 * 128;
/// Up to this width plus height, costs fit the sweep's bytes. Corner to corner at 70% doors it is then
/// 1.5 times as fast as the tiles, and at 1000x1000 it is 0.3.
const SMALL_SPAN: usize = 256;
/// On a smaller grid of rooms, the sweep's set-up takes what it gains.
const FEWEST_CELLS_OF_ROOMS: usize = 5000;
/// Above this many cells, memory counts. Where doors cost 1, the sweep takes four times that of the tiles.
const LARGE_GRID: usize = 1 << 20;

// Each share is of 64 cells.
/// From 59% of floor on, floor usually joins any two places (the percolation threshold). A dive then
/// makes a route among tolls four times as fast as the sweep.
const FLOOR_THAT_JOINS: usize = 38;
/// Rooms have this much floor, and fewer doors than that. `random-40` may show no corridor either, but has more doors.
const MOSTLY_FLOOR: usize = 42;
const MANY_DOORS: usize = 14;
/// For a grid of at least so many cells, the doors from which the sweep beats the tiles corner to corner. On a smaller
/// grid its set-up counts for more. On a Zen 5 they tie at 60% doors on 100x100, at 78% on 64x64, and at 82% on 100x30.
const DENSE_DOORS: [(usize, usize); 5] = [(8000, 39), (5000, 42), (4000, 47), (2500, 53), (0, 59)];
/// Between any two cells, the sweep is 1.5 times as fast as the tiles at 90% doors, and 0.6 at 70%.
const NEARLY_ALL: usize = 52;
/// Among so many walls, Dial has far fewer cells to visit, and routes may wind.
const MANY_WALLS: usize = 26;
/// Where corridors are so far apart, the sweep and the tiles spend most of their time on walls. Along corridors 8
/// apart, a field takes them 4 to 8 times as long as the heap.
const MOSTLY_WALLS: usize = 44;
/// Corridors 4 apart have 48 walls in 64 cells, and a plain maze has 32. One sample of 64 cells can take one for the other,
/// so where it finds this many walls, several more decide.
const OVER_HALF: usize = 36;
const SAMPLES_OF_CORRIDORS: usize = 8;

/// The sweep gives up after this many rounds for each band that it has come to. Among costs, that is
/// about what Dial takes for a band with no walls. The tiles, and Dial in a maze, take a quarter of it.
const BUDGET: u32 = 96;

/// What to try before the tiles or Dial, which always answer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choice {
    /// Whether to check if an end is enclosed.
    pub(super) checks_enclosure: bool,
    /// Whether to dive for a route of cost 0.
    pub(super) dives: bool,
    /// The sweep's budget of rounds for each band, if it is to run.
    pub(super) budget: Option<u32>,
    /// Whether a queue of cells is to answer even where doors cost 1.
    pub(super) needs_a_queue: bool,
}

/// What a search has to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sought {
    Route,
    Field,
}

/// The choice for a search that has at least this many `steps` to go.
#[inline]
pub(super) fn choose(grid: &Grid, sought: Sought, steps: usize) -> Choice {
    let size = grid.size();
    let span = size.width() + size.height();
    let (is_far, crosses_the_grid) = (4 * steps >= span, 4 * steps >= 3 * span);
    let sweep = |budget| Choice {
        checks_enclosure: is_far && size.cells() >= FEWEST_CELLS_TO_GUARD,
        dives: false,
        budget: Some(budget),
        needs_a_queue: false,
    };
    let queue = Choice { needs_a_queue: true, ..Choice::default() };
    let side = size.width().min(size.height());
    if side < SHORTEST_SIDE {
        let length = span - side;
        if length >= SMALL_SPAN && side <= most_rows_for_queue(sought, length) {
            queue
        } else if is_far && (SMALL_SPAN..=LONG_STRIP).contains(&length) && is_nearly_all_doors(grid)
        {
            sweep(BUDGET / 4)
        } else {
            Choice::default()
        }
    } else if is_far && size.cells() >= FEWEST_CELLS_TO_GUARD && is_sparse_maze(grid) {
        queue
    } else if !grid.has_costs() {
        let seldom_turns = if crosses_the_grid && span <= SMALL_SPAN {
            // Where doors are few, the first rows show a corridor sooner than a sample would show anything.
            !has_corridor_across(grid)
                && (has_dense_doors(grid) || sought == Sought::Route && has_rooms(grid))
        } else {
            is_far
                && size.cells() <= LARGE_GRID
                && is_nearly_all_doors(grid)
                && !has_corridor_across(grid)
        };
        if seldom_turns && !has_corridor_down(grid) { sweep(BUDGET / 4) } else { Choice::default() }
    } else if grid.least_cost() == 0 && grid.sample_holds(Grid::FLOOR, FLOOR_THAT_JOINS) {
        if is_far { Choice { dives: true, ..sweep(BUDGET) } } else { Choice::default() }
    } else if steps < SHORT_ROUTE && !grid.sample_holds(grid.least_cost(), FLOOR_THAT_JOINS) {
        Choice::default()
    } else {
        sweep(if grid.sample_holds(Grid::WALL, MANY_WALLS) { BUDGET / 4 } else { BUDGET })
    }
}

/// On a strip of this `length` and so few rows, a tile is too nearly empty. On one row a field takes the tiles 7 times
/// as long as the heap, and 11 times the memory. On two rows a route is up to twice as fast with them, and on four a field.
fn most_rows_for_queue(sought: Sought, length: usize) -> usize {
    match sought {
        _ if length > LONG_STRIP => 4,
        Sought::Field => 2,
        Sought::Route => 1,
    }
}

fn is_nearly_all_doors(grid: &Grid) -> bool {
    grid.sample_holds(Grid::DOOR, NEARLY_ALL)
}

fn has_dense_doors(grid: &Grid) -> bool {
    let for_size = DENSE_DOORS.iter().find(|&&(cells, _)| grid.size().cells() >= cells);
    for_size.is_some_and(|&(_, doors)| grid.sample_holds(Grid::DOOR, doors))
}

/// Floor that is plentiful, and yet has no corridor, is cut up into rooms. Corner to corner on `rooms` at 100x100, the
/// sweep is 1.4 times as fast as the tiles.
fn has_rooms(grid: &Grid) -> bool {
    grid.size().cells() >= FEWEST_CELLS_OF_ROOMS
        && grid.sample_holds(Grid::FLOOR, MOSTLY_FLOOR)
        && !grid.sample_holds(Grid::DOOR, MANY_DOORS)
}

/// Whether the grid is mostly walls, and few of its open cells are part of an open square of four.
fn is_sparse_maze(grid: &Grid) -> bool {
    let extent = Extent::from(grid.size());
    let is_open = |point: Point| grid.cost(point).is_some();
    let walls = || {
        extent.samples().take(64 * SAMPLES_OF_CORRIDORS).filter(|&point| !is_open(point)).count()
    };
    grid.sample_holds(Grid::WALL, OVER_HALF)
        && extent.is_maze(is_open)
        && walls() >= MOSTLY_WALLS * SAMPLES_OF_CORRIDORS
}

/// Whether a corridor of floor crosses the middle column. One that winds through the grid crosses that or the middle
/// row. Neither side is shorter than [`CORRIDOR`].
#[inline]
fn has_corridor_across(grid: &Grid) -> bool {
    let left = (grid.size().width() - CORRIDOR) / 2;
    grid.rows().any(|row| row[left..][..CORRIDOR] == [Grid::FLOOR; CORRIDOR])
}

/// Whether a corridor of floor crosses the middle row.
fn has_corridor_down(grid: &Grid) -> bool {
    let (width, height, bytes) = (grid.size().width(), grid.size().height(), grid.as_bytes());
    // Floor is 0, so cells are all floor if their bits together are.
    let rows: [_; CORRIDOR] =
        std::array::from_fn(|row| &bytes[((height - CORRIDOR) / 2 + row) * width..][..width]);
    (0..width).map(|x| rows.iter().fold(0, |bits, row| bits | row[x])).min() == Some(Grid::FLOOR)
}

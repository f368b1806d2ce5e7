//! Choosing end points.

use gridbreak_core::{Grid, Point, Query, Size};
use rand::SeedableRng;

use crate::random::{Random, below};
use crate::repair::has_way;

/// Two different cells from the middle half of each side, in reading order as a text lists them.
pub(crate) fn prisoners(size: Size, random: &mut Random) -> Query {
    let (left, top) = (size.width() / 4, size.height() / 4);
    let (width, height) = (size.width() - 2 * left, size.height() - 2 * top);
    let [first, second] = distinct_pair(width * height, random);
    let prisoners = [first.min(second), first.max(second)]
        .map(|index| Point::new(left + index % width, top + index / width));
    Query::Rescue { prisoners }
}

/// Seeded routes between the floor cells of `grid`. The two ends of a route differ. It is endless, or
/// empty if there is no such pair.
///
/// It draws among the doors too where there is next to no floor: two cells at most, or under one in
/// a hundred. A few cells would otherwise be the ends of every route.
pub fn spread_routes(grid: &Grid, seed: u64) -> impl Iterator<Item = Query> + use<> {
    let (floor, open) = (cells_up_to(grid, Grid::FLOOR), cells_up_to(grid, Grid::MAX_COST));
    let is_scarce = floor.len() <= 2 || 100 * floor.len() < open.len();
    routes_among(if is_scarce { open } else { floor }, grid, seed)
}

/// Those of the [`spread_routes`] whose ends are connected. It ends if it draws 10,000 in a row whose ends are not.
pub fn connected_routes(grid: &Grid, seed: u64) -> impl Iterator<Item = Query> {
    // Among cells that are nearly all sealed off, the wait for a pair that is not has to end.
    const MOST_DRAWS: usize = 10_000;
    let mut routes = spread_routes(grid, seed);
    std::iter::from_fn(move || {
        routes.by_ref().take(MOST_DRAWS).find(|&route| has_way(grid, route) == Ok(true))
    })
}

fn routes_among(cells: Vec<u32>, grid: &Grid, seed: u64) -> impl Iterator<Item = Query> + use<> {
    let (width, mut random) = (grid.size().width(), Random::seed_from_u64(seed));
    std::iter::from_fn(move || {
        (cells.len() >= 2).then(|| {
            let [from, to] = distinct_pair(cells.len(), &mut random)
                .map(|pick| cells[pick] as usize)
                .map(|index| Point::new(index % width, index / width));
            Query::Route { from, to }
        })
    })
}

/// Like [`spread_routes`], with the two ends at most `reach` apart on each axis. It draws among
/// the doors too only if no two floor cells are that near.
pub fn near_routes(grid: &Grid, reach: usize, seed: u64) -> impl Iterator<Item = Query> {
    let among = move |costliest: u8| {
        let (mut starts, mut random) = (cells_up_to(grid, costliest), Random::seed_from_u64(seed));
        std::iter::from_fn(move || {
            while !starts.is_empty() {
                let pick = below(starts.len(), &mut random);
                let (index, width) = (starts[pick] as usize, grid.size().width());
                let from = Point::new(index % width, index / width);
                if let Some(to) = cell_near(grid, from, reach, costliest, &mut random) {
                    return Some(Query::Route { from, to });
                }
                starts.swap_remove(pick);
            }
            None
        })
    };
    among(Grid::FLOOR).chain(std::iter::once(Grid::MAX_COST).flat_map(among))
}

/// Another cell within `reach` of `from` that costs at most `costliest`, each equally likely.
fn cell_near(
    grid: &Grid,
    from: Point,
    reach: usize,
    costliest: u8,
    random: &mut Random,
) -> Option<Point> {
    const GUESSES: usize = 32;
    let (size, last) = (grid.size(), grid.size().bottom_right());
    let span =
        |at: usize, last: usize| at.saturating_sub(reach)..at.saturating_add(reach).min(last) + 1;
    let (columns, rows) = (span(from.x, last.x), span(from.y, last.y));
    let nth =
        |n: usize| Point::new(columns.start + n % columns.len(), rows.start + n / columns.len());
    let suits =
        |&to: &Point| to != from && grid.as_bytes()[to.y * size.width() + to.x] <= costliest;
    let window = columns.len() * rows.len();
    // Guessing is quick in a large window. Only listing it can show that no cell suits.
    (0..GUESSES).map(|_| nth(below(window, random))).find(suits).or_else(|| {
        let all: Vec<_> = (0..window).map(nth).filter(suits).collect();
        (!all.is_empty()).then(|| all[below(all.len(), random)])
    })
}

/// The indices of the cells that cost at most `costliest`.
fn cells_up_to(grid: &Grid, costliest: u8) -> Vec<u32> {
    let cells = (0..).zip(grid.as_bytes());
    cells.filter(|&(_, &code)| code <= costliest).map(|(index, _)| index).collect()
}

fn distinct_pair(bound: usize, random: &mut Random) -> [usize; 2] {
    let first = below(bound, random);
    [first, (first + 1 + below(bound - 1, random)) % bound]
}

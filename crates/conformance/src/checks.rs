//! The checks, each of which panics at a wrong answer.

use gridbreak_core::{Cell, Distances, Error, Grid, Point, Solver, Source};
use proptest::prelude::Strategy;

#[cfg(feature = "count-allocations")]
pub use crate::allocations::{plans_allocate_only_themselves, repeats_allocate_nothing};
pub use crate::batches::{batches, batches_around_8_bits};
pub use crate::costs::{
    costly_doors_are_refused, costly_routes_that_double_back, grids_with_costs, sums_above_16_bits,
};
pub use crate::goals::{nearest, nearest_goals, plans_from_fields, short_routes_and_edits};

use crate::compare::{all_tasks, require, same};
use crate::oracle;
use crate::samples::{EDGES, Sample, for_all, samples, samples_with_costs, size};

fn on_samples(solver: &mut dyn Solver, cases: u32, samples: impl Strategy<Value = Sample>) {
    let mut distances = Distances::new();
    for_all(cases, samples, |sample| all_tasks(solver, sample, &mut distances));
}

fn corners(grid: Grid) -> Sample {
    let last = grid.size().bottom_right();
    Sample::new(grid, [Point::new(0, 0), last])
}

/// Every grid up to 3x3: with every pair of ends up to six cells, and one pair after another above.
pub fn every_small_grid(solver: &mut dyn Solver) {
    let mut distances = Distances::new();
    for size in (1..=3).flat_map(|width| (1..=3).map(move |height| size(width, height))) {
        let pairs: Vec<_> =
            size.points().flat_map(|a| size.points().map(move |b| [a, b])).collect();
        for number in 0..3_usize.pow(size.cells() as u32) {
            let mut digits = number;
            let grid = Grid::from_fn(size, |_| {
                let cell = [Cell::Floor, Cell::Door, Cell::Wall][digits % 3];
                digits /= 3;
                cell
            });
            let pairs = if size.cells() <= 6 {
                &pairs[..]
            } else {
                &pairs[number / 7 % pairs.len()..][..1]
            };
            for &ends in pairs {
                require(solver, &Sample::new(grid.clone(), ends), &mut distances);
            }
        }
    }
}

/// `rescue` against its definition, on walled yards where sharing a door often pays.
pub fn rescue_against_every_set_of_doors(solver: &mut dyn Solver) {
    const MOST_DOORS: usize = 9;
    let yards = samples(3..=6, 3..=5).prop_map(|sample| {
        let last = sample.grid.size().bottom_right();
        let ends = sample
            .ends
            .map(|end| Point::new(end.x.clamp(1, last.x - 1), end.y.clamp(1, last.y - 1)));
        let mut doors = 0;
        let grid = Grid::from_fn(sample.grid.size(), |point| {
            let cell = match (sample.grid.get(point), oracle::on_border(&sample.grid, point)) {
                _ if ends.contains(&point) => Cell::Floor,
                (Some(Cell::Door), true) if (point.x + point.y) % 3 > 0 => Cell::Wall,
                (Some(Cell::Floor), true) => Cell::Wall,
                (cell, _) => cell.unwrap_or_default(),
            };
            doors += usize::from(cell == Cell::Door);
            if cell == Cell::Door && doors > MOST_DOORS { Cell::Wall } else { cell }
        });
        Sample::new(grid, ends)
    });
    for_all(400, yards, |Sample { grid, ends, .. }| {
        same(
            "rescue",
            solver.rescue(grid, *ends),
            Ok(oracle::rescue_by_trying_every_set(grid, *ends)),
        )
    });
}

/// Random grids, sources and limits.
pub fn random_grids(solver: &mut dyn Solver) {
    on_samples(solver, 1_000, samples(1..=12, 1..=12));
    on_samples(solver, 40, samples(20..=100, 20..=100));
}

/// Sizes that just fill a tile, and just spill out of one.
pub fn around_tile_edges(solver: &mut dyn Solver) {
    for side in EDGES {
        on_samples(solver, 6, samples(side..=side, side..=side));
        on_samples(solver, 6, samples(side..=side, 1..=70));
        on_samples(solver, 6, samples(1..=70, side..=side));
    }
}

/// Heights that just fill a number of vectors or a strip, and just spill out, in lanes of each width.
pub fn around_vector_edges(solver: &mut dyn Solver) {
    let (highest, mut distances) = (solver.highest_cost(), Distances::new());
    for height in (16..=128).step_by(16).chain([192]).flat_map(|full| [full - 1, full]) {
        for highest in [Grid::DOOR, highest] {
            for_all(
                2,
                samples_with_costs(height..=height + 1, height..=height, highest),
                |sample| {
                    all_tasks(solver, sample, &mut distances)?;
                    nearest(solver, &sample.grid, &sample.ends[..1], &sample.ends[1..])
                },
            );
        }
    }
}

/// Dense doors in which the cheapest way is floor that winds, with 200 to 300 steps back;
/// and straight ways whose costs lie around 255.
pub fn routes_around_8_bits(solver: &mut dyn Solver) {
    let mut distances = Distances::new();
    let winding = (50..=76).step_by(2).chain([65]).map(|turn| {
        Grid::from_fn(size(100, 80), |Point { x, y }| {
            let is_corridor =
                x % 12 == 0 && y <= turn || y == if x / 12 % 2 == 0 { turn } else { 0 };
            if is_corridor && x <= 96 || x == 96 { Cell::Floor } else { Cell::Door }
        })
    });
    let straight = (125..=131).map(|width| Grid::filled(size(width, 127), Cell::Door));
    for sample in
        winding.chain(straight).chain([Grid::filled(size(254, 2), Cell::Door)]).map(corners)
    {
        for ends in [sample.ends, [sample.ends[1], sample.ends[0]]] {
            assert_eq!(nearest(solver, &sample.grid, &ends[..1], &ends[1..]), Ok(()), "{sample:?}");
        }
        require(solver, &sample, &mut distances);
    }
}

/// One row, and one column.
pub fn thin_grids(solver: &mut dyn Solver) {
    on_samples(solver, 100, samples(1..=300, 1..=1));
    on_samples(solver, 100, samples(1..=1, 1..=300));
}

/// Long straight corridors, walked in all four directions, with doors at every offset.
pub fn long_runs(solver: &mut dyn Solver) {
    let mut distances = Distances::new();
    for (long, period) in [(70, 1_000), (97, 41), (64, 23), (33, 37)] {
        let corridor = |across: usize, along: usize| match across % 4 {
            1 if along != long - 1 => Cell::Wall,
            3 if along != 0 => Cell::Wall,
            _ if (across * long + along) % period == 3 => Cell::Door,
            _ => Cell::Floor,
        };
        let upright = Grid::from_fn(size(35, long), |point| corridor(point.x, point.y));
        let flat = Grid::from_fn(size(long, 35), |point| corridor(point.y, point.x));
        for sample in [corners(upright), corners(flat)] {
            require(solver, &sample, &mut distances);
            require(
                solver,
                &Sample::new(sample.grid, [sample.ends[1], sample.ends[0]]),
                &mut distances,
            );
        }
    }
}

/// Costs that do not fit 16 bits: a sealed corridor of doors with its exit at the left end.
pub fn costs_above_16_bits(solver: &mut dyn Solver) {
    const LENGTH: usize = 70_000;
    let grid = Grid::from_fn(size(LENGTH, 3), |point| {
        if point.y == 1 && point.x < LENGTH - 1 { Cell::Door } else { Cell::Wall }
    });
    let (exit, end) = (Point::new(0, 1), Point::new(LENGTH - 2, 1));
    assert_eq!(solver.route(&grid, exit, end), Ok(Some(69_998)));
    assert_eq!(solver.rescue(&grid, [Point::new(66_000, 1), end]), Ok(Some(69_997)));
    let mut distances = Distances::new();
    assert_eq!(solver.field(&grid, &[Source::charged(exit)], None, &mut distances), Ok(()));
    for point in grid.size().points() {
        assert_eq!(
            distances.get(point),
            (point.y == 1 && point.x <= end.x).then_some(point.x as u32 + 1),
            "at {point}"
        );
    }
}

/// Nothing of one search shows in the next, even where two sizes need the same scratch memory.
pub fn reuse_across_sizes(solver: &mut dyn Solver) {
    let mut distances = Distances::new();
    let sizes = [
        (70, 70),
        (1, 1),
        (70, 70),
        (40, 90),
        (90, 40),
        (65, 33),
        (66, 34),
        (5, 2),
        (3, 4),
        (2, 6),
        (96, 64),
    ];
    for (round, (width, height)) in sizes.into_iter().cycle().take(3 * sizes.len()).enumerate() {
        let cells = [Cell::Floor, Cell::Door, Cell::Door, Cell::Wall, Cell::Floor];
        let grid = Grid::from_fn(size(width, height), |Point { x, y }| {
            cells[(x * y + round * x) % (1 + round % cells.len())]
        });
        require(solver, &corners(grid.clone()), &mut distances);
        require(
            solver,
            &Sample::new(
                grid,
                [Point::new(width / 2, height / 2), Point::new(width / 3, height / 2)],
            ),
            &mut distances,
        );
    }
}

/// A point outside the grid is an error, even beside one on a wall.
pub fn points_outside(solver: &mut dyn Solver) {
    let inside = Point::new(0, 0);
    for cell in [Cell::Floor, Cell::Wall] {
        let grid = Grid::filled(size(3, 2), cell);
        for outside in [Point::new(3, 0), Point::new(0, 2), Point::new(usize::MAX, usize::MAX)] {
            let refused =
                |error| matches!(error, Some(Error::Outside { point, .. }) if point == outside);
            for ends in [[inside, outside], [outside, inside]] {
                assert!(refused(solver.route(&grid, ends[0], ends[1]).err()), "route {ends:?}");
                assert!(refused(solver.rescue(&grid, ends).err()), "rescue {ends:?}");
                assert!(
                    refused(
                        solver
                            .field(
                                &grid,
                                &ends.map(Source::charged),
                                Some(0),
                                &mut Distances::new()
                            )
                            .err()
                    ),
                    "field {ends:?}"
                );
            }
        }
    }
}

/// Plans are walkable, cheapest, and shortest among the cheapest.
pub fn plans(solver: &mut dyn Solver) {
    for_all(500, samples(1..=12, 1..=12), |sample| crate::plans::check(solver, sample));
    for_all(30, samples(25..=45, 25..=45), |sample| crate::plans::check(solver, sample));
}

/// Plans on the edges of the blocks of 8x8 that recovery works in, and on those of the tiles.
pub fn plans_around_block_edges(solver: &mut dyn Solver) {
    for side in [1, 7, 8, 9].into_iter().chain(EDGES) {
        for_all(3, samples(side..=side, 1..=20), |sample| crate::plans::check(solver, sample));
        for_all(3, samples(1..=20, side..=side), |sample| crate::plans::check(solver, sample));
    }
    // Each cell on either side of an edge is a start, a goal, and a wall beside an end.
    let (size, far) = (size(10, 10), [Point::new(1, 2), Point::new(9, 9)]);
    let on_edge = |at: &Point| [at.x, at.y].iter().any(|it| [0, 7, 8].contains(it));
    for (number, cell) in size.points().filter(on_edge).enumerate() {
        let mut grid = Grid::from_fn(size, |Point { x, y }| {
            if (x * 3 + y * y + number) % 5 < 2 { Cell::Door } else { Cell::Floor }
        });
        let (other, beside) = (far[number % 2], size.neighbours(cell).last().unwrap_or(cell));
        for (kind, ends) in [
            (Cell::Floor, [cell, other]),
            (Cell::Door, [other, cell]),
            (Cell::Wall, [beside, other]),
        ] {
            assert_eq!(grid.set(cell, kind), Ok(()));
            let sample = Sample::new(grid.clone(), ends);
            assert_eq!(crate::plans::check(solver, &sample), Ok(()), "{sample:?}");
        }
    }
}

//! Checks of doors that cost more than 1, as far as a solver says that it takes them.

use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source};

use crate::compare::{all_tasks, require};
use crate::plans;
use crate::samples::{EDGES, Sample, for_all, samples_with_costs, size};

fn grid_of(width: usize, height: usize, byte: impl Fn(Point) -> u8) -> Grid {
    let size = size(width, height);
    Grid::from_bytes(size, size.points().map(byte).collect())
        .expect("there is a byte for each cell")
}

/// Each task, called directly, refuses a door that costs too much for it.
///
/// This is not part of [`suite!`](crate::suite): gridbreak never hands a solver such a grid, so one
/// from outside need not look.
pub fn costly_doors_are_refused(solver: &mut dyn Solver) {
    let (highest, ends) = (solver.highest_cost(), [Point::new(0, 0), Point::new(1, 0)]);
    let grid = grid_of(2, 1, |_| highest.saturating_add(1).min(Grid::MAX_COST));
    let errors = [
        solver.field(&grid, &[], None, &mut Distances::new()).err(),
        solver.route(&grid, ends[0], ends[1]).err(),
        solver.nearest(&grid, &ends, &ends).err(),
        solver.plan(&grid, &ends, &ends).err(),
    ];
    let are_refused = errors.map(|error| matches!(error, Some(Error::CostTooHigh { .. })));
    assert_eq!(are_refused, [highest < Grid::MAX_COST; 4]);
    assert_eq!(solver.rescue(&grid, ends), Err(Error::RescueWithCosts));
    assert_eq!(solver.plan_rescue(&grid, ends), Err(Error::RescueWithCosts));
}

/// Costs up to the solver's highest come out right.
pub fn grids_with_costs(solver: &mut dyn Solver) {
    let (highest, mut distances) = (solver.highest_cost(), Distances::new());
    if highest <= Grid::DOOR {
        return;
    }
    let shapes = [
        (400, 1..=10, 1..=10),
        (15, 20..=100, 20..=100),
        (40, 1..=300, 1..=1),
        (40, 1..=1, 1..=300),
    ];
    let edges =
        EDGES.into_iter().flat_map(|side| [(3, side..=side, 1..=70), (3, 1..=70, side..=side)]);
    for (cases, widths, heights) in shapes.into_iter().chain(edges) {
        for_all(cases, samples_with_costs(widths, heights, highest), |sample| {
            all_tasks(solver, sample, &mut distances)?;
            plans::check(solver, sample)
        });
    }
}

/// A row and a column of the costliest doors, with every sum from 0 to beyond 65,535.
pub fn sums_above_16_bits(solver: &mut dyn Solver) {
    let (highest, mut distances) = (solver.highest_cost(), Distances::new());
    let (length, start) = (66_000 / usize::from(highest) + 2, Point::new(0, 0));
    for grid in [grid_of(length, 1, |_| highest), grid_of(1, length, |_| highest)] {
        // The last few ends lie on either side of 65,535.
        for end in grid
            .size()
            .points()
            .skip(length - 2 - 800 / usize::from(highest))
            .step_by(if highest == Grid::DOOR { 600 } else { 1 + 100 / usize::from(highest) })
        {
            let sources = vec![Source::charged(start)];
            let sample = Sample { grid: grid.clone(), ends: [start, end], sources, limit: None };
            require(solver, &sample, &mut distances);
            assert_eq!(plans::check(solver, &sample), Ok(()));
        }
    }
}

/// A spiral of cheap doors between costly ones, walked in and out.
pub fn costly_routes_that_double_back(solver: &mut dyn Solver) {
    let (highest, mut distances) = (solver.highest_cost(), Distances::new());
    for (side, cheap) in [(21, Grid::FLOOR), (49, Grid::DOOR)] {
        let spiral = grid_of(side, side, |Point { x, y }| {
            let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
            // Each ring is cut once, below its top left corner, where the route turns inward.
            let is_cut = x == ring && y == ring + 1;
            if (ring % 2 == 0) != is_cut { cheap } else { highest }
        });
        let (outer, inner) = (Point::new(0, 0), Point::new(side / 2, side / 2));
        for ends in [[outer, inner], [inner, outer]] {
            let sample = Sample::new(spiral.clone(), ends);
            require(solver, &sample, &mut distances);
            assert_eq!(plans::check(solver, &sample), Ok(()));
        }
    }
}

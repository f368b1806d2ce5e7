//! Many cases at once.

use gridbreak_core::{Distances, Error, Grid, Job, Point, Query, Refusal, Solver, Source, Wanted};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::oracle;
use crate::samples::size;

/// A grid of this width and height, and a query on it. A long one of doors alone has an answer above 254.
fn case(
    random: &mut impl Rng,
    [width, height]: [usize; 2],
    highest: u8,
    task: u8,
) -> (Grid, Query) {
    let doors = [0.2, 0.5, 1.0][random.random_range(0..3)];
    let walls =
        if width.max(height) > 100 { 0.0 } else { [0.0, 0.0, 0.1, 0.4][random.random_range(0..4)] };
    let is_rescue = task == 1 || task == 2 && random.random_bool(0.5);
    let highest = if is_rescue { 1 } else { highest };
    let mut byte = |_| match (random.random_bool(walls), random.random_bool(doors)) {
        (true, _) => Grid::WALL,
        (_, true) => random.random_range(1..=highest),
        _ => Grid::FLOOR,
    };
    let grid = Grid::from_bytes(size(width, height), (0..width * height).map(&mut byte).collect());
    let grid = grid.expect("there is a byte for each cell");
    let [from, to] =
        [(); 2].map(|()| Point::new(random.random_range(0..width), random.random_range(0..height)));
    let query = match random.random_range(0..12) {
        _ if is_rescue => Query::Rescue { prisoners: [from, to] },
        0 => Query::Exit { from },
        1..6 => Query::corner_to_corner(grid.size()),
        _ => Query::Route { from, to },
    };
    (grid, query)
}

/// Batches of every count from 0 to 70: of one size and of mixed sizes, of one task and of several, with and
/// without costs.
pub fn batches(solver: &mut dyn Solver) {
    let random = &mut TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut fields = vec![Distances::new(); 70];
    for count in 0..=70 {
        let highest = [1, 1, 9, 1, Grid::MAX_COST][count % 5].min(solver.highest_cost());
        let sides = |random: &mut TestRng| match random.random_range(0..40) {
            0 => [random.random_range(253..270), random.random_range(1..3)],
            _ => [(); 2].map(|()| random.random_range(1..=18)),
        };
        let shared = (count % 2 == 0).then(|| sides(random));
        let mut cases = Vec::new();
        for _ in 0..count {
            let sides = shared.unwrap_or_else(|| sides(random));
            cases.push(case(random, sides, highest, (count % 3) as u8));
        }
        let mut jobs: Vec<_> =
            cases.iter().map(|(grid, query)| Job { grid, query: *query }).collect();
        let mut costs = vec![Some(u32::MAX); count];
        assert_eq!(solver.solve_many(&jobs, Wanted::Costs(&mut costs)), Ok(()));
        assert_eq!(solver.solve_many(&jobs, Wanted::Fields(&mut fields)), Ok(()));
        for ((Job { grid, query }, &cost), field) in jobs.iter().zip(&costs).zip(&fields) {
            let expected = oracle::field(grid, &[Source::free(query.ends()[0])]);
            let at = |point: Point| expected[point.y][point.x];
            let answer = match *query {
                Query::Route { to, .. } => at(to),
                Query::Rescue { prisoners } => oracle::rescue(grid, prisoners),
                Query::Exit { .. } => grid.size().border().filter_map(at).min(),
            };
            assert_eq!(cost, answer, "{query:?} in a batch of {count}, on {grid:?}");
            let is_right = field.size() == grid.size()
                && grid.size().points().all(|point| field.get(point) == at(point));
            assert!(is_right, "the field of {query:?} in a batch of {count}, on {grid:?}");
        }

        // A bad case is refused after the answers before it.
        let index = count * 2 / 3;
        if let Some(job) = jobs.get_mut(index) {
            job.query = Query::Route { from: Point::new(0, 0), to: Point::new(999, 0) };
            let mut before = vec![Some(u32::MAX); count];
            let refusal = solver.solve_many(&jobs, Wanted::Costs(&mut before));
            assert!(
                matches!(refusal, Err(Refusal { index: at, error: Error::Outside { .. } }) if at == index),
                "{refusal:?}"
            );
            assert_eq!(before[..index], costs[..index]);
        }
    }
}

/// A batch whose answers run through 255, where a byte saturates.
pub fn batches_around_8_bits(solver: &mut dyn Solver) {
    let corridor = |doors: usize| {
        let row = |cell: &str| format!("*{}{cell}\n", cell.repeat(doors + 1));
        let text = format!("{}*..{}\n{}", row("*"), "#".repeat(doors), row("*"));
        text.parse::<Grid>().expect("the rows are as wide as each other")
    };
    let grids: Vec<_> = (240..272).map(corridor).collect();
    for is_rescue in [false, true] {
        let query = |grid: &Grid| match is_rescue {
            true => Query::Rescue { prisoners: [Point::new(1, 1), Point::new(2, 1)] },
            false => {
                Query::Route { from: Point::new(1, 1), to: Point::new(grid.size().width() - 1, 1) }
            }
        };
        let jobs: Vec<_> = grids.iter().map(|grid| Job { grid, query: query(grid) }).collect();
        let mut costs = vec![None; jobs.len()];
        assert_eq!(solver.solve_many(&jobs, Wanted::Costs(&mut costs)), Ok(()));
        assert_eq!(costs, Vec::from_iter((240..272).map(Some)));
    }
}

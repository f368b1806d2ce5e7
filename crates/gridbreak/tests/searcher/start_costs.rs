//! Starts that have costs of their own, on a grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak::{
    Error, Extent, Grid, Ground, Point, Reach, Rules, Searcher, Start, Travel, Variant, WALL,
};
use rand::{RngExt, SeedableRng};

use crate::{Random, expected, one_of, point};

/// The least cost to any of the `goals`, and then the fewest cells.
fn cost_and_cells(grid: &Grid, starts: &[Start], goals: &[Point]) -> Option<(f64, usize)> {
    let open = starts.iter().filter(|start| grid.cost(start.point).is_some());
    let mut heap: BinaryHeap<_> =
        open.map(|start| Reverse((start.cost as u32, 1, start.point))).collect();
    let mut is_closed = vec![false; grid.size().cells()];
    while let Some(Reverse((cost, cells, point))) = heap.pop() {
        if goals.contains(&point) {
            return Some((cost.into(), cells));
        } else if !std::mem::replace(&mut is_closed[grid.size().index(point).unwrap()], true) {
            let step = |next| Some(Reverse((cost + grid.cost(next)?, cells + 1, next)));
            heap.extend(grid.size().neighbours(point).filter_map(step));
        }
    }
    None
}

#[test]
fn with_any_number_of_start_costs_a_route_is_the_cheapest_and_has_the_fewest_steps() {
    let random = &mut Random::seed_from_u64(1);
    let mut routes = 0;
    for round in 0..600 {
        let extent = Extent::new(random.random_range(1..45), random.random_range(1..45)).unwrap();
        let palette =
            [[0.0, 0.0, 1.0, 1.0, WALL], [0.0, 1.0, 2.0, 9.0, WALL], [3.0, 3.0, 3.0, WALL, WALL]]
                [round % 3];
        let costs = (0..extent.cells()).map(|_| one_of(random, &palette)).collect();
        let ground = Ground::new(extent, costs, Rules::default()).unwrap();
        let grid = ground.grid().unwrap();
        let (count, spread) = one_of(random, &[(2, 3), (6, 9), (30, 9), (500, 2000)]);
        let start =
            |_| Start { point: point(random, extent), cost: random.random_range(0..spread).into() };
        let starts: Vec<_> = (0..count).map(start).collect();
        let goals: Vec<_> = (0..1 + round % 4).map(|_| point(random, extent)).collect();
        let best = cost_and_cells(grid, &starts, &goals);
        for name in ["auto", "heap", "dial"] {
            let mut searcher = Searcher::new(Variant::named(name).unwrap());
            let route = searcher.route(&ground, starts.clone(), &goals, None).unwrap();
            assert_eq!(
                route.as_ref().map(|it| (it.cost, it.cells.len())),
                best,
                "{name} in round {round}"
            );
            assert_eq!(
                searcher.cost(&ground, starts.clone(), &goals),
                Ok(best.map(|(cost, _)| cost))
            );
            let Some(route) = route else { continue };
            let steps: u32 = route.cells[1..].iter().map(|&cell| grid.cost(cell).unwrap()).sum();
            assert!(
                starts.contains(&Start {
                    point: route.cells[0],
                    cost: route.cost - f64::from(steps)
                })
            );
            assert!(route.cells.windows(2).all(|step| step[0].steps_to(step[1]) == 1));
            routes += 1;
        }
    }
    assert!(routes > 1000, "{routes}");
}

/// One search for each would take hours.
#[test]
fn every_cell_may_be_a_start_with_a_cost_of_its_own() {
    let random = &mut Random::seed_from_u64(2);
    let extent = Extent::new(400, 400).unwrap();
    let costs: Vec<_> = (0..extent.cells()).map(|_| one_of(random, &[0.0, 1.0, 1.0])).collect();
    let ground = Ground::new(extent, costs.clone(), Rules::default()).unwrap();
    let start = |index| Start { point: extent.point(index), cost: (extent.cells() - index) as f64 };
    let starts: Vec<_> = (0..extent.cells()).map(start).collect();
    let goal = Point::new(0, 0);
    for travel in [Travel::Away, Travel::Toward] {
        let reach = Reach { limit: None, travel };
        let right = expected(extent, &costs, &starts, reach);
        for variant in Variant::with_auto() {
            let mut searcher = Searcher::new(variant);
            assert_eq!(
                searcher.field(&ground, starts.clone(), reach).unwrap().as_slice(),
                right.as_slice()
            );
            if travel == Travel::Away {
                let route = searcher.route(&ground, starts.clone(), &[goal], None).unwrap();
                assert_eq!(route.map(|it| it.cost), right.get(goal), "{variant}");
            }
        }
    }
}

#[test]
fn a_variant_for_grids_blames_what_it_cannot_take() {
    let ground = |costs: [f64; 2]| {
        Ground::new(Extent::new(2, 1).unwrap(), costs.into(), Rules::default()).unwrap()
    };
    for variant in Variant::with_auto().filter(|variant| variant.method().is_none()) {
        let name = variant.name();
        for (costs, cost, error) in [
            ([0.0, 1.0], 0.5, Error::OnlyWholeStartCosts(name, 0.5)),
            ([0.0, 1.0], 1e10, Error::OnlyWholeStartCosts(name, 1e10)),
            ([0.5, 1.0], 2.0, Error::OnlyGrids(name)),
        ] {
            let (ground, starts) = (ground(costs), [Start { point: Point::new(0, 0), cost }]);
            let mut searcher = Searcher::new(variant);
            assert_eq!(
                searcher.field(&ground, starts, Reach::default()).err().as_ref(),
                Some(&error)
            );
            assert_eq!(searcher.route(&ground, starts, &[Point::new(1, 0)], None), Err(error));
        }
    }
}

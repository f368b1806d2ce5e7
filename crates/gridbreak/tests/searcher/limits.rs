//! A limit changes no route that is within it, and ends the search for one that is not.

use gridbreak::{
    Distances, Error, Grid, Ground, Plan, Point, Searcher, Size, Solver, Source, Variant,
};
use rand::{RngExt, SeedableRng};

use crate::{Random, one_of, point};

const PALETTES: [&[u8]; 5] =
    [&[0, 1], &[0, 1, 1, 1, 1, 1], &[1, 2, 3, 9], &[0, 0, 5, 254], &[1, 1, 1, 7, Grid::WALL]];

fn grid(random: &mut Random, side: usize, palette: &[u8]) -> Grid {
    let bytes = (0..side * side).map(|_| one_of(random, palette)).collect();
    Grid::from_bytes(Size::new(side, side).unwrap(), bytes).unwrap()
}

fn variants_for(grid: &Grid) -> impl Iterator<Item = Variant> {
    Variant::with_auto()
        .filter(|variant| grid.require_costs_up_to(variant.solver().highest_cost()).is_ok())
}

#[test]
fn a_route_within_its_limit_is_the_route_without_one() {
    let random = &mut Random::seed_from_u64(1);
    for palette in PALETTES {
        let mut grid = grid(random, 330, palette);
        // A free road leads far for nothing, so that no small window around a start on it holds the search.
        if palette[0] == 0 {
            (0..330).for_each(|x| grid.set_byte(Point::new(x, 0), Grid::FLOOR).unwrap());
        }
        let ground = Ground::from(grid.clone());
        for variant in variants_for(&grid) {
            let mut searcher = Searcher::new(variant);
            for round in 0..5 {
                let start =
                    if round == 0 { Point::new(0, 0) } else { point(random, ground.extent()) };
                let goals =
                    [point(random, ground.extent()), Point::new(329, random.random_range(0..330))];
                let goals = &goals[..1 + round % 2];
                let Some(route) = searcher.route(&ground, [start], goals, None).unwrap() else {
                    continue;
                };
                for limit in
                    [0.0, 9.5, route.cost / 4.0, (route.cost - 0.5).max(0.0), route.cost, 1e30]
                {
                    let found = searcher.route(&ground, [start], goals, Some(limit)).unwrap();
                    assert_eq!(
                        found.as_ref(),
                        Some(&route).filter(|it| it.cost <= limit),
                        "{variant}, {limit}"
                    );
                }
            }
        }
    }
}

#[test]
fn every_variant_stops_at_the_limit() {
    let random = &mut Random::seed_from_u64(2);
    let ends = [Point::new(0, 0), Point::new(599, 599)];
    for palette in &PALETTES[..3] {
        let grid = grid(random, 600, palette);
        for variant in variants_for(&grid) {
            let visits = |limit| {
                let mut solver = variant.solver().metered(None)?;
                let plan = solver.plan_within(&grid, &ends[..1], &ends[1..], limit).unwrap();
                assert_eq!(plan.is_some(), limit == u32::MAX);
                Some(solver.work().visits)
            };
            if let (Some(limited), Some(whole)) = (visits(4), visits(u32::MAX)) {
                assert!(20 * limited < whole, "{variant} on {palette:?}: {limited} of {whole}");
            }
        }
    }
}

/// It fails with the limit that it was given.
#[derive(Default)]
struct Telltale;

impl Solver for Telltale {
    fn field(
        &mut self,
        _: &Grid,
        _: &[Source],
        _: Option<u32>,
        _: &mut Distances,
    ) -> Result<(), Error> {
        Err(Error::Syntax("no limit".into()))
    }

    fn plan_within(
        &mut self,
        _: &Grid,
        _: &[Point],
        _: &[Point],
        limit: u32,
    ) -> Result<Option<Plan>, Error> {
        Err(Error::Limit(limit.into()))
    }
}

#[test]
fn the_solver_gets_what_is_left_of_the_limit_after_the_start() {
    let ground = Ground::from("0101".parse::<Grid>().unwrap());
    let start = gridbreak::Start { point: Point::new(0, 0), cost: 3.0 };
    let mut searcher = Searcher::new(Variant::of::<Telltale>("telltale", ""));
    assert_eq!(
        searcher.route(&ground, [start], &[Point::new(3, 0)], Some(10.5)),
        Err(Error::Limit(7.0))
    );
}

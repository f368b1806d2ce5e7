//! Both methods against an oracle that shares no code with them, under every combination of the rules.

use std::f64::consts::SQRT_2;

use fearless_simd::{Fallback, Level};
use gridbreak_core::{Grid, Point, SimdLevel, Solver};
use gridbreak_surface::{
    Error, Extent, Field, Ground, Heap, Route, Router, Rules, Start, Step, Surface, Sweep, WALL,
};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy, any};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{option, prop_oneof};

#[derive(Clone, Debug)]
struct Sample {
    extent: Extent,
    costs: Vec<f64>,
    starts: Vec<Start>,
    goals: Vec<Point>,
    /// The limit is the cost of this cell, so that some cell has exactly that.
    limit_at: Option<usize>,
}

fn all_rules() -> Vec<Rules> {
    let diagonals = [SQRT_2, 1.0, 0.3, 2.5]
        .into_iter()
        .flat_map(|length| [(Some(length), false), (Some(length), true)]);
    let with_steps = |(diagonal, cuts_corners)| {
        [Step::Enter, Step::Mean].map(|step| Rules { diagonal, cuts_corners, step })
    };
    diagonals.chain([(None, false)]).flat_map(with_steps).collect()
}

fn routers() -> Vec<Router> {
    let levels =
        SimdLevel::available().into_iter().chain([Level::Fallback(Fallback::new()).into()]);
    levels
        .map(|level| Router::new(Sweep::with_simd(level)))
        .chain([Router::new(Heap::default()), Router::default()])
        .collect()
}

fn samples() -> impl Strategy<Value = Sample> {
    let side = || prop_oneof![1..=6_usize, select(&[14, 15, 16, 17, 30, 31, 32, 46, 47][..])];
    let palette = select(vec![
        &[1.0][..],
        &[0.0],
        &[0.0, 0.0, 0.0, 1.0],
        &[1.0, 1.0, 1.0, 1e17],
        &[0.1, 0.7, 1.3, 9.99, 250.0],
        &[1e-300, 1e-17, 1.0],
    ]);
    (side(), side(), palette, select(&[0_u32, 1, 4, 7][..])).prop_flat_map(
        |(width, height, palette, walls)| {
            let cost = (0..16_u32, select(palette))
                .prop_map(move |(roll, cost)| if roll < walls { WALL } else { cost });
            let point = move || (0..width, 0..height).prop_map(|(x, y)| Point::new(x, y));
            let start = (point(), prop_oneof![3 => Just(0.0), 1 => Just(2.5)])
                .prop_map(|(point, cost)| Start { point, cost });
            (
                vec(cost, width * height),
                vec(start, 1..4),
                vec(point(), 1..4),
                option::of(0..width * height),
            )
                .prop_map(move |(costs, starts, goals, limit_at)| Sample {
                    extent: Extent::new(width, height).unwrap(),
                    costs,
                    starts,
                    goals,
                    limit_at,
                })
        },
    )
}

impl Sample {
    fn at(&self, point: Point) -> f64 {
        self.extent.index(point).map_or(WALL, |index| self.costs[index])
    }

    /// What a step costs, or infinity if the rules have none between these cells.
    fn step(&self, rules: Rules, from: Point, to: Point) -> f64 {
        let is_clear = rules.cuts_corners
            || self.at(Point::new(from.x, to.y)).max(self.at(Point::new(to.x, from.y))) < WALL;
        let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y), rules.diagonal) {
            _ if self.at(from).max(self.at(to)) == WALL => return WALL,
            (0, 1, _) | (1, 0, _) => 1.0,
            (1, 1, Some(length)) if is_clear => length,
            _ => return WALL,
        };
        length
            * if rules.step == Step::Mean {
                (self.at(from) + self.at(to)) / 2.0
            } else {
                self.at(to)
            }
    }

    /// Lowers cells from their neighbours, in any order, until none changes.
    fn oracle(&self, rules: Rules) -> Vec<f64> {
        let mut field = vec![WALL; self.costs.len()];
        let mut offers: std::collections::VecDeque<_> = self
            .starts
            .iter()
            .filter(|it| self.at(it.point) < WALL)
            .map(|it| (it.point, it.cost))
            .collect();
        while let Some((from, cost)) = offers.pop_front() {
            if let Some(index) = self.extent.index(from).ok().filter(|&index| cost < field[index]) {
                field[index] = cost;
                let around = (0..9).map(|at| {
                    Point::new((from.x + at % 3).wrapping_sub(1), (from.y + at / 3).wrapping_sub(1))
                });
                offers.extend(around.map(|to| (to, cost + self.step(rules, from, to))));
            }
        }
        field
    }

    /// Walks a `route` that should cost `least`, and end at one of `goals`.
    fn check(&self, rules: Rules, route: Option<Route>, goals: &[Point], least: f64) {
        let Some(Route { cost, mut cells }) = route else { return assert_eq!(least, WALL) };
        let first = self
            .starts
            .iter()
            .filter(|start| start.point == cells[0])
            .map(|start| start.cost)
            .fold(WALL, f64::min);
        assert_eq!(
            cells.windows(2).fold(first, |sum, step| sum + self.step(rules, step[0], step[1])),
            cost
        );
        assert!(
            goals.contains(&cells[cells.len() - 1]) && (cost - least).abs() <= 1e-11 * least,
            "{cost} for {least}"
        );
        cells.sort();
        assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "a cell is visited twice");
    }
}

fn for_all<S: Strategy>(cases: u32, strategy: S, check: impl FnMut(S::Value)) {
    let (config, check) = (
        Config {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        },
        std::cell::RefCell::new(check),
    );
    TestRunner::new(config)
        .run(&strategy, |value| {
            check.borrow_mut()(value);
            Ok(())
        })
        .unwrap();
}

#[test]
fn fields_are_exact_and_routes_are_cheapest() {
    let (mut routers, mut field) = (routers(), Field::new());
    for_all(120, samples(), |sample| {
        for rules in all_rules() {
            let (surface, all) = (
                Surface::new(sample.extent, sample.costs.clone(), rules).unwrap(),
                sample.oracle(rules),
            );
            let limit = sample.limit_at.map(|index| all[index]);
            let within: Vec<_> = all
                .iter()
                .map(|&cost| if cost <= limit.unwrap_or(WALL) { cost } else { WALL })
                .collect();
            let index = |goal| sample.extent.index(goal).unwrap();
            let nearest = sample.goals.iter().map(|&goal| all[index(goal)]).fold(WALL, f64::min);
            for router in &mut routers {
                router.field(&surface, &sample.starts, limit, &mut field).unwrap();
                assert_eq!(field.as_slice(), within, "{rules}");
                let goal = sample.goals[0];
                sample.check(
                    rules,
                    router.route_in(&surface, &field, goal).unwrap(),
                    &[goal],
                    within[index(goal)],
                );
                sample.check(
                    rules,
                    router.route(&surface, &sample.starts, &sample.goals).unwrap(),
                    &sample.goals,
                    nearest,
                );
            }
        }
    });
}

fn even(side: usize, cost: f64, rules: Rules) -> Surface {
    Surface::new(Extent::new(side, side).unwrap(), vec![cost; side * side], rules).unwrap()
}

#[test]
fn a_route_does_not_wander_over_free_cells() {
    for mut router in routers() {
        for (rules, cells) in [(Rules::default(), 61), (Rules::OCTILE, 41)] {
            let route = router.route(
                &even(50, 0.0, rules),
                &[Point::new(3, 25).into()],
                &[Point::new(43, 5)],
            );
            assert_eq!(route.unwrap().unwrap().cells.len(), cells);
        }
    }
}

#[test]
fn a_reused_router_sees_edits_and_allocates_only_its_route() {
    let (starts, goals) = ([Point::new(100, 100).into()], [Point::new(104, 100)]);
    for mut router in routers() {
        let (mut surface, mut field) = (even(300, 2.0, Rules::OCTILE), Field::new());
        for (edit, cost) in [(2.0, 8.0), (0.5, 6.5), (f64::NAN, 4.0 + 4.0 * SQRT_2)] {
            surface.set(Point::new(102, 100), edit).unwrap();
            let mut search = || {
                router.field(&surface, &starts, Some(40.0), &mut field).unwrap();
                let route = router.route(&surface, &starts, &goals).unwrap().unwrap();
                assert!((route.cost - cost).abs() < 1e-12);
                assert_eq!([80, 79].map(|x| field.get(Point::new(x, 100))), [Some(40.0), None]);
            };
            search();
            assert_eq!(allocation_counter::measure(search).count_total, 1);
        }
    }
}

#[test]
fn a_grid_and_a_surface_give_the_same_costs() {
    let costs =
        vec(prop_oneof![Just(-1.0), Just(f64::NAN), (0..=254_u8).prop_map(f64::from)], 20 * 18);
    for_all(50, (costs, any::<bool>()), |(costs, is_edited)| {
        let (extent, from, to) =
            (Extent::new(20, 18).unwrap(), Point::new(9, 9), Point::new(11, 8));
        let mut ground = Ground::new(extent, costs, Rules::default()).unwrap();
        [from, to].into_iter().filter(|_| is_edited).for_each(|end| ground.set(end, 3.0).unwrap());
        let Ground::Grid(grid) = ground.clone() else { panic!("whole costs make a grid") };
        // Nothing pays for the start, so this edit changes the kind and no answer.
        ground.set(from, if grid.cost(from).is_some() { 0.5 } else { return }).unwrap();
        let Ground::Surface(surface) = ground else { panic!("a fraction makes a surface") };
        let route = Router::default().route(&surface, &[from.into()], &[to]).unwrap();
        assert_eq!(
            route.map(|it| it.cost),
            gridbreak_heap::Heap::new().route(&grid, from, to).unwrap().map(f64::from)
        );
    });
    let ground =
        |cost| Ground::new(Extent::new(1, 1).unwrap(), vec![cost], Rules::default()).unwrap();
    assert!(
        [255.0, 0.5, 1e16, 254.000_000_1]
            .map(ground)
            .iter()
            .all(|it| matches!(it, Ground::Surface(_)))
    );
    assert_eq!(ground(-0.0), Ground::Grid(".".parse::<Grid>().unwrap()));
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let (extent, outside) = (Extent::new(2, 2).unwrap(), Point::new(2, 0));
    assert_eq!(Extent::new(1 << 14, (1 << 14) + 1), Err(Error::TooLarge));
    assert_eq!(Surface::new(extent, vec![1e308; 4], Rules::default()), Err(Error::TooDear(1e308)));
    assert_eq!(
        even(2, 1.0, Rules::OCTILE).set(Point::new(0, 0), 1e308),
        Err(Error::TooDear(1e308))
    );
    assert_eq!(
        Surface::new(extent, vec![1.0; 4], Rules { diagonal: Some(0.0), ..Rules::OCTILE }),
        Err(Error::Diagonal(0.0))
    );
    let (mut router, mut field, surface) =
        (Router::default(), Field::new(), even(2, 1.0, Rules::OCTILE));
    assert_eq!(
        router.route(&surface, &[outside.into()], &[]),
        Err(Error::Outside(outside, extent))
    );
    router.field(&surface, &[Point::new(0, 0).into()], None, &mut field).unwrap();
    assert_eq!(
        router.route_in(&even(2, 5.0, Rules::OCTILE), &field, Point::new(1, 1)),
        Err(Error::ForeignField)
    );
}

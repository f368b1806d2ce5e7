//! Both methods, tiles, trees and landmarks against an oracle, under every combination of the rules.

mod sample;

use std::f64::consts::SQRT_2;

use fearless_simd::{Fallback, Level};
use gridbreak_core::{Grid, Point, SimdLevel, Solver};
use gridbreak_surface::{
    Error, Extent, Field, Ground, Method, Reach, Router, Rules, Slope, Start, Step, Surface,
    Tiling, Travel, Tree, WALL,
};
use proptest::prelude::RngExt;

use sample::{Sample, combinations, is_close, one_of, seeded};

fn router(method: Method) -> Router {
    Router::new(method, SimdLevel::default())
}

fn routers() -> Vec<Router> {
    let levels =
        SimdLevel::available().into_iter().chain([Level::Fallback(Fallback::new()).into()]);
    levels
        .map(|level| Router::new(Method::Sweep, level))
        .chain([router(Method::Heap), router(Method::Auto)])
        .collect()
}

/// Calls `check` so many `times` for each combination, with a sample, a reach and the heap's field for them.
/// The limit is the cost of some cell, so that a cell has exactly that.
fn for_all(times: usize, mut check: impl FnMut(&Sample, &Ground, Reach, &Field)) {
    let random = &mut seeded();
    let mut heap = router(Method::Heap);
    for how in combinations().repeat(times) {
        let sample = Sample::draw(random, how);
        let ground = Ground::from(sample.surface());
        let mut field = |reach| {
            heap.field_of(
                ground.surface().unwrap(),
                ground.origin(sample.starts.clone(), reach).unwrap(),
            )
            .unwrap()
        };
        let travel = one_of(random, &[Travel::Away, Travel::Toward]);
        let limit = field(Reach { limit: None, travel })
            .get(sample.point(random))
            .filter(|_| random.random_bool(0.4));
        check(&sample, &ground, Reach { limit, travel }, &field(Reach { limit, travel }));
    }
}

#[test]
fn fields_are_exact_and_routes_are_cheapest() {
    let mut routers = routers();
    let mut field = Field::new();
    for_all(10, |sample, ground, reach, of_heap| {
        let surface = ground.surface().unwrap();
        let starts = || sample.starts.iter().copied();
        let limit = reach.limit.unwrap_or(WALL);
        for (&found, expected) in of_heap.as_slice().iter().zip(sample.oracle(reach.travel)) {
            let within = if expected <= limit { expected } else { WALL };
            let is_near = is_close(found, within) || is_close(expected, limit);
            assert!(
                found == within || !sample.is_exact() && is_near,
                "{found} for {expected}: {:?}",
                sample.how
            );
        }
        let goal = sample.goals[0];
        let route = ground.route_in(of_heap.as_slice(), of_heap.origin(), goal).unwrap();
        sample.check(reach.travel, route, &[goal], of_heap.get(goal).unwrap_or(WALL));

        routers[0].field(surface, starts(), Reach::default(), &mut field).unwrap();
        let nearest = sample.goals.iter().filter_map(|&goal| field.get(goal)).fold(WALL, f64::min);
        for router in &mut routers {
            router.field(surface, starts(), reach, &mut field).unwrap();
            assert_eq!(field.as_slice(), of_heap.as_slice(), "{:?}", sample.how);
            for (limit, least) in
                [(None, nearest), (Some(nearest), nearest), (Some(nearest.next_down()), WALL)]
            {
                if limit.is_none_or(|limit| limit >= 0.0) {
                    let route = router.route(surface, starts(), &sample.goals, limit).unwrap();
                    sample.check(Travel::Away, route, &sample.goals, least);
                }
            }
        }
    });
}

#[test]
fn every_way_through_a_tree_ends_at_the_nearest_start() {
    let mut ways = 0;
    for_all(3, |sample, ground, reach, field| {
        let tree = Tree::new(ground, field.clone(), sample.starts.clone(), SimdLevel::default(), 1)
            .unwrap();
        for (index, &nearest) in tree.nearest.iter().enumerate() {
            let cell = sample.extent.point(index);
            let route = tree.route(cell).unwrap();
            assert_eq!(nearest >= 0, route.is_some(), "{:?}", sample.how);
            if let Some(route) = &route {
                let root = if reach.travel == Travel::Away {
                    route.cells[0]
                } else {
                    route.cells[route.cells.len() - 1]
                };
                assert_eq!(
                    sample.starts[nearest as usize],
                    Start { point: root, cost: field.get(root).unwrap() }
                );
                assert!(sample.beside(cell, tree.steps[index].map(isize::from)).is_some());
                ways += 1;
            } else {
                assert_eq!(tree.steps[index], [0, 0]);
            }
            // Every cell's first step is on its own way, so a share of the ways holds most steps.
            if index % 5 == 0 {
                sample.check(reach.travel, route, &[cell], field.get(cell).unwrap_or(WALL));
            }
        }
    });
    assert!(ways > 50_000, "{ways}");
}

#[test]
fn tiles_change_no_bit_with_any_number_of_threads() {
    let mut sweep = router(Method::Sweep);
    let mut round = 0;
    for_all(5, |sample, ground, _, of_heap| {
        round += 1;
        let threads = 1 + round % 9;
        sweep.tile(Some(Tiling {
            threads,
            side: [1, 2, 5, 16, 17, 31, 7][round % 7],
            turn: [1, 2, 3, 192][round % 4],
            head_start: round as u64 % 3 * 5,
        }));
        let field = sweep.field_of(ground.surface().unwrap(), of_heap.origin().clone()).unwrap();
        assert_eq!(field.as_slice(), of_heap.as_slice(), "{:?}", sample.how);
        let tree = |field, threads| {
            Tree::new(ground, field, sample.starts.clone(), SimdLevel::default(), threads).unwrap()
        };
        let [one, many] = [tree(of_heap.clone(), 1), tree(field, threads)];
        assert!(one.nearest == many.nearest && one.steps == many.steps);
    });
}

#[test]
fn landmarks_change_no_cost_even_after_edits() {
    let random = &mut seeded();
    let mut routers = [Method::Sweep, Method::Auto].map(router);
    let mut steered = 0;
    let mut mazes = 0;
    for how in combinations().repeat(6) {
        let mut sample = Sample::draw(random, how);
        // Pillars leave no room of 2x2, so `Auto` takes the heap.
        if random.random_bool(0.4) {
            let is_pillar = |at: Point| at.x % 2 == 1 && at.y % 2 == 1;
            for (index, cost) in sample.costs.iter_mut().enumerate() {
                *cost = if is_pillar(sample.extent.point(index)) { WALL } else { *cost };
            }
        }
        let mut surface = sample.surface();
        routers[0].prepare(&surface).unwrap();
        mazes +=
            usize::from(surface.has_landmarks() && Method::Auto.chosen(&surface) == Method::Heap);
        for _ in 0..4 {
            let field = sample.oracle(Travel::Away);
            for count in [1, 1, 1, 1, 3] {
                let goals: Vec<_> = (0..count).map(|_| sample.point(random)).collect();
                let least =
                    goals.iter().map(|&goal| field[sample.index(goal)]).fold(WALL, f64::min);
                let limit = one_of(random, &[None, Some(least)]).filter(|_| sample.is_exact());
                for router in &mut routers {
                    let route =
                        router.route(&surface, sample.starts.clone(), &goals, limit).unwrap();
                    steered += usize::from(surface.is_prepared() && route.is_some());
                    sample.check(Travel::Away, route, &goals, least);
                }
            }
            let cell = sample.point(random);
            let cost = if random.random_bool(0.7) { WALL } else { one_of(random, sample.palette) };
            let index = sample.index(cell);
            sample.costs[index] = cost;
            surface.set(cell, cost).unwrap();
        }
    }
    assert!(steered > 6_000 && mazes > 300, "{steered} and {mazes}");
}

fn even(side: usize, cost: f64, rules: Rules) -> Surface {
    Surface::new(Extent::new(side, side).unwrap(), vec![cost; side * side], rules).unwrap()
}

#[test]
fn landmarks_show_at_once_that_a_goal_is_cut_off() {
    let mut surface = even(300, 1.0, Rules::OCTILE);
    (0..300).for_each(|y| surface.set(Point::new(250, y), WALL).unwrap());
    let mut sweep = router(Method::Sweep);
    let mut share = |surface: &Surface| {
        assert_eq!(
            sweep.route(surface, [Point::new(20, 20)], &[Point::new(280, 200)], None),
            Ok(None)
        );
        sweep.share_searched()
    };
    assert!(share(&surface) > 0.8);
    Router::default().prepare(&surface).unwrap();
    assert!(share(&surface) < 0.01);
    surface.set(Point::new(9, 9), 2.0).unwrap();
    assert!(surface.is_prepared());
    surface.set(Point::new(9, 9), 1.5).unwrap();
    assert!(!surface.is_prepared());
}

/// Maps are larger than the samples, so that landmarks steer many windows, and routes tie as on a real map.
#[test]
fn a_prepared_map_gives_the_heaps_costs_as_walls_go_up() {
    let random = &mut seeded();
    let extent = Extent::new(140, 110).unwrap();
    let [mut sweep, mut heap] = [Method::Auto, Method::Heap].map(router);
    let mut cut_off = 0;
    for turn in 0..48 {
        let rules = Rules {
            step: one_of(random, &[Step::Enter, Step::Mean]),
            ..[Rules::default(), Rules::OCTILE][turn % 2]
        };
        let cost = one_of(random, &[0.0, 1.0, 0.1, 1e-310, 1e250]);
        let walls = one_of(random, &[0.05, 0.25, 0.38]);
        let is_pillar = |at: Point| turn % 3 == 0 && at.x % 2 == 1 && at.y % 2 == 1;
        let costs = (0..extent.cells()).map(|index| {
            if is_pillar(extent.point(index)) || random.random_bool(walls) { WALL } else { cost }
        });
        let mut map = Surface::new(extent, costs.collect(), rules).unwrap();
        sweep.prepare(&map).unwrap();
        assert_eq!(
            map.has_landmarks(),
            rules.diagonal.is_some() || Method::Auto.chosen(&map) == Method::Heap
        );
        for column in 0..40 {
            let [point, goal] =
                [(); 2].map(|()| extent.point(random.random_range(0..extent.cells())));
            let start = Start { point, cost: one_of(random, &[0.0, 3.0 * cost]) };
            let limit = one_of(random, &[None, Some(90.0 * cost)]);
            let [found, expected] =
                [&mut sweep, &mut heap].map(|it| it.route(&map, [start], &[goal], limit).unwrap());
            cut_off += usize::from(
                expected.is_none()
                    && limit.is_none()
                    && map.cost(point).and(map.cost(goal)).is_some(),
            );
            let [found_cost, least] =
                [&found, &expected].map(|route| route.as_ref().map_or(WALL, |it| it.cost));
            assert!(is_close(found_cost, least), "{found_cost} for {least}, in turn {turn}");
            if let Some(route) = found {
                assert_eq!([route.cells[0], route.cells[route.cells.len() - 1]], [point, goal]);
                assert!(route.cells.iter().all(|&cell| map.cost(cell).is_some()));
            }
            // A wall grows across the map, and cuts it in two after 28 routes.
            for x in (5 * column..5 * column + 5).filter(|&x| x < extent.width()) {
                map.set(Point::new(x, 50), WALL).unwrap();
            }
        }
        assert!(map.is_prepared());
    }
    assert!(cut_off > 50, "{cut_off}");
}

#[test]
fn a_map_of_floor_is_forgotten_when_its_costs_differ() {
    let mut map = even(40, 1.0, Rules::default());
    let mut sweep = router(Method::Auto);
    sweep.prepare(&map).unwrap();
    assert!(map.is_prepared() && !map.has_landmarks());
    map.set(Point::new(1, 0), 2.5).unwrap();
    let route = sweep.route(&map, [Point::new(0, 0)], &[Point::new(2, 0)], None).unwrap();
    assert_eq!((map.is_prepared(), route.unwrap().cost), (false, 3.5));
}

#[test]
fn a_ground_that_has_a_surface_already_takes_over_what_was_prepared() {
    let ground = Ground::from(even(40, 1.0, Rules::default()));
    let spare = Surface::of_grid(ground.grid().unwrap(), Rules::default()).unwrap();
    router(Method::Auto).prepare(&spare).unwrap();
    assert!(!ground.is_prepared());
    ground.adopt(spare);
    assert!(ground.is_prepared());
}

#[test]
fn one_room_does_not_make_a_maze_open_ground() {
    let is_open =
        |index: usize| (index / 101).is_multiple_of(2) || index % 101 == 100 * (index / 202 % 2);
    let costs = (0..101 * 101).map(|index| if is_open(index) { 0.5 } else { WALL }).collect();
    let mut maze = Surface::new(Extent::new(101, 101).unwrap(), costs, Rules::default()).unwrap();
    [0, 1].into_iter().for_each(|x| maze.set(Point::new(x, 1), 0.5).unwrap());
    assert_eq!(Method::Auto.chosen(&maze), Method::Heap);
    assert_eq!(Method::Auto.chosen(&even(101, 0.5, Rules::default())), Method::Sweep);
}

#[test]
fn the_methods_are_a_closed_list_and_each_chooses_one_that_runs() {
    for method in [Method::Auto, Method::Heap, Method::Sweep] {
        let runs = match method {
            Method::Heap => Method::Heap,
            Method::Auto | Method::Sweep => Method::Sweep,
        };
        assert_eq!(method.chosen(&even(9, 0.5, Rules::OCTILE)), runs);
    }
}

#[test]
fn a_cliff_is_costly_but_finite() {
    for cost in [0.0, 1.0] {
        let flat = even(2, cost, Rules::OCTILE).with_spacing(&[1.0], &[1.0]).unwrap();
        let cliff = flat.with_heights(vec![0.0, 1e308, -1e308, 9e3], Slope::Tobler).unwrap();
        for mut router in routers() {
            let mut field = Field::new();
            router.field(&cliff, [Point::new(0, 0)], Reach::default(), &mut field).unwrap();
            assert!(
                field.as_slice()[1..]
                    .iter()
                    .all(|&found| found.is_finite() && found >= cost * 1e200),
                "{field:?}"
            );
        }
    }
}

#[test]
fn a_route_does_not_wander_over_free_cells() {
    for mut router in routers() {
        for (rules, cells) in [(Rules::default(), 61), (Rules::OCTILE, 41)] {
            let route = router.route(
                &even(50, 0.0, rules),
                [Point::new(3, 25)],
                &[Point::new(43, 5)],
                None,
            );
            assert_eq!(route.unwrap().unwrap().cells.len(), cells);
        }
    }
}

#[test]
fn a_reused_router_sees_edits_and_allocates_only_its_route() {
    let (starts, goals) = ([Point::new(100, 100)], [Point::new(104, 100)]);
    for mut router in routers() {
        let (mut surface, mut field) = (even(300, 2.0, Rules::OCTILE), Field::new());
        for (edit, cost) in [(2.0, 8.0), (0.5, 6.5), (f64::NAN, 4.0 + 4.0 * SQRT_2)] {
            surface.set(Point::new(102, 100), edit).unwrap();
            let mut search = || {
                router
                    .field(
                        &surface,
                        starts,
                        Reach { limit: Some(40.0), ..Reach::default() },
                        &mut field,
                    )
                    .unwrap();
                let route = router.route(&surface, starts, &goals, None).unwrap().unwrap();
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
    let random = &mut seeded();
    let extent = Extent::new(20, 18).unwrap();
    let (from, to) = (Point::new(2, 15), Point::new(17, 3));
    let mut routes = 0;
    for _ in 0..50 {
        let mut number = |_| {
            if random.random_bool(0.2) {
                one_of(random, &[-1.0, f64::NAN])
            } else {
                random.random_range(0..=254_u8).into()
            }
        };
        let mut ground =
            Ground::new(extent, (0..extent.cells()).map(&mut number).collect(), Rules::default())
                .unwrap();
        ground.edit([(from, 3.0), (to, 3.0)]).unwrap();
        let grid = ground.grid().expect("whole costs make a grid").clone();
        // Nothing pays for the start, so this edit changes the kind and no answer.
        ground.set(from, 0.5).unwrap();
        assert_eq!(ground.grid(), None);
        let route =
            Router::default().route(ground.surface().unwrap(), [from], &[to], None).unwrap();
        routes += usize::from(route.is_some());
        assert_eq!(
            route.map(|it| it.cost),
            gridbreak_heap::Heap::new().route(&grid, from, to).unwrap().map(f64::from)
        );
        ground.set(from, 3.0).unwrap();
        assert_eq!(ground.grid(), Some(&grid));
    }
    assert!(routes >= 45, "{routes}");
    let ground =
        |cost| Ground::new(Extent::new(1, 1).unwrap(), vec![cost], Rules::default()).unwrap();
    assert!([255.0, 0.5, 1e16, 254.000_000_1].map(ground).iter().all(|it| it.grid().is_none()));
    assert_eq!(ground(-0.0), Ground::from(".".parse::<Grid>().unwrap()));
}

#[test]
fn what_cannot_be_searched_is_refused() {
    let (extent, outside) = (Extent::new(2, 2).unwrap(), Point::new(2, 0));
    let square = || even(2, 1.0, Rules::OCTILE);
    assert_eq!(Extent::new(1 << 14, (1 << 14) + 1), Err(Error::TooLarge));
    assert_eq!(
        Surface::new(extent, vec![1e308; 4], Rules::default()),
        Err(Error::TooCostly(1e308))
    );
    assert_eq!(square().set(Point::new(0, 0), 1e308), Err(Error::TooCostly(1e308)));
    for length in [0.0, -1.0, 5e-324, WALL, f64::NAN] {
        let rules = Rules { diagonal: Some(length), ..Rules::OCTILE };
        assert!(matches!(
            Surface::new(extent, vec![1.0; 4], rules),
            Err(Error::Length("a diagonal", _))
        ));
        assert!(matches!(
            square().with_spacing(&[1.0, length], &[1.0]),
            Err(Error::Length("a step down", _))
        ));
    }
    assert_eq!(
        square().with_spacing(&[1.0], &[1.0; 3]),
        Err(Error::SpacingCount { found: 3, rows: 2 })
    );
    let spaced = || square().with_spacing(&[1.0], &[1.0]).unwrap();
    assert!(matches!(
        spaced().with_heights(vec![0.0; 3], Slope::Tobler),
        Err(Error::Count { what: "heights", .. })
    ));
    for conflict in [
        square().with_heights(vec![0.0; 4], Slope::Tobler),
        spaced().with_moves(vec![1.0; 36]),
        even(2, 1.0, Rules { diagonal: Some(1.5), ..Rules::OCTILE }).with_spacing(&[1.0], &[1.0]),
    ] {
        assert!(matches!(conflict, Err(Error::Conflict(_))));
    }
    let mut router = Router::default();
    assert_eq!(router.route(&square(), [outside], &[], None), Err(Error::Outside(outside, extent)));
    let start = Start { point: Point::new(0, 0), cost: -1.0 };
    assert_eq!(router.route(&square(), [start], &[], None), Err(Error::StartCost(-1.0)));
}

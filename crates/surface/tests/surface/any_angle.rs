//! Any angle: the same bits from every method, known answers, and routes that a unit can walk.

use gridbreak_core::{Point, SimdLevel};
use gridbreak_surface::{
    Error, Extent, Field, Ground, Method, Partitioning, Reach, Route, Router, Rules, Slope, Step,
    Surface, Travel, Tree, WALL, from_field,
};
use proptest::prelude::RngExt;

use crate::sample::{Extra, Sample, combinations, one_of, seeded};
use crate::{router, routers};

const MEAN: Rules = Rules { step: Step::Mean, ..Rules::ANY_ANGLE };

/// Calls `check` so many `times` for each combination that any angle serves, with a sample and a direction of travel.
fn for_all(times: usize, mut check: impl FnMut(&Sample, Travel)) {
    let random = &mut seeded();
    for mut how in combinations().repeat(times) {
        let is_level = matches!(how.extra, Extra::Diagonal(_) | Extra::Spacing { slope: None, .. });
        if is_level && how.rules.diagonal == Rules::OCTILE.diagonal {
            how.rules.any_angle = true;
            let mut sample = Sample::draw(random, how);
            if random.random_bool(0.5) {
                sample.make_cells_parallelograms(one_of(random, &[0.0, 0.4, -1.7]));
            }
            check(&sample, one_of(random, &[Travel::Away, Travel::Toward]));
        }
    }
}

fn field(router: &mut Router, surface: &Surface, sample: &Sample, reach: Reach) -> Field {
    let mut field = Field::new();
    router.field(surface, sample.starts.clone(), reach, &mut field).unwrap();
    field
}

#[test]
fn every_method_gives_the_same_bits_and_a_limit_only_cuts_them_off() {
    let (mut routers, mut shared) = (routers(), router(Method::Sweep));
    let random = &mut seeded();
    let mut round = 0;
    for_all(12, |sample, travel| {
        round += 1;
        let surface = sample.surface();
        let whole = field(&mut routers[0], &surface, sample, Reach { limit: None, travel });
        let limit = whole.get(sample.point(random)).filter(|_| round % 2 == 0);
        let within = |&cost: &f64| if cost <= limit.unwrap_or(WALL) { cost } else { WALL };
        let expected: Vec<_> = whole.as_slice().iter().map(within).collect();
        shared.set_partitioning(Some(Partitioning {
            threads: 1 + round % 9,
            side: [1, 2, 5, 15, 16, 30, 7][round % 7],
            time_slice: [1, 2, 3, 192][round % 4],
            lookahead: [0, 3, 1, 20, 1000][round % 5],
            head_start: round as u64 % 3 * 5,
        }));
        for router in routers.iter_mut().chain([&mut shared]) {
            let found = field(router, &surface, sample, Reach { limit, travel });
            assert_eq!(found.as_slice(), expected, "{:?}", sample.how);
        }
    });
}

#[test]
fn a_field_is_never_above_that_of_eight_neighbours_and_reaches_the_same_cells() {
    let mut lower = 0;
    for_all(12, |sample, travel| {
        let mut eight = sample.clone();
        eight.how.rules.any_angle = false;
        let [any, eight] = [sample, &eight].map(|it| {
            field(&mut router(Method::Sweep), &it.surface(), it, Reach { limit: None, travel })
        });
        let cheapest_start = sample.starts.iter().map(|start| start.cost).fold(WALL, f64::min);
        for (&any, &eight) in any.as_slice().iter().zip(eight.as_slice()) {
            assert!((cheapest_start..=eight).contains(&any) && (any == WALL) == (eight == WALL));
            lower += usize::from(any < eight);
        }
    });
    assert!(lower > 10_000, "{lower}");
}

/// Its cells are steps, it visits none twice, and its stretches pass through no wall and keep to its cells.
fn assert_walkable(sample: &Sample, route: &Route) {
    for step in route.cells.windows(2) {
        let mut steps = sample.steps(step[0], Travel::Away);
        assert!(steps.any(|(to, price)| to == step[1] && price != WALL), "{:?}", sample.how);
    }
    let mut cells = route.cells.clone();
    cells.sort();
    assert!(cells.windows(2).all(|pair| pair[0] != pair[1]), "a cell is visited twice");

    let corners = route.corners().unwrap();
    assert_eq!([corners[0], corners[corners.len() - 1]], [0, cells.len() - 1]);
    for stretch in corners.windows(2).filter(|it| it[1] - it[0] > 1) {
        let cells = &route.cells[stretch[0]..=stretch[1]];
        let (from, to) = (cells[0], cells[cells.len() - 1]);
        let along = |share: f64| {
            [(from.x, to.x), (from.y, to.y)].map(|(a, b)| a as f64 + share * (b as f64 - a as f64))
        };
        for (place, cell) in cells.iter().enumerate() {
            let [x, y] = along(place as f64 / (cells.len() - 1) as f64);
            assert!((x - cell.x as f64).hypot(y - cell.y as f64) < 0.500_001);
        }
        // An odd count of steps never lands on the corner of a cell.
        for [x, y] in (0..=997).map(|step| along(f64::from(step) / 997.0)) {
            let cell = Point::new(x.round() as usize, y.round() as usize);
            assert_ne!(sample.costs[sample.index(cell)], WALL, "{:?}", sample.how);
        }
    }
}

#[test]
fn a_route_has_the_cost_of_the_field_and_can_be_walked() {
    let mut routers = routers();
    let mut routes = 0;
    for_all(8, |sample, _| {
        let surface = sample.surface();
        let whole = field(&mut routers[0], &surface, sample, Reach::default());
        let least = whole.nearest(&sample.goals).map(|(_, cost)| cost);
        for router in &mut routers {
            let mut route =
                |limit| router.route(&surface, sample.starts.clone(), &sample.goals, limit);
            let found = route(None).unwrap();
            assert_eq!(found.as_ref().map(|route| route.cost), least, "{:?}", sample.how);
            let Some(found) = found else { continue };
            assert_walkable(sample, &found);
            assert!(sample.starts.iter().any(|start| start.point == found.cells[0]));
            assert!(sample.goals.contains(&found.cells[found.cells.len() - 1]));
            assert_eq!(route(Some(found.cost)).unwrap().map(|route| route.cost), least);
            assert!(found.cost == 0.0 || route(Some(found.cost.next_down())).unwrap().is_none());
            routes += 1;
        }
    });
    assert!(routes > 500, "{routes}");
}

#[test]
fn every_route_of_a_tree_ends_at_its_nearest_start() {
    for_all(6, |sample, travel| {
        let ground = Ground::from(sample.surface());
        let reach = Reach { limit: None, travel };
        let whole = field(&mut Router::default(), ground.surface().unwrap(), sample, reach);
        let reach = Reach { limit: whole.get(sample.goals[0]), travel };
        let params = ground.params(sample.starts.clone(), reach).unwrap();
        let mut field = Field::new();
        Router::default().field_for(ground.surface().unwrap(), params, &mut field).unwrap();
        let tree =
            Tree::new(&ground, field, sample.starts.clone(), SimdLevel::default(), 1).unwrap();
        for (index, &nearest) in tree.nearest.iter().enumerate() {
            let cell = sample.extent.point(index);
            assert_eq!(nearest >= 0, tree.field.get(cell).is_some(), "{:?}", sample.how);
            if index % 7 == 0 && nearest >= 0 {
                let route = tree.route(cell).unwrap().unwrap();
                assert_walkable(sample, &route);
                let mut ends = [route.cells[0], route.cells[route.cells.len() - 1]];
                if travel == Travel::Toward {
                    ends.reverse();
                }
                assert_eq!(ends, [sample.starts[nearest as usize].point, cell]);
                assert_eq!(Some(route.cost), tree.field.get(cell));
            }
        }
    });
}

fn square(side: usize, rules: Rules, cost: impl Fn(f64, f64) -> f64) -> Surface {
    let costs = (0..side * side).map(|cell| cost((cell % side) as f64, (cell / side) as f64));
    Surface::new(Extent::new(side, side).unwrap(), costs.collect(), rules).unwrap()
}

/// The worst relative error among the open cells over `far` cells from the `start`.
fn worst_error(surface: &Surface, start: Point, far: f64, truth: impl Fn(f64, f64) -> f64) -> f64 {
    let mut field = Field::new();
    Router::default().field(surface, [start], Reach::default(), &mut field).unwrap();
    let error = |cell: Point| {
        let (x, y) = (cell.x as f64, cell.y as f64);
        let is_far = (x - start.x as f64).hypot(y - start.y as f64) > far;
        field.get(cell).filter(|_| is_far).map(|cost| (cost / truth(x, y) - 1.0).abs())
    };
    let cells = (0..surface.extent().cells()).map(|cell| surface.extent().point(cell));
    cells.filter_map(error).reduce(f64::max).unwrap()
}

#[test]
fn distances_on_even_ground_are_true() {
    let start = Point::new(0, 0);
    for rules in [Rules::ANY_ANGLE, MEAN] {
        let even = square(400, rules, |_, _| 1.0);
        let error = worst_error(&even, start, 100.0, f64::hypot);
        assert!(error < 0.007, "{error}");
        for (down, across) in [(2.0, 3.0), (2.0, 1.0), (1.0, 1.05), (3.0, 1.0)] {
            let oblong = even.clone().with_spacing(&[down; 400], &[across]).unwrap();
            let error = worst_error(&oblong, start, 300.0, |x, y| (x * across).hypot(y * down));
            assert!(error < 0.01, "{error} for {down} by {across}");
        }
    }
}

#[test]
fn distances_are_true_on_sheared_cells() {
    for (shear, most) in [(0.5, 0.01), (1.4, 0.03), (-2.3, 0.09)] {
        let length = |x: f64, y: f64| (x + shear * y).hypot(y);
        let planes = [(0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];
        let planes = planes.map(|(x, y)| vec![length(x, y) as f32; 400 * 400]);
        let surface = square(400, MEAN, |_, _| 1.0).with_lengths(planes.concat()).unwrap();
        let error =
            worst_error(&surface, Point::new(200, 200), 180.0, |x, y| length(x - 200.0, y - 200.0));
        assert!(error < most, "{error} for {shear}");
    }
}

#[test]
fn distances_are_true_around_the_end_of_a_wall() {
    for cuts_corners in [false, true] {
        let wall = |x, y| if x == 200.0 && y <= 300.0 { WALL } else { 1.0 };
        let surface = square(500, Rules { cuts_corners, ..MEAN }, wall);
        let to_the_end = 149.5_f64.hypot(200.5);
        let truth = |x: f64, y: f64| match (x - 50.0, y - 100.0) {
            (across, down) if x < 200.0 || down * 149.5 >= across * 200.5 => across.hypot(down),
            _ if y > 300.5 => to_the_end + (x - 199.5).hypot(y - 300.5),
            _ => to_the_end + 1.0 + (x - 200.5).hypot(y - 300.5),
        };
        let error = worst_error(&surface, Point::new(50, 100), 100.0, truth);
        assert!(error < 0.01, "{error}");
        let ends = [Point::new(50, 100), Point::new(400, 50)];
        let route =
            Router::default().route(&surface, [ends[0]], &[ends[1]], None).unwrap().unwrap();
        let waypoints = route.waypoints();
        let length = |it: &[Point]| {
            (it[0].x.abs_diff(it[1].x) as f64).hypot(it[0].y.abs_diff(it[1].y) as f64)
        };
        let length: f64 = waypoints.windows(2).map(length).sum();
        assert!(waypoints.len() <= 5 && length < 1.005 * truth(400.0, 50.0), "{waypoints:?}");
    }
}

#[test]
fn times_are_true_where_speed_rises_linearly_with_depth() {
    // Rays are then arcs of circles, and those to the cells that count stay inside.
    let (gradient, speed) = (0.004, |y: f64| 1.0 + 0.004 * y);
    let truth = |x: f64, y: f64| {
        let distance = (x - 250.0).hypot(y);
        (1.0 + (gradient * distance).powi(2) / (2.0 * speed(0.0) * speed(y))).acosh() / gradient
    };
    for rules in [Rules::ANY_ANGLE, MEAN] {
        let surface = square(500, rules, |_, y| 1.0 / speed(y));
        let error = worst_error(&surface, Point::new(250, 0), 100.0, truth);
        assert!(error < 0.01, "{error}");
    }
}

#[test]
fn a_route_across_even_ground_is_one_straight_line() {
    let random = &mut seeded();
    let even = square(300, MEAN, |_, _| 0.7);
    let oblong = even.clone().with_spacing(&[1.0], &[4.0]).unwrap();
    for surface in [&even, &oblong].repeat(20) {
        let ends = [(); 2].map(|()| surface.extent().point(random.random_range(0..300 * 300)));
        let route = Router::default().route(surface, [ends[0]], &[ends[1]], None).unwrap();
        assert_eq!(route.unwrap().waypoints(), ends);
    }
}

#[test]
fn a_stretch_over_the_seam_is_cut_there() {
    let ring = square(200, MEAN, |_, _| 1.0).wrapping();
    let route = Router::default().route(&ring, [Point::new(20, 0)], &[Point::new(170, 20)], None);
    let expected = [(20, 0), (0, 8), (199, 8), (170, 20)].map(Point::from);
    assert_eq!(route.unwrap().unwrap().waypoints(), expected);
}

#[test]
fn the_nearest_start_is_the_nearest_as_the_crow_flies() {
    let ground = Ground::from(square(400, MEAN, |_, _| 1.0));
    let starts = [Point::new(20, 60), Point::new(50, 0)];
    let mut field = Field::new();
    let params = ground.params(starts, Reach::default()).unwrap();
    Router::default().field_for(ground.surface().unwrap(), params, &mut field).unwrap();
    let tree = Tree::new(&ground, field, starts, SimdLevel::default(), 1).unwrap();
    for (cell, &nearest) in tree.nearest.iter().enumerate() {
        let (x, y) = ((cell % 400) as f64, (cell / 400) as f64);
        let distances = starts.map(|start| (x - start.x as f64).hypot(y - start.y as f64));
        let least = distances[0].min(distances[1]);
        assert!(distances[nearest as usize] < 1.01 * least + 1.0, "{x}, {y}");
    }
}

#[test]
fn only_its_own_field_gives_a_route() {
    let ground = Ground::from(square(40, MEAN, |x, y| 1.0 + (x * y) % 3.0));
    let (start, goal) = (Point::new(1, 2), Point::new(38, 21));
    let costs_under = |rules| {
        let mut field = Field::new();
        let surface = square(40, rules, |x, y| 1.0 + (x * y) % 3.0);
        Router::default().field(&surface, [start], Reach::default(), &mut field).unwrap();
        field.into_parts().0
    };
    let route_in = |costs: &[f64]| from_field::route_in_copy(&ground, costs, [start], goal);
    let own = costs_under(MEAN);
    assert_eq!(route_in(&own).unwrap().unwrap().cost, own[21 * 40 + 38]);
    let halved: Vec<_> = own.iter().map(|cost| cost / 2.0).collect();
    for other in [halved, costs_under(Rules { any_angle: false, ..MEAN })] {
        assert_eq!(route_in(&other), Err(Error::ForeignField));
    }
}

#[test]
fn what_it_cannot_serve_is_refused() {
    let surface = square(2, Rules { any_angle: true, ..Rules::default() }, |_, _| 1.0);
    assert_eq!(surface.rules(), Rules::ANY_ANGLE);
    let spaced = surface.clone().with_spacing(&[1.0], &[1.0]).unwrap();
    let rules = Rules { diagonal: Some(1.5), ..Rules::ANY_ANGLE };
    for refused in [
        spaced.with_heights(vec![0.0; 4], Slope::Tobler),
        surface.clone().with_moves(vec![1.0; 36]),
        Surface::new(surface.extent(), vec![1.0; 4], rules),
    ] {
        assert!(matches!(refused, Err(Error::Conflict(_))));
    }
}

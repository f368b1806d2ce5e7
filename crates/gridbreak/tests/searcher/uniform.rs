//! Jump point search, the search across floor and hub labels, against the heap.

use std::f64::consts::SQRT_2;

use gridbreak::surface::{Method, Prepared, Router};
use gridbreak::{
    Error, Extent, Ground, Point, Reach, Route, Rules, Searcher, SimdLevel, Start, Step, Surface,
    TracedMethod, Variant, WALL,
};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

use crate::{one_of, point};

/// Scattered walls, or rectangles of them, which cover about this `share`.
fn draw(random: &mut Random, extent: Extent, share: f64, cost: f64) -> Vec<f64> {
    let mut costs = vec![cost; extent.cells()];
    let longest = one_of(random, &[1, 1, 3, 12]);
    let mut covered = 0;
    while (covered as f64) < share * extent.cells() as f64 {
        let corner = point(random, extent);
        let [across, down] = [(); 2].map(|()| random.random_range(1..=longest));
        for y in corner.y..extent.height().min(corner.y + down) {
            for x in corner.x..extent.width().min(corner.x + across) {
                costs[y * extent.width() + x] = WALL;
                covered += 1;
            }
        }
    }
    costs
}

/// Its cost, step by step. Each step must be one that the `rules` allow.
fn walk(ground: &Ground, rules: Rules, route: &Route) -> f64 {
    let price = |step: &[Point]| {
        let [from, to] = [step[0], step[1]];
        assert!(
            ground
                .cost(Point::new(from.x, to.y))
                .and(ground.cost(Point::new(to.x, from.y)))
                .is_some()
        );
        let length = match (from.x.abs_diff(to.x), from.y.abs_diff(to.y)) {
            (0, 1) | (1, 0) => 1.0,
            (1, 1) => rules.diagonal.unwrap(),
            _ => panic!("{from} is not beside {to}"),
        };
        let [from, to] = [from, to].map(|cell| ground.cost(cell).unwrap());
        length * if rules.step == Step::Mean { (from + to) / 2.0 } else { to }
    };
    route.cells.windows(2).map(price).sum()
}

fn assert_close(found: f64, least: f64) {
    assert!(
        found == least || (found - least).abs() <= 1e-12 * found.min(least),
        "{found} for {least}"
    );
}

#[test]
fn every_method_gives_the_heaps_costs_through_edits() {
    let random = &mut Random::seed_from_u64(48);
    let (mut searcher, mut heap) =
        (Searcher::default(), Router::new(Method::Heap, SimdLevel::default()));
    let (mut by_labels, mut unprepared, mut uneven, mut cut_off) = (0, 0, 0, 0);
    for round in 0..900 {
        let sides = [1, 2, 7, 20, 33, 63, 64, 65, 130];
        let extent = Extent::new(one_of(random, &sides), one_of(random, &sides[..8])).unwrap();
        let diagonal =
            [Some(1.0), Some(1.5), Some(SQRT_2), Some(2.0), Some(1.999), None][round % 6];
        let rules = Rules {
            diagonal,
            step: one_of(random, &[Step::Enter, Step::Mean]),
            ..Rules::default()
        };
        let cost = one_of(random, &[1.0, 3.0, 0.1, 1e250]);
        let share = one_of(random, &[0.0, 0.01, 0.05, 0.15, 0.3, 0.45, 0.6, 1.5]);
        let mut costs = draw(random, extent, share, cost);
        let mut ground = Ground::new(extent, costs.clone(), rules).unwrap();
        for _ in 0..4 {
            if random.random_bool(0.5) {
                searcher.prepare(&ground).unwrap();
            }
            let surface = Surface::new(extent, costs.clone(), rules).unwrap();
            let start =
                Start { point: point(random, extent), cost: one_of(random, &[0.0, 2.0 * cost]) };
            let mut field = gridbreak::Field::new();
            heap.field(&surface, [start], Reach::default(), &mut field).unwrap();
            for _ in 0..25 {
                let goals = Vec::from_iter(
                    (0..one_of(random, &[1, 1, 1, 1, 3])).map(|_| point(random, extent)),
                );
                let least = goals.iter().filter_map(|&goal| field.get(goal)).fold(WALL, f64::min);
                let limit = one_of(random, &[None, None, Some(least), Some(0.99 * least)]);
                let route = searcher.route(&ground, [start], &goals, limit).unwrap();
                assert_close(
                    searcher.cost(&ground, [start], &goals).unwrap().unwrap_or(WALL),
                    least,
                );
                assert_eq!(
                    route.is_some(),
                    least != WALL && least <= limit.unwrap_or(WALL),
                    "round {round}"
                );
                let Some(route) = route else {
                    cut_off += usize::from(
                        least == WALL
                            && ground.cost(start.point).and(ground.cost(goals[0])).is_some(),
                    );
                    continue;
                };
                assert!(
                    route.cells[0] == start.point && goals.contains(route.cells.last().unwrap())
                );
                assert_close(route.cost, least);
                assert_close(start.cost + walk(&ground, rules, &route), least);
                match (ground.uniform(), Prepared::of(&ground)) {
                    (_, Some(Prepared::Labels(..))) => by_labels += 1,
                    (Some(_), _) => unprepared += 1,
                    (None, _) => uneven += 1,
                }
            }

            // Doors move, and mud comes and goes.
            let mud = costs
                .iter()
                .position(|&it| it == 2.0 * cost)
                .map(|index| (extent.point(index), cost));
            let doors = Vec::from_iter(
                (0..6).map(|_| (point(random, extent), one_of(random, &[WALL, cost]))),
            );
            let new_mud = random.random_bool(0.15).then(|| (point(random, extent), 2.0 * cost));
            for (cell, cost) in mud.into_iter().chain(doors).chain(new_mud) {
                costs[extent.index(cell).unwrap()] = cost;
                ground.set(cell, cost).unwrap();
            }
            let mut open = costs.iter().filter(|&&it| it != WALL);
            let first = open.next();
            assert_eq!(
                ground.uniform().is_some(),
                open.all(|it| Some(it) == first),
                "round {round}"
            );
        }
    }
    let counts = [by_labels, unprepared, uneven, cut_off];
    assert!(counts.iter().all(|&count| count > 2000), "{counts:?}");
}

#[test]
fn only_auto_jumps_and_only_where_no_corner_is_cut() {
    let extent = Extent::new(9, 9).unwrap();
    let method = |name, rules| {
        let mut ground = Ground::new(extent, vec![0.5; 81], rules).unwrap();
        ground.edit((0..8).map(|y| (Point::new(4, y), WALL))).unwrap();
        let mut searcher = Searcher::new(Variant::named(name).unwrap());
        searcher.trace_on_surface(&ground, [Point::new(0, 0)], &[Point::new(8, 0)]).unwrap().method
    };
    assert_eq!(method("auto", Rules::OCTILE), TracedMethod::JumpPoints);
    assert_eq!(method("sweep", Rules::OCTILE), TracedMethod::Plain);
    for rules in [
        Rules { cuts_corners: true, ..Rules::OCTILE },
        Rules { diagonal: Some(2.5), ..Rules::OCTILE },
    ] {
        assert_eq!(method("auto", rules), TracedMethod::Plain);
    }
}

/// Every second row is open only at one end, so the route has over a million steps.
#[test]
fn a_very_long_route_is_right_and_can_be_stopped() {
    let (width, height) = (40, 60_001);
    let extent = Extent::new(width, height).unwrap();
    let is_open = |Point { x, y }| y % 2 == 0 || x == if y % 4 == 1 { width - 1 } else { 0 };
    let costs =
        (0..extent.cells()).map(|index| if is_open(extent.point(index)) { 1.0 } else { WALL });
    let ground = Ground::new(extent, costs.collect(), Rules::OCTILE).unwrap();
    let cost = |searcher: &mut Searcher| {
        searcher.cost(&ground, [Point::new(0, 0)], &[Point::new(0, height - 1)])
    };
    let mut stopped = Searcher::default().stop_when(|| true);
    assert_eq!(cost(&mut stopped), Err(Error::Stopped));
    assert_eq!(stopped.prepare(&ground), Err(Error::Stopped));
    assert_eq!(cost(&mut Searcher::default()), Ok(Some(41.0 * 30_000.0)));
}

#[test]
fn scattered_walls_get_landmarks_and_rooms_get_labels() {
    let extent = Extent::new(300, 300).unwrap();
    let random = &mut Random::seed_from_u64(1);
    let noise = Vec::from_iter((0..extent.cells()).map(|_| random.random_bool(0.2)));
    let is_wall = |Point { x, y }| (x % 30 == 0 && y % 30 != 9) || (y % 30 == 0 && x % 30 != 9);
    let rooms = Vec::from_iter((0..extent.cells()).map(|index| is_wall(extent.point(index))));
    for (walls, has_labels) in [(noise, false), (rooms, true)] {
        let costs = walls.into_iter().map(|is_wall| if is_wall { WALL } else { 1.0 });
        let mut ground = Ground::new(extent, costs.collect(), Rules::OCTILE).unwrap();
        Searcher::default().prepare(&ground).unwrap();
        assert_eq!(matches!(Prepared::of(&ground).unwrap(), Prepared::Labels(..)), has_labels);
        ground.edit((1..9).map(|x| (Point::new(x, 1), WALL))).unwrap();
        assert_eq!(ground.is_prepared(), !has_labels);
    }
}

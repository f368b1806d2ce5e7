//! Preparing changes no cost, and lasts as long as edits leave it true.

use gridbreak_core::Point;
use gridbreak_surface::{
    Extent, Ground, Method, Prepared, Route, Router, Rules, Start, Step, Surface, Travel, WALL,
};
use proptest::prelude::RngExt;

use crate::sample::{Sample, combinations, is_close, one_of, seeded};
use crate::{even, router};

/// The route with any landmarks that the `ground` still has.
fn route(
    router: &mut Router,
    ground: &Ground,
    starts: &[Start],
    goals: &[Point],
    limit: Option<f64>,
) -> Option<Route> {
    let starts = starts.iter().copied();
    match Prepared::of(ground) {
        Some(Prepared::Landmarks(guided)) => guided.route(router, starts, goals, limit).unwrap(),
        _ => router.route(ground.surface().unwrap(), starts, goals, limit).unwrap(),
    }
}

fn has_landmarks(ground: &Ground) -> bool {
    matches!(Prepared::of(ground), Some(Prepared::Landmarks(_)))
}

fn is_maze(ground: &Ground) -> bool {
    Method::Auto.chosen(ground.surface().unwrap()) == Method::Heap
}

#[test]
fn landmarks_change_no_cost_even_after_edits() {
    let random = &mut seeded();
    let mut routers = [Method::Sweep, Method::Auto].map(router);
    let mut guided = 0;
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
        let mut ground = Ground::from(sample.surface());
        Prepared::keep(&ground, &mut routers[0]).unwrap();
        mazes += usize::from(has_landmarks(&ground) && is_maze(&ground));
        for _ in 0..4 {
            let field = sample.oracle(Travel::Away);
            for count in [1, 1, 1, 1, 3] {
                let goals: Vec<_> = (0..count).map(|_| sample.point(random)).collect();
                let least =
                    goals.iter().map(|&goal| field[sample.index(goal)]).fold(WALL, f64::min);
                let limit = one_of(random, &[None, Some(least)]).filter(|_| sample.is_exact());
                for router in &mut routers {
                    let route = route(router, &ground, &sample.starts, &goals, limit);
                    guided += usize::from(has_landmarks(&ground) && route.is_some());
                    sample.check(Travel::Away, route, &goals, least);
                }
            }
            let cell = sample.point(random);
            let cost = if random.random_bool(0.7) { WALL } else { one_of(random, sample.palette) };
            let index = sample.index(cell);
            sample.costs[index] = cost;
            ground.set(cell, cost).unwrap();
        }
    }
    assert!(guided > 6_000 && mazes > 300, "{guided} and {mazes}");
}

#[test]
fn landmarks_show_at_once_that_a_goal_is_cut_off() {
    let mut ground = Ground::from(even(300, 1.0, Rules { cuts_corners: true, ..Rules::OCTILE }));
    ground.edit((0..300).map(|y| (Point::new(250, y), WALL))).unwrap();
    let mut sweep = router(Method::Sweep);
    let mut share = |ground: &Ground| {
        let start = Point::new(20, 20).into();
        assert_eq!(route(&mut sweep, ground, &[start], &[Point::new(280, 200)], None), None);
        sweep.share_searched()
    };
    assert!(share(&ground) > 0.8);
    Prepared::keep(&ground, &mut Router::default()).unwrap();
    assert!(share(&ground) < 0.01);
    ground.set(Point::new(9, 9), 2.0).unwrap();
    assert!(ground.is_prepared());
    ground.set(Point::new(9, 9), 1.5).unwrap();
    assert!(!ground.is_prepared());
}

/// Maps are larger than the samples, so that landmarks guide many windows, and routes tie as on a real map.
#[test]
fn a_prepared_map_gives_the_heaps_costs_as_walls_go_up() {
    let random = &mut seeded();
    let extent = Extent::new(140, 110).unwrap();
    let [mut sweep, mut heap] = [Method::Auto, Method::Heap].map(router);
    let mut cut_off = 0;
    for round in 0..48 {
        let rules = Rules {
            step: one_of(random, &[Step::Enter, Step::Mean]),
            // With these rules it is no uniform map.
            ..[
                Rules { diagonal: Some(2.5), ..Rules::OCTILE },
                Rules { cuts_corners: true, ..Rules::OCTILE },
            ][round % 2]
        };
        let cost = one_of(random, &[0.0, 1.0, 0.1, 1e-310, 1e250]);
        let walls = one_of(random, &[0.05, 0.25, 0.38]);
        let is_pillar = |at: Point| round % 3 == 0 && at.x % 2 == 1 && at.y % 2 == 1;
        let costs = (0..extent.cells()).map(|index| {
            if is_pillar(extent.point(index)) || random.random_bool(walls) { WALL } else { cost }
        });
        let mut map = Ground::from(Surface::new(extent, costs.collect(), rules).unwrap());
        Prepared::keep(&map, &mut sweep).unwrap();
        for column in 0..40 {
            let [point, goal] =
                [(); 2].map(|()| extent.point(random.random_range(0..extent.cells())));
            let start = Start { point, cost: one_of(random, &[0.0, 3.0 * cost]) };
            let limit = one_of(random, &[None, Some(90.0 * cost)]);
            let found = route(&mut sweep, &map, &[start], &[goal], limit);
            let expected = heap.route(map.surface().unwrap(), [start], &[goal], limit).unwrap();
            cut_off += usize::from(
                expected.is_none()
                    && limit.is_none()
                    && map.cost(point).and(map.cost(goal)).is_some(),
            );
            let [found_cost, least] =
                [&found, &expected].map(|route| route.as_ref().map_or(WALL, |it| it.cost));
            assert!(is_close(found_cost, least), "{found_cost} for {least}, in round {round}");
            if let Some(route) = found {
                assert_eq!([route.cells[0], route.cells[route.cells.len() - 1]], [point, goal]);
                assert!(route.cells.iter().all(|&cell| map.cost(cell).is_some()));
            }
            // A wall grows across the map, and cuts it in two after 28 routes.
            for x in (5 * column..5 * column + 5).filter(|&x| x < extent.width()) {
                map.set(Point::new(x, 50), WALL).unwrap();
            }
        }
        assert!(has_landmarks(&map));
    }
    assert!(cut_off > 50, "{cut_off}");
}

#[test]
fn hub_labels_are_forgotten_when_the_costs_differ() {
    let mut map = Ground::from(even(40, 1.0, Rules::default()));
    let mut sweep = router(Method::Auto);
    Prepared::keep(&map, &mut sweep).unwrap();
    assert!(Prepared::of(&map).is_some() && !has_landmarks(&map));
    map.set(Point::new(1, 0), 2.5).unwrap();
    let route = route(&mut sweep, &map, &[Point::new(0, 0).into()], &[Point::new(2, 0)], None);
    assert_eq!((map.is_prepared(), route.unwrap().cost), (false, 3.5));

    // Once they are the same again, so is what preparing makes.
    map.set(Point::new(1, 0), 1.0).unwrap();
    Prepared::keep(&map, &mut sweep).unwrap();
    assert!(Prepared::of(&map).is_some() && !has_landmarks(&map));
}

//! Which method runs, and what each promises besides its costs.

use std::f64::consts::SQRT_2;

use gridbreak_core::Point;
use gridbreak_surface::{Extent, Field, Method, Reach, Rules, Surface, WALL};

use crate::{even, routers};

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

//! The workloads stay what they are, and always have a way.

use std::collections::BTreeSet;

use gridbreak_core::{Case, Cell, Grid, Point, Query, Size};
use gridbreak_deque::Deque;
use gridbreak_workloads::{Workload, connected_routes, fingerprint, near_routes, spread_routes};

/// If this fails, records from before and after no longer describe the same grids.
#[test]
fn the_standard_grids_are_pinned() {
    let size = Size::new(100, 100).unwrap();
    let hash = |workload: &Workload| {
        let cases: Vec<Case> = workload
            .routes(size, 1)
            .take(4)
            .chain(workload.rescues(size, 1).unwrap().take(4))
            .collect();
        format!(
            "{workload} {:016x}",
            fingerprint(cases.iter().map(|case| (case.grid(), case.query())))
        )
    };
    let expected = [
        "open 65f64963b5c4b356",
        "random-10 2796bafe2923d11a",
        "random-30 2d171c83b7768a5e",
        "random-40 490016bc67ae75e0",
        "random-50 3816948a2afeb294",
        "random-70 1eeea975c3e4a981",
        "random-90 4cb4c7188297c2e2",
        "solid 290f4fd4366a8082",
        "mixed d7d1c07ca99eab23",
        "rooms 65c939759d50530a",
        "maze 3409b120141fd196",
        "serpentine 9039b8604225377c",
    ];
    assert_eq!(Workload::STANDARD.iter().map(hash).collect::<Vec<_>>(), expected);
}

#[test]
fn every_case_has_a_way_at_awkward_sizes() {
    let mut solver = Deque::new();
    for workload in Workload::STANDARD {
        for size in ["2x1", "1x2", "1x60", "60x1", "2x2", "8x8", "16x9", "30x30"]
            .map(|size| size.parse().unwrap())
        {
            for case in
                workload.routes(size, 9).take(10).chain(workload.rescues(size, 9).unwrap().take(10))
            {
                assert!(case.solve(&mut solver).unwrap().is_some(), "{workload}: {case:?}");
            }
        }
    }
}

#[test]
fn a_repair_opens_as_few_walls_as_it_can() {
    // An even maze leaves its last row and column solid: one wall parts the corner from the rest.
    let case =
        "maze".parse::<Workload>().unwrap().routes(Size::new(10, 10).unwrap(), 1).next().unwrap();
    let edge = case.grid().size().points().filter(|point| point.x == 9 || point.y == 9);
    assert_eq!(edge.filter(|&point| case.grid().get(point) == Some(Cell::Door)).count(), 1);
}

#[test]
fn prisoners_stand_apart_on_floor_in_the_middle() {
    let solid: Workload = "solid".parse().unwrap();
    for case in solid.rescues(Size::new(8, 12).unwrap(), 1).unwrap().take(200) {
        let Query::Rescue { prisoners } = case.query() else { panic!("{case:?}") };
        let is_placed = |&at: &Point| {
            (2..6).contains(&at.x)
                && (3..9).contains(&at.y)
                && case.grid().get(at) == Some(Cell::Floor)
        };
        assert!(prisoners[0] != prisoners[1] && prisoners.iter().all(is_placed), "{case:?}");
    }
}

#[test]
fn near_ends_are_near_distinct_and_on_floor_where_that_can_be() {
    let offsets = |grid: &str, reach| {
        let grid: Grid = grid.parse().unwrap();
        let offset = |query| {
            let Query::Route { from, to } = query else { panic!("{query:?}") };
            (to.x as i32 - from.x as i32, grid.get(from) == Some(Cell::Floor))
        };
        near_routes(&grid, reach, 1).take(200).map(offset).collect::<BTreeSet<_>>()
    };
    assert_eq!(offsets(".#.##.", 2), [(-2, true), (2, true)].into());
    assert_eq!(offsets(".#*.", 1), [(-1, false), (1, true)].into());
    assert_eq!(offsets(".**.", 2), [].into());
}

#[test]
fn the_grids_with_costs_are_pinned() {
    let hash = |workload: &Workload| {
        let cases: Vec<Case> = workload.routes(Size::new(100, 100).unwrap(), 1).take(4).collect();
        format!(
            "{workload} {:016x}",
            fingerprint(cases.iter().map(|case| (case.grid(), case.query())))
        )
    };
    assert_eq!(
        Workload::WITH_COSTS[..3].iter().map(hash).collect::<Vec<_>>(),
        ["costs-9 845e9ee3d673a4f0", "costs-254 f49773c08065737b", "terrain 5143ae697137c19c"]
    );
}

#[test]
fn any_percent_of_doors_is_a_workload() {
    let percent = |name: &str| name.parse::<Workload>().ok()?.door_percent();
    assert_eq!(
        ["random-0", "random-41", "random-100", "random-101"].map(percent),
        [Some(0), Some(41), Some(100), None]
    );
    assert_eq!("random-50".parse(), Ok(Workload::STANDARD[4]));
}

#[test]
fn maps_have_no_doors_and_always_a_way() {
    for workload in Workload::MAPS {
        for size in ["2x1", "1x60", "60x1", "17x33", "90x70"].map(|size| size.parse().unwrap()) {
            let rescues = workload.rescues(size, 1).unwrap().take(5);
            for case in workload.routes(size, 1).take(5).chain(rescues) {
                assert!(!case.grid().as_bytes().contains(&Grid::DOOR), "{case:?}");
                assert_eq!(case.solve(&mut Deque::new()), Ok(Some(0)), "{case:?}");
            }
        }
    }
}

#[test]
fn a_town_is_about_as_open_as_a_real_city() {
    let town: Workload = "town".parse().unwrap();
    for case in town.routes("512x512".parse().unwrap(), 1).take(3) {
        let cells = case.grid().as_bytes();
        let percent = 100 * cells.iter().filter(|&&cell| cell == Grid::FLOOR).count() / cells.len();
        assert!((65..=78).contains(&percent), "{percent}");
    }
}

#[test]
fn ends_are_spread_where_there_is_next_to_no_floor() {
    let starts = |grid: &str| {
        let routes = spread_routes(&grid.parse().unwrap(), 1).take(200);
        routes.map(|route| route.ends()[0].x).collect::<BTreeSet<_>>()
    };
    assert_eq!(starts(".#*#."), [0, 1, 3, 4].into());
    assert_eq!(starts(".#.#."), [0, 2, 4].into());
    let parted: Grid = "..*..".parse().unwrap();
    let is_short = |route: Query| route.ends()[0].steps_to(route.ends()[1]) == 1;
    assert_eq!(connected_routes(&parted, 1).take(50).filter(|&it| is_short(it)).count(), 50);
    assert_eq!(connected_routes(&".*.".parse().unwrap(), 1).next(), None);
}

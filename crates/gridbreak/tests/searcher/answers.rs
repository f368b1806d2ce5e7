//! The kind of ground never shows, and no mix of edits and questions gets a wrong answer.

use std::num::NonZeroUsize;

use gridbreak::{
    Error, Extent, Field, Ground, Point, Reach, Rules, Searcher, Slope, Start, Surface, Travel,
    Variant, WALL,
};
use rand::{RngExt, SeedableRng};

use crate::{Random, expected, one_of, point};

#[test]
fn edits_fields_copies_and_routes_never_give_a_wrong_answer() {
    let random = &mut Random::seed_from_u64(1);
    let (mut refused, mut answered) = (0, 0);
    for variant in Vec::from_iter(Variant::with_auto()).repeat(40) {
        let mut searcher = Searcher::new(variant);
        let extent = Extent::new(random.random_range(1..20), random.random_range(1..9)).unwrap();
        let palette = if variant.solver().highest_cost() == 1 {
            [0.0, 1.0, 1.0, 1.0, WALL]
        } else {
            [0.0, 1.0, 2.0, 254.0, WALL]
        };
        let mut costs: Vec<_> = (0..extent.cells()).map(|_| one_of(random, &palette)).collect();
        let mut ground = Ground::new(extent, costs.clone(), Rules::default()).unwrap();
        let mut fields = Vec::<(Field, Vec<Start>, bool)>::new();
        for _ in 0..12 {
            let cell = point(random, extent);
            let cost = one_of(random, &palette);
            ground.set(cell, 0.75).unwrap();
            let keeps_fraction = variant.method().is_some() && random.random_bool(0.1);
            costs[extent.index(cell).unwrap()] = if keeps_fraction { 0.5 } else { cost };
            ground.set(cell, costs[extent.index(cell).unwrap()]).unwrap();
            assert_eq!(ground.grid().is_some(), !costs.contains(&0.5));

            let is_plain = random.random_bool(0.5);
            let start_costs: &[f64] = if is_plain {
                &[0.0]
            } else if variant.method().is_some() {
                &[0.0, 3.0, 7.0, 9.0, 0.25]
            } else {
                &[0.0, 3.0, 7.0]
            };
            let starts: Vec<_> = (0..random.random_range(1..6))
                .map(|_| Start { point: point(random, extent), cost: one_of(random, start_costs) })
                .collect();
            let travel = if is_plain {
                Travel::Away
            } else {
                one_of(random, &[Travel::Away, Travel::Toward])
            };
            let reach =
                Reach { limit: one_of(random, &[None, None, Some(4.5), Some(300.0)]), travel };
            let tree = searcher.tree(&ground, starts.clone(), reach).unwrap();
            assert_eq!(
                tree.field.as_slice(),
                expected(extent, &costs, &starts, reach).as_slice(),
                "{variant}"
            );

            let goal = point(random, extent);
            let least = expected(extent, &costs, &starts, Reach::default()).get(goal);
            assert_eq!(searcher.cost(&ground, starts.clone(), &[goal]), Ok(least));
            let route = searcher.route(&ground, starts.clone(), &[goal], reach.limit).unwrap();
            assert_eq!(
                route.map(|it| it.cost),
                least.filter(|&cost| cost <= reach.limit.unwrap_or(WALL))
            );
            assert_eq!(tree.route(goal).unwrap().map(|it| it.cost), tree.field.get(goal));
            assert_eq!(
                searcher.route_in(&ground, &tree.field, goal).unwrap().map(|it| it.cost),
                tree.field.get(goal)
            );

            for (field, starts, is_plain) in &fields {
                assert_eq!(searcher.route_in(&ground, field, goal), Err(Error::StaleField));
                let scale = one_of(random, &[1.0, 1.0, 1.0, 0.5, 2.0]);
                let copy: Vec<_> = field.as_slice().iter().map(|cost| cost * scale).collect();
                match searcher.route_in_copy(&ground, &copy, starts.clone(), goal) {
                    _ if !is_plain => {}
                    Ok(route) => {
                        assert_eq!(
                            route.map(|it| it.cost),
                            expected(extent, &costs, starts, Reach::default()).get(goal)
                        );
                        answered += 1;
                    }
                    Err(error) => {
                        assert_eq!(error, Error::ForeignField);
                        refused += 1;
                    }
                }
            }
            fields.push((tree.field, starts, is_plain));
        }
    }
    assert!(answered > 500 && refused > 500, "{answered} and {refused}");
}

#[test]
fn an_edit_that_is_refused_changes_nothing() {
    for first in [1.0, 0.5] {
        let mut ground =
            Ground::new(Extent::new(3, 1).unwrap(), vec![first, 1.0, 1.0], Rules::default())
                .unwrap();
        let before = ground.clone();
        for last in [(Point::new(2, 0), 1e308), (Point::new(3, 0), 1.0)] {
            assert!(ground.edit([(Point::new(1, 0), 7.5), last]).is_err());
            assert!(ground == before && !ground.is_edited());
        }
    }
}

#[test]
fn pairs_cost_the_same_whichever_searches_they_share() {
    let random = &mut Random::seed_from_u64(2);
    for round in 0..24 {
        let extent = Extent::new(60, 50).unwrap();
        let palette =
            [[1.0, 2.0, 9.0, 30.0, WALL], [0.5, 2.0, 9.25, 30.0, WALL], [0.0, 1.0, 1.0, 1.0, WALL]]
                [round % 3];
        let costs: Vec<_> = (0..extent.cells()).map(|_| one_of(random, &palette)).collect();
        let ground = Ground::new(extent, costs.clone(), Rules::default()).unwrap();
        let near = Extent::new(5, 4).unwrap();
        let mut sites = |count, within| Vec::from_iter((0..count).map(|_| point(random, within)));
        let [starts, goals] = match round % 4 {
            0 => [sites(2, extent), sites(40, extent)],
            1 => [sites(40, extent), sites(2, extent)],
            2 => [sites(1, near), sites(40, near)],
            _ => [sites(150, extent), sites(150, extent)],
        };
        let pairs: Vec<_> =
            (0..150).map(|_| [one_of(random, &starts), one_of(random, &goals)]).collect();
        let mut searcher = Searcher::default().threads(NonZeroUsize::new(1 + round % 5));
        if round >= 12 {
            searcher.prepare(&ground).unwrap();
        }
        let least = |&[from, to]: &[Point; 2]| {
            expected(extent, &costs, &[from.into()], Reach::default()).get(to).unwrap_or(WALL)
        };
        let all: Vec<_> = pairs.iter().map(least).collect();
        assert_eq!(searcher.costs(&ground, &pairs).as_ref(), Ok(&all));
        let routes = searcher.routes(&ground, &pairs).unwrap();
        assert_eq!(
            Vec::from_iter(routes.iter().map(|route| route.as_ref().map_or(WALL, |it| it.cost))),
            all
        );
    }
}

#[test]
fn a_sum_that_no_grid_can_hold_is_found_on_a_surface() {
    let side = 5901;
    let row = |y: usize| {
        (0..side).map(move |x| {
            if y.is_multiple_of(2) || x == (side - 1) * (1 - y / 2 % 2) {
                254
            } else {
                gridbreak::Grid::WALL
            }
        })
    };
    let size = gridbreak::Size::new(side, side).unwrap();
    let ground =
        Ground::from(gridbreak::Grid::from_bytes(size, (0..side).flat_map(row).collect()).unwrap());
    let steps = side * side.div_ceil(2) + side / 2 - 1;
    let cost = Searcher::default().cost(&ground, [Point::new(0, 0)], &[size.bottom_right()]);
    assert_eq!(cost, Ok(Some(254.0 * steps as f64)));
}

#[test]
fn a_ground_equals_another_of_its_costs_and_rules_whatever_either_has_been_through() {
    let extent = Extent::new(40, 30).unwrap();
    let even = |cost, rules| Surface::new(extent, vec![cost; extent.cells()], rules).unwrap();
    let hill = |missing: usize| {
        let mut heights = vec![1.0; extent.cells()];
        heights[missing] = f64::NAN;
        let level = even(1.0, Rules::OCTILE).with_spacing(&[1.0], &[1.0]).unwrap();
        level.with_heights(heights, Slope::Tobler).unwrap()
    };
    let surfaces = [
        even(2.0, Rules::default()),
        even(0.5, Rules::default()),
        even(0.5, Rules::OCTILE),
        hill(7),
        hill(8),
    ];
    let grounds = surfaces.map(Ground::from);
    for (number, ground) in grounds.iter().enumerate() {
        let mut used = ground.clone();
        let corner = Point::new(0, 0);
        for cost in [0.25, 300.0, ground.cost(corner).unwrap()] {
            used.set(corner, cost).unwrap();
        }
        Searcher::default().prepare(&used).unwrap();
        assert!(used.is_prepared());
        for (other_number, other) in grounds.iter().enumerate() {
            assert_eq!(used == *other, number == other_number, "{number} and {other_number}");
        }
    }
}

#[test]
fn a_field_is_found_in_the_memory_of_the_last_and_is_empty_after_an_error() {
    let random = &mut Random::seed_from_u64(3);
    let extent = Extent::new(50, 40).unwrap();
    let mut searcher = Searcher::default();
    let mut field = Field::new();
    let mut memory = None;
    for _ in 0..60 {
        let palette = one_of(random, &[[0.0, 1.0, WALL], [1.0, 9.0, WALL], [0.5, 2.0, WALL]]);
        let costs: Vec<_> = (0..extent.cells()).map(|_| one_of(random, &palette)).collect();
        let ground = Ground::new(extent, costs.clone(), Rules::default()).unwrap();
        let starts = [Start::from(point(random, extent))];
        let reach = Reach { limit: one_of(random, &[None, Some(6.0)]), ..Reach::default() };
        searcher.field_into(&ground, starts, reach, &mut field).unwrap();
        assert_eq!(field.as_slice(), expected(extent, &costs, &starts, reach).as_slice());
        assert_eq!(*memory.get_or_insert(field.as_slice().as_ptr()), field.as_slice().as_ptr());
    }
    let ground = Ground::new(extent, vec![1.0; extent.cells()], Rules::default()).unwrap();
    let outcome =
        searcher.field_into(&ground, [(50, 0).into()] as [Point; 1], Reach::default(), &mut field);
    assert!(matches!(outcome, Err(Error::Outside { .. })) && field.as_slice().is_empty());
}

#[test]
fn a_searcher_and_a_ground_can_be_resources_of_a_game_engine() {
    let ground = Ground::from("1 2".parse::<gridbreak::Grid>().unwrap());
    let searcher = std::sync::RwLock::new(Searcher::default());
    // An `RwLock` is shared between threads only if what it holds is `Send` and `Sync`.
    let cost = || searcher.write().unwrap().cost(&ground, [Point::new(0, 0)], &[(1, 0).into()]);
    let found: Result<_, gridbreak::surface::Error> =
        std::thread::scope(|scope| scope.spawn(cost).join().unwrap());
    assert_eq!(found, Ok(Some(2.0)));
}

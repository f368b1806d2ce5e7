//! The searcher: the kind of ground never shows, and no mix of edits and questions gets a wrong answer.

use std::num::NonZeroUsize;

use gridbreak::surface::{
    Error, Extent, Field, Ground, Method, Reach, Router, Rules, Start, Surface, Travel, WALL,
};
use gridbreak::{Point, Searcher, SimdLevel, Variant};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};

fn one_of<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.random_range(0..items.len())]
}

fn point(random: &mut Random, extent: Extent) -> Point {
    extent.point(random.random_range(0..extent.cells()))
}

/// The field by a new heap on a new surface, which remember nothing.
fn expected(extent: Extent, costs: &[f64], starts: &[Start], reach: Reach) -> Field {
    let surface = Surface::new(extent, costs.to_vec(), Rules::default()).unwrap();
    let mut field = Field::new();
    Router::new(Method::Heap, SimdLevel::default())
        .field(&surface, starts.to_vec(), reach, &mut field)
        .unwrap();
    field
}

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
                match ground.route_in_copy(&copy, starts.clone(), goal) {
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
fn many_routes_prepare_a_surface_and_a_few_do_not() {
    let random = &mut Random::seed_from_u64(3);
    let extent = Extent::new(150, 150).unwrap();
    let ground = Ground::new(
        extent,
        (0..extent.cells()).map(|_| random.random_range(1.0..9.0)).collect(),
        Rules::default(),
    )
    .unwrap();
    let pairs: Vec<_> = (0..600).map(|_| [(); 2].map(|()| point(random, extent))).collect();
    for (count, is_prepared) in [(20, false), (600, true)] {
        Searcher::default().costs(&ground, &pairs[..count]).unwrap();
        assert_eq!(ground.is_prepared(), is_prepared);
    }
}

#[test]
fn many_routes_prepare_a_map_of_whole_costs_and_not_a_small_grid_of_mixed_ones() {
    let random = &mut Random::seed_from_u64(4);
    // What is prepared must win a race by the clock. On a small map, one pause of the thread could decide that.
    for (side, other_cost, count, is_prepared) in
        [(300, 2.0, 20, false), (1200, 2.0, 200, true), (300, 3.0, 200, false)]
    {
        let extent = Extent::new(side, side).unwrap();
        let pairs: Vec<_> = (0..count).map(|_| [(); 2].map(|()| point(random, extent))).collect();
        let palette = [2.0, 2.0, 2.0, 2.0, 2.0, 2.0, 2.0, other_cost, WALL];
        let costs: Vec<_> = (0..extent.cells()).map(|_| one_of(random, &palette)).collect();
        let ground = Ground::new(extent, costs, Rules::default()).unwrap();
        let found = Searcher::default().costs(&ground, &pairs).unwrap();
        assert_eq!(ground.is_prepared(), is_prepared, "{other_cost} {count}");
        let mut dial = Searcher::new(Variant::named("dial").unwrap());
        assert_eq!(dial.costs(&ground, &pairs), Ok(found));
    }
}

#[test]
fn a_search_that_is_stopped_leaves_the_searcher_usable() {
    let extent = Extent::new(2100, 2100).unwrap();
    for (cost, variants) in [
        (1.0, &["deque", "heap", "dial", "bitpacked", "auto"][..]),
        (9.0, &["sweep"]),
        (0.5, &["heap", "sweep"]),
    ] {
        let ground = Ground::new(extent, vec![cost; extent.cells()], Rules::default()).unwrap();
        let small =
            Ground::new(Extent::new(3, 1).unwrap(), vec![cost; 3], Rules::default()).unwrap();
        for name in variants {
            let mut searcher = Searcher::new(Variant::named(name).unwrap()).stop_when(|| true);
            assert_eq!(
                searcher.field(&ground, [Point::new(0, 0)], Reach::default()).err(),
                Some(Error::Stopped),
                "{name}"
            );
            let mut searcher = searcher.stop_when(|| false);
            assert_eq!(
                searcher.cost(&small, [Point::new(0, 0)], &[Point::new(2, 0)]),
                Ok(Some(2.0 * cost))
            );
        }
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

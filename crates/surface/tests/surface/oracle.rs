//! Both methods, threads and trees against an oracle, under every combination of the rules.

use gridbreak_core::SimdLevel;
use gridbreak_surface::{
    Error, Field, Ground, Method, Partitioning, Reach, Router, SearchParams, Start, Surface,
    Travel, Tree, WALL, from_field,
};
use proptest::prelude::RngExt;

use crate::sample::{Sample, combinations, is_close, one_of, seeded};
use crate::{router, routers};

fn field_for(router: &mut Router, surface: &Surface, params: SearchParams) -> Result<Field, Error> {
    let mut field = Field::new();
    router.field_for(surface, params, &mut field).map(|()| field)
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
            field_for(
                &mut heap,
                ground.surface().unwrap(),
                ground.params(sample.starts.clone(), reach).unwrap(),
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
        let route =
            from_field::route(ground, of_heap.as_slice(), of_heap.params(), &[goal]).unwrap();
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
fn partitions_change_no_bit_with_any_number_of_threads() {
    let mut sweep = router(Method::Sweep);
    let mut round = 0;
    for_all(5, |sample, ground, _, of_heap| {
        round += 1;
        let threads = 1 + round % 9;
        sweep.set_partitioning(Some(Partitioning {
            threads,
            side: [1, 2, 5, 15, 16, 30, 7][round % 7],
            time_slice: [1, 2, 3, 192][round % 4],
            lookahead: [0, 3, 1, 20, 1000][round % 5],
            head_start: round as u64 % 3 * 5,
        }));
        let field =
            field_for(&mut sweep, ground.surface().unwrap(), of_heap.params().clone()).unwrap();
        assert_eq!(field.as_slice(), of_heap.as_slice(), "{:?}", sample.how);
        let tree = |field, threads| {
            Tree::new(ground, field, sample.starts.clone(), SimdLevel::default(), threads).unwrap()
        };
        let [one, many] = [tree(of_heap.clone(), 1), tree(field, threads)];
        assert!(one.nearest == many.nearest && one.steps == many.steps);
    });
}

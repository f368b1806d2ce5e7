//! The checks that count allocations.

use gridbreak_core::{Distances, Plan, Solver};

use crate::compare::same;
use crate::samples::{Sample, for_all, samples};

/// A second run of the same searches allocates nothing.
pub fn repeats_allocate_nothing(solver: &mut dyn Solver) {
    for_all(30, samples(1..=100, 1..=100), |Sample { grid, ends, sources, limit }| {
        let mut distances = Distances::new();
        let mut search = || {
            assert!(solver.field(grid, sources, *limit, &mut distances).is_ok());
            assert!(solver.route(grid, ends[0], ends[1]).is_ok());
            assert!(solver.rescue(grid, *ends).is_ok());
        };
        search();
        same("allocations", allocation_counter::measure(search).count_total, 0)
    });
}

/// A second recovery allocates at most the plan's doors, its list of routes, and each route.
pub fn plans_allocate_only_themselves(solver: &mut dyn Solver) {
    for_all(30, samples(1..=100, 1..=100), |Sample { grid, ends, .. }| {
        let mut lists = 0;
        let mut plan = || {
            let plans =
                [Plan::route(solver, grid, ends[0], ends[1]), solver.plan_rescue(grid, *ends)];
            let found = plans.iter().flatten().flatten();
            lists = found.map(|plan| 1 + plan.routes().len() + usize::from(plan.cost() > 0)).sum();
        };
        plan();
        let allocations = allocation_counter::measure(plan).count_total;
        same("allocations", allocations, lists as u64)
    });
}

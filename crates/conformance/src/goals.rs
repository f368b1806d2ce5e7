//! Checks of plans with several goals or sources, and of short routes on a grid that changes.

use gridbreak_core::{Cell, Distances, Error, Grid, Plan, Point, Solver, Source};

use crate::compare::{CheckResult, field, same};
use crate::samples::{Sample, for_all, samples_with_costs};
use crate::{oracle, plans};

/// Small and larger samples, with doors of 1 and with the costliest that `solver` takes.
fn on_samples(solver: &mut dyn Solver, check: impl Fn(&mut dyn Solver, &Sample) -> CheckResult) {
    let mut costs = vec![Grid::DOOR, solver.highest_cost()];
    costs.dedup();
    for highest in costs {
        for_all(300, samples_with_costs(1..=10, 1..=10, highest), |sample| check(solver, sample));
        for_all(15, samples_with_costs(30..=70, 30..=70, highest), |sample| check(solver, sample));
    }
}

fn text(error: Error) -> String {
    error.to_string()
}

fn outline(plan: &Plan) -> (u32, usize) {
    (plan.cost(), plan.routes()[0].len() - 1)
}

/// One search between some ends, and its plan with and without a limit, against the oracle.
///
/// # Errors
/// With what is wrong.
pub fn nearest(
    solver: &mut dyn Solver,
    grid: &Grid,
    sources: &[Point],
    goals: &[Point],
) -> CheckResult {
    let starts: Vec<_> = sources.iter().map(|&source| (source, (0, 0))).collect();
    let all = oracle::relax(grid, &starts, |(cost, steps), door| (cost + door, steps + 1));
    let best = goals.iter().filter_map(|goal| all[goal.y][goal.x]).min();
    same(
        "the nearest goal's cost",
        solver.nearest(grid, sources, goals),
        Ok(best.map(|(cost, _)| cost)),
    )?;
    let plan = solver.plan(grid, sources, goals).map_err(text)?;
    same("the nearest goal's cost and steps", plan.as_ref().map(outline), best)?;
    let cost = best.map_or(3, |(cost, _)| cost);
    for limit in [0, cost / 8, cost.saturating_sub(1), cost, cost + 1] {
        same(
            &format!("the plan within {limit}"),
            solver.plan_within(grid, sources, goals, limit),
            Ok(plan.clone().filter(|_| cost <= limit)),
        )?;
    }
    plan.map_or(Ok(()), |plan| {
        let route = &plan.routes()[0];
        same(
            "goes from a source to a goal",
            sources.contains(&route[0]) && goals.contains(&route[route.len() - 1]),
            true,
        )?;
        plans::walkable(&oracle::opened(grid, &route[..1]), &plan, &route[..1])
    })
}

/// From one source or many, the nearest of many goals is the cheapest, and then the fewest steps away.
pub fn nearest_goals(solver: &mut dyn Solver) {
    on_samples(solver, |solver, Sample { grid, ends, sources, .. }| {
        let many: Vec<_> = sources.iter().map(|source| source.point()).collect();
        nearest(solver, grid, &ends[..1], &many)?;
        nearest(solver, grid, &many, &ends[..1])?;
        nearest(solver, grid, &many, ends)?;
        let outside = Plan::nearest(solver, grid, ends[0], &[ends[0], Point::new(0, usize::MAX)]);
        same("a goal outside is refused", matches!(outside, Err(Error::Outside { .. })), true)
    });
}

/// A field gives the plan that a search for it would, and from several sources the best one.
pub fn plans_from_fields(solver: &mut dyn Solver) {
    on_samples(solver, |solver, Sample { grid, ends: [from, to], sources, .. }| {
        let (mut field, only) = (Distances::new(), [Source::free(*from)]);
        solver.field(grid, &only, None, &mut field).map_err(text)?;
        same(
            "the plan",
            Plan::route(solver, grid, *from, *to),
            Plan::from_field(grid, &only, &field, *to),
        )?;

        solver.field(grid, sources, None, &mut field).map_err(text)?;
        let starts: Vec<_> =
            sources.iter().map(|source| (source.point(), (source.cost(), 0))).collect();
        let best = oracle::relax(grid, &starts, |(cost, steps), door| (cost + door, steps + 1))
            [to.y][to.x];
        let plan = Plan::from_field(grid, sources, &field, *to).map_err(text)?;
        same("the cost and steps from several sources", plan.as_ref().map(outline), best)
    });
}

/// Short routes on a grid far larger than they are, with a cell of each route changed before the
/// next. Nothing that a solver kept of the grid may show.
pub fn short_routes_and_edits(solver: &mut dyn Solver) {
    for highest in [Grid::DOOR, solver.highest_cost()] {
        for_all(
            4,
            samples_with_costs(130..=150, 100..=130, highest),
            |Sample { grid, ends, .. }| {
                let (mut grid, last) = (grid.clone(), grid.size().bottom_right());
                let (from, mut distances) = (ends[0], Distances::new());
                for (round, cell) in
                    [Cell::Door, Cell::Wall, Cell::Floor, Cell::Wall].into_iter().enumerate()
                {
                    let near = |at: usize, by: usize, last: usize| {
                        (at + by % 13).saturating_sub(6).min(last)
                    };
                    let to = Point::new(
                        near(from.x, ends[1].x + round / 2, last.x),
                        near(from.y, ends[1].y, last.y),
                    );
                    let plan = Plan::route(solver, &grid, from, to).map_err(text)?;
                    let best = plans::cost_and_steps_from(&grid, from)[to.y][to.x];
                    same("the short route's cost and steps", plan.as_ref().map(outline), best)?;
                    same(
                        "the short route",
                        solver.route(&grid, from, to),
                        Ok(best.map(|(cost, _)| cost)),
                    )?;
                    // The field of the round before is still in `distances`.
                    let limit = Some((round as u32 + 1) * u32::from(highest).min(9));
                    field(
                        solver,
                        &Sample { limit, ..Sample::new(grid.clone(), [to; 2]) },
                        &mut distances,
                    )?;
                    let middle =
                        plan.map_or(to, |plan| plan.routes()[0][plan.routes()[0].len() / 2]);
                    grid.set(middle, cell).map_err(text)?;
                }
                Ok(())
            },
        );
    }
    // The only route leads far from both ends: around the end of a long wall.
    let mut grid = Grid::from_fn(crate::samples::size(150, 110), |Point { x, y }| {
        if x == 70 && y > 0 { Cell::Wall } else { Cell::Floor }
    });
    let (from, to, gap) = (Point::new(69, 60), Point::new(71, 60), Point::new(70, 61));
    for cell in [Cell::Wall, Cell::Door, Cell::Floor] {
        assert_eq!(grid.set(gap, cell), Ok(()));
        assert_eq!(solver.route(&grid, from, to), Ok(Some(0)), "with {cell:?} in the wall");
        assert_eq!(nearest(solver, &grid, &[from], &[to]), Ok(()), "with {cell:?} in the wall");
    }
}

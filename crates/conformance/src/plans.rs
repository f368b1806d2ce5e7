//! A checker for plans that knows nothing of how they are found.

use std::collections::BTreeSet;

use gridbreak_core::{Cell, Grid, Plan, Point, Solver};

use crate::compare::{CheckResult, same};
use crate::oracle;
use crate::samples::Sample;

pub(crate) fn check(solver: &mut dyn Solver, sample: &Sample) -> CheckResult {
    let (grid, [from, to]) = (&sample.grid, sample.ends);
    let plan = Plan::route(solver, grid, from, to).map_err(|error| error.to_string())?;
    let expected = cost_and_steps(grid, from, to);
    same(
        "the route's cost and steps",
        plan.as_ref().map(|plan| (plan.cost(), plan.routes()[0].len() - 1)),
        expected,
    )?;
    if let Some(plan) = plan {
        walkable(&oracle::opened(grid, &[from]), &plan, &[from])?;
        same("the route's end", plan.routes()[0].last(), Some(&to))?;
        let afterwards = cost_and_steps(&oracle::opened(grid, plan.doors()), from, to);
        same("the cost with the doors open", afterwards.map(|(cost, _)| cost), Some(0))?;
    }

    if grid.has_costs() {
        return Ok(());
    }
    let plan = solver.plan_rescue(grid, sample.ends).map_err(|error| error.to_string())?;
    same("the rescue's cost", plan.as_ref().map(Plan::cost), oracle::rescue(grid, sample.ends))?;
    plan.map_or(Ok(()), |plan| {
        check_rescue(&oracle::opened(grid, &sample.ends), &plan, sample.ends)
    })
}

fn check_rescue(grid: &Grid, plan: &Plan, prisoners: [Point; 2]) -> CheckResult {
    walkable(grid, plan, &prisoners)?;
    if let Some(meeting) = plan.meeting() {
        let shared = plan.routes()[0].iter().rev().position(|&point| point == meeting).unwrap_or(0);
        let steps = plan.routes().iter().map(|route| route.len() - 1).sum::<usize>() - shared;
        same("the steps in all", Some((plan.cost(), steps)), best_meeting(grid, prisoners))?;
    }
    let afterwards = oracle::opened(grid, plan.doors());
    for (route, prisoner) in plan.routes().iter().zip(prisoners) {
        same(
            "ends on the border",
            route.last().is_some_and(|&end| oracle::on_border(grid, end)),
            true,
        )?;
        same("walks out with the doors open", oracle::walks_out(&afterwards, prisoner), true)?;
        let fork = match plan.meeting() {
            Some(meeting) => route
                .iter()
                .position(|&point| point == meeting)
                .ok_or("a route misses the meeting cell")?,
            None => 0,
        };
        same(
            "steps to the meeting cell",
            Some(fork),
            cost_and_steps(grid, prisoner, route[fork]).map(|(_, steps)| steps),
        )?;
        let ways_out = cost_and_steps_from(grid, route[fork]);
        let best = grid
            .size()
            .points()
            .filter(|&point| oracle::on_border(grid, point))
            .filter_map(|end| ways_out[end.y][end.x])
            .min();
        same("steps to the border", Some(route.len() - 1 - fork), best.map(|(_, steps)| steps))?;
    }
    Ok(())
}

/// Each route starts where it should, moves one cell at a time, never doubles back or enters a
/// wall, and together they pass exactly the listed doors.
pub(crate) fn walkable(grid: &Grid, plan: &Plan, starts: &[Point]) -> CheckResult {
    same("the starts", plan.routes().iter().map(|route| route[0]).collect(), starts.to_vec())?;
    for route in plan.routes() {
        same(
            "connected",
            route
                .windows(2)
                .all(|pair| pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) == 1),
            true,
        )?;
        same("clear of walls", route.iter().all(|&point| grid.cost(point).is_some()), true)?;
        same("distinct cells", route.iter().collect::<BTreeSet<_>>().len(), route.len())?;
    }
    let passed: BTreeSet<_> = plan
        .routes()
        .iter()
        .flatten()
        .filter(|&&point| grid.get(point) == Some(Cell::Door))
        .collect();
    same("the doors' cost", passed.iter().map(|&&door| grid.cost(door)).sum(), Some(plan.cost()))?;
    same("the number of doors", plan.doors().len(), passed.len())?;
    same("the doors", plan.doors().iter().collect(), passed)
}

pub(crate) fn cost_and_steps_from(grid: &Grid, from: Point) -> Vec<Vec<Option<(u32, usize)>>> {
    oracle::relax(grid, &[(from, (0, 0))], |(cost, steps), door| (cost + door, steps + 1))
}

fn cost_and_steps(grid: &Grid, from: Point, to: Point) -> Option<(u32, usize)> {
    cost_and_steps_from(grid, from)[to.y][to.x]
}

/// The least price of any meeting cell, and the fewest steps in all at that price.
fn best_meeting(grid: &Grid, prisoners: [Point; 2]) -> Option<(u32, usize)> {
    let entrance = |point| Some((point, (grid.cost(point)?, 0)));
    let border: Vec<_> = grid
        .size()
        .points()
        .filter(|&point| oracle::on_border(grid, point))
        .filter_map(entrance)
        .collect();
    let outside = oracle::relax(grid, &border, |(cost, steps), door| (cost + door, steps + 1));
    let [first, second] = prisoners.map(|prisoner| cost_and_steps_from(grid, prisoner));
    let meeting = |point @ Point { x, y }| {
        let (a, b, c) = (outside[y][x]?, first[y][x]?, second[y][x]?);
        Some((a.0 + b.0 + c.0 - 2 * grid.cost(point)?, a.1 + b.1 + c.1))
    };
    grid.size().points().filter_map(meeting).min()
}

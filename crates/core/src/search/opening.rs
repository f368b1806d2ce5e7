//! The checks with which a variant opens a task, so that all refuse the same input in the same way.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Error, Grid, Point};

/// Opens [`Solver::route`](crate::Solver::route), for a solver that takes doors up to
/// `highest_cost`. It breaks with the answer if that needs no search.
///
/// # Errors
/// If a door costs too much, or a point is outside the grid.
#[inline]
pub fn route(
    grid: &Grid,
    highest_cost: u8,
    from: Point,
    to: Point,
) -> Result<ControlFlow<Option<u32>>, Error> {
    grid.require_costs_up_to(highest_cost)?;
    let are_open = grid.are_open([from, to])?;
    Ok(if are_open && from != to { Continue(()) } else { Break(are_open.then_some(0)) })
}

/// Opens [`Solver::plan_nearest`](crate::Solver::plan_nearest). It returns the goal to steer at,
/// which is the closest in a straight line, or `None` if there are no goals.
///
/// # Errors
/// If a door costs too much, or a point is outside the grid.
#[inline]
pub fn nearest(
    grid: &Grid,
    highest_cost: u8,
    from: Point,
    goals: &[Point],
) -> Result<Option<Point>, Error> {
    grid.require_costs_up_to(highest_cost)?;
    grid.are_open(goals.iter().copied().chain([from]))?;
    Ok(goals.iter().copied().min_by_key(|goal| goal.steps_to(from)))
}

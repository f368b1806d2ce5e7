//! The checks with which a variant opens a task, so that all refuse the same input in the same way.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Error, Grid, Point, Source};

/// Opens [`Solver::field`](crate::Solver::field), for a solver that takes doors up to `highest_cost`.
///
/// # Errors
/// If a door costs too much, or a source is outside the grid.
#[inline]
pub fn field(grid: &Grid, highest_cost: u8, sources: &[Source]) -> Result<(), Error> {
    grid.require_costs_up_to(highest_cost)?;
    grid.are_open(sources.iter().map(|source| source.point())).map(drop)
}

/// Opens [`Solver::route`](crate::Solver::route). It breaks with the answer if that needs no search.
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

/// Opens [`Solver::nearest`](crate::Solver::nearest) and [`Solver::plan`](crate::Solver::plan). It
/// returns the endpoints to steer by: the first source that is not a wall, and the goal closest to that
/// which is not one. With `None`, no route exists.
///
/// # Errors
/// If a door costs too much, or a point is outside the grid.
#[inline]
pub fn nearest(
    grid: &Grid,
    highest_cost: u8,
    sources: &[Point],
    goals: &[Point],
) -> Result<Option<[Point; 2]>, Error> {
    grid.require_costs_up_to(highest_cost)?;
    grid.are_open(sources.iter().chain(goals).copied())?;
    let is_open = |point: &&Point| grid.cost(**point).is_some();
    Ok(sources.iter().find(is_open).and_then(|&from| {
        goals.iter().filter(is_open).min_by_key(|goal| goal.steps_to(from)).map(|&to| [from, to])
    }))
}

/// Opens both tasks of a rescue. It says whether neither prisoner is in a wall, so that the searches
/// are worth starting.
///
/// # Errors
/// If either prisoner is outside the grid, or any door costs more than 1.
#[inline]
pub fn rescue(grid: &Grid, prisoners: [Point; 2]) -> Result<bool, Error> {
    if grid.has_costs() { Err(Error::RescueWithCosts) } else { grid.are_open(prisoners) }
}

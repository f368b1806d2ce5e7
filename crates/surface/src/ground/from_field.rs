//! A route from a field that was found earlier.
//!
//! The field may be stale, or another ground's, or a copy that was scaled or rounded. A wrong route must never come
//! of that, so there are two checks:
//!
//! - *No cost is too high* if no start and no step could lower it, which is Bellman's condition. That takes a pass over
//!   the whole field, and is left out for one that this ground gave since its last edit.
//! - *The goal's cost is not too low* if the steps of its route add up to it.

use gridbreak_core::recovery::Recovery;
use gridbreak_core::{Distances, Grid, Point};

use super::Ground;
use crate::backtrack::Backtracker;
use crate::field::{distances, nearest};
use crate::memory::collect;
use crate::numbers::lesser;
use crate::{Error, Field, Reach, Route, Router, SearchParams, Start, Travel, WALL};

/// The route between the starts of a field and the nearest of some `goals`, or `None` if it reached none. The field
/// has these `costs`, and was found for these `params`.
///
/// # Errors
/// If a goal is outside, the field is older than an edit, or its numbers are not those of this `ground`.
pub fn route(
    ground: &Ground,
    costs: &[f64],
    params: &SearchParams,
    goals: &[Point],
) -> Result<Option<Route>, Error> {
    if params.extent != ground.extent() || costs.len() != ground.extent().cells() {
        return Err(Error::ForeignField);
    }
    if params.version != Some(ground.version) {
        if params.version.is_some_and(|version| version.ground == ground.version.ground) {
            return Err(Error::StaleField);
        }
        // It is the field of another ground, which may have the same costs.
        if first_wrong_cost(ground, costs, params)?.is_some_and(|cost| cost <= params.limit) {
            return Err(Error::ForeignField);
        }
    }
    backtrack(ground, costs, params, goals)
}

/// The route to `goal` in a copy of a field away from these `starts`, whose limit and age are not known.
///
/// # Errors
/// As [`route`]. After an edit, a copy that stops short of the goal is refused too, as nothing tells whether a limit
/// or an old wall stopped it.
pub fn route_in_copy(
    ground: &Ground,
    costs: &[f64],
    starts: impl IntoIterator<Item = impl Into<Start>>,
    goal: Point,
) -> Result<Option<Route>, Error> {
    if costs.len() != ground.extent().cells() {
        return Err(Error::ForeignField);
    }
    let params = ground.params(starts, Reach::default())?;
    let first_wrong = first_wrong_cost(ground, costs, &params)?;

    // A limit explains the missing costs above the highest that it has, and no others.
    let highest = costs.iter().copied().filter(|&cost| cost != WALL).fold(0.0, f64::max);
    if first_wrong.is_some_and(|cost| cost <= highest) {
        return Err(Error::ForeignField);
    }

    // A field from a start on a wall is empty, and does not show that start.
    let may_be_incomplete = first_wrong.is_some() || params.starts.is_empty();
    let misses_goal = costs[ground.extent().index(goal)?] == WALL;
    if may_be_incomplete && misses_goal && ground.is_edited() {
        return Err(Error::ForeignField);
    }
    backtrack(ground, costs, &params, &[goal])
}

/// The least cost to which a start or one step would lower any cell. Below that, none of the `costs` is too high.
fn first_wrong_cost(
    ground: &Ground,
    costs: &[f64],
    params: &SearchParams,
) -> Result<Option<f64>, Error> {
    if costs.iter().any(|cost| cost.is_nan() || *cost < 0.0) {
        return Err(Error::ForeignField);
    }
    if ground.has_any_angle() {
        return first_difference(ground, costs, params);
    }
    let mut least = WALL;
    let mut relax = |new: f64, old: f64| least = lesser(least, if new < old { new } else { WALL });
    for start in &params.starts {
        relax(start.cost, costs[start.cell as usize]);
    }
    ground.for_each_run(0..ground.extent().height(), params.travel, |run| {
        for ((from, price), &to) in costs[run.from..].iter().zip(run.prices).zip(&costs[run.to..]) {
            relax(from + price, to);
        }
    })?;
    Ok(Some(least).filter(|&least| least != WALL))
}

/// The least true cost that these `costs` do not have. With any angle no route's steps add up to its cost, and a new search
/// is faster than a check of each cell's triangles.
fn first_difference(
    ground: &Ground,
    costs: &[f64],
    params: &SearchParams,
) -> Result<Option<f64>, Error> {
    let mut field = Field::new();
    let reach = Reach { limit: None, ..params.reach() };
    Router::default().field(ground.surface()?, params.starts(), reach, &mut field)?;
    let mut least = WALL;
    for (&given, &found) in costs.iter().zip(field.as_slice()) {
        if given < found {
            return Err(Error::ForeignField);
        } else if given > found {
            least = lesser(least, found);
        }
    }
    Ok(Some(least).filter(|&least| least != WALL))
}

/// The route to the nearest of the `goals`, once it is known that no cost is too high.
fn backtrack(
    ground: &Ground,
    costs: &[f64],
    params: &SearchParams,
    goals: &[Point],
) -> Result<Option<Route>, Error> {
    for &goal in goals {
        ground.extent().index(goal)?;
    }
    let Some((goal, cost)) = nearest(ground.extent(), costs, goals) else { return Ok(None) };
    if ground.cost(goal).is_none() {
        return Err(Error::ForeignField);
    }
    let suits_a_grid = params.travel == Travel::Away
        && params.fractional_start_cost().is_none()
        && cost <= f64::from(Distances::MAX_COST);
    let route = match &ground.grid {
        Some(grid) if suits_a_grid => fewest_steps(grid, costs, params, goals, cost)?,
        _ => Backtracker::default().route(ground.surface()?, costs, params, goal)?,
    };
    let adds_up = route.cost == cost && route.cells.iter().all(|&cell| ground.cost(cell).is_some());
    if adds_up { Ok(Some(route)) } else { Err(Error::ForeignField) }
}

/// The route that a grid's solver would give: of those to a goal of this `cost`, one with the fewest steps.
fn fewest_steps(
    grid: &Grid,
    costs: &[f64],
    params: &SearchParams,
    goals: &[Point],
    cost: f64,
) -> Result<Route, Error> {
    let cost_at = |point: Point| costs[point.y * grid.size().width() + point.x];
    // A start that another reaches more cheaply begins no route.
    let mut starts = collect(params.starts())?;
    starts.retain(|start| start.cost <= cost && start.cost == cost_at(start.point));
    let starts = collect(starts.iter().map(|start| start.point))?;
    let mut goals = collect(goals.iter().copied())?;
    goals.retain(|&goal| cost_at(goal) == cost);

    let distances = distances(grid.size(), costs);
    let plan = Recovery::new().route(grid, &&distances, &starts, &goals, cost as u32);
    let cells = plan.ok_or(Error::ForeignField)?.into_routes().swap_remove(0);
    let steps = cells[1..].iter().map(|&cell| grid.cost(cell).map_or(WALL, f64::from));
    Ok(Route::new(cost_at(cells[0]) + steps.sum::<f64>(), cells))
}

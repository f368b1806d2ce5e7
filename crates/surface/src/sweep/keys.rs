//! The order in which windows are taken: by a cell's cost, and the best estimate of what is left.

use gridbreak_core::Point;

use super::square::SIDE;
use crate::aim::{Aim, place};
use crate::moving::direction::Direction;
use crate::moving::rules::{greater, lesser};
use crate::{Surface, WALL};

/// The key of one cell that has this `cost`.
#[inline(always)]
pub(super) fn of_cell(surface: &Surface, aim: &Aim, point: Point, cost: f64) -> f64 {
    let plain = aim.key(point, cost);
    let bound = || {
        let landmarks = surface.landmarks()?;
        Some(landmarks.bound(landmarks.lines.slot(point)?, aim.bearing.as_ref()?))
    };
    if cost == WALL { WALL } else { bound().map_or(plain, |bound| greater(cost + bound, plain)) }
}

/// The least key on a window's edge, whose cells have these `costs`. It runs from `first` to the right, or down.
#[inline(always)]
pub(super) fn of_edge(
    surface: &Surface,
    aim: &Aim,
    first: Point,
    line: Direction,
    costs: [f64; SIDE],
) -> f64 {
    let mut keys = costs;
    if let Some(crow) = aim.crow {
        let [x, y] = place(first);
        let [down, across] = line.offset().map(f64::from);
        for (key, step) in keys.iter_mut().zip((0..).map(f64::from)) {
            *key += crow.estimate([x + step * across, y + step * down]);
        }
    }
    let (Some(bearing), Some(landmarks)) = (&aim.bearing, surface.landmarks()) else {
        return least_of(keys);
    };
    let mut least = WALL;
    let slots = landmarks.lines.along(first, line);
    for ((key, cost), slot) in keys.into_iter().zip(costs).zip(slots) {
        // Landmarks only raise a key, and theirs are slow to fetch.
        if key < least {
            least = lesser(greater(cost + landmarks.bound(slot, bearing), key), least);
        }
    }
    least
}

/// Halves against halves, which takes four vector steps where a fold takes fifteen in a chain.
#[inline(always)]
fn least_of(mut keys: [f64; SIDE]) -> f64 {
    for half in [8, 4, 2, 1] {
        for at in 0..half {
            keys[at] = lesser(keys[at], keys[at + half]);
        }
    }
    keys[0]
}

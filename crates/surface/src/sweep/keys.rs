//! The order in which windows are taken: by a cell's cost, and the highest bound on what is left.

use gridbreak_core::Point;

use super::matrix::SIDE;
use crate::WALL;
use crate::moving::direction::Direction;
use crate::numbers::{greater, lesser};
use crate::target::{Target, coordinates};

/// The key of one cell that has this `cost`.
#[inline(always)]
pub(super) fn of_cell(target: &Target<'_>, point: Point, cost: f64) -> f64 {
    let key = target.key(point, cost);
    if cost != WALL
        && let Some(rest) = target.landmark_bound.and_then(|bound| bound.at(point))
    {
        return greater(cost + rest, key);
    }
    key
}

/// The least key on a window's edge, whose cells have these `costs`. It runs from `first` to the right, or down.
#[inline(always)]
pub(super) fn of_edge(
    target: &Target<'_>,
    first: Point,
    line: Direction,
    costs: [f64; SIDE],
) -> f64 {
    let mut keys = costs;
    if let Some(heuristic) = target.heuristic {
        let [x, y] = coordinates(first);
        let [down, across] = line.offset().map(f64::from);
        for (key, step) in keys.iter_mut().zip((0..).map(f64::from)) {
            *key += heuristic.estimate([x + step * across, y + step * down]);
        }
    }
    let Some(bound) = target.landmark_bound else {
        return least_of(keys);
    };
    let mut least = WALL;
    let slots = bound.boundaries().along(first, line);
    for ((key, cost), slot) in keys.into_iter().zip(costs).zip(slots) {
        // Landmarks only raise a key, and theirs are slow to fetch.
        if key < least {
            least = lesser(greater(cost + bound.at_slot(slot), key), least);
        }
    }
    least
}

/// A *tree reduction*, which takes four vector steps where a fold takes fifteen in a chain.
#[inline(always)]
fn least_of(mut keys: [f64; SIDE]) -> f64 {
    for half in [8, 4, 2, 1] {
        for at in 0..half {
            keys[at] = lesser(keys[at], keys[at + half]);
        }
    }
    keys[0]
}

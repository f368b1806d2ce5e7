//! Sorting pairs of a start and a goal into groups, each of which takes one search.
//!
//! Pairs with the same start can share a field away from it, and pairs with the same goal a field toward it. That
//! shared end is the group's *hub*.

use gridbreak_core::{Error, Point};
use gridbreak_surface::{Ground, Travel, collect};

use super::policy;

/// Some pairs, by their indices.
pub(super) enum PairGroup {
    /// A search for one route.
    Alone(usize),
    /// A field with this direction of travel.
    Shared(Travel, Vec<usize>),
}

/// A pair as its hub and its other end.
pub(super) fn hub_and_other([start, goal]: [Point; 2], travel: Travel) -> (Point, Point) {
    match travel {
        Travel::Away => (start, goal),
        Travel::Toward => (goal, start),
    }
}

/// Groups that hold each of the `pairs` on a `ground` once.
pub(super) fn group(pairs: &[[Point; 2]], ground: &Ground) -> Result<Vec<PairGroup>, Error> {
    let mut groups = Vec::new();
    groups.try_reserve_exact(pairs.len())?;
    let mut ungrouped = collect(0..pairs.len())?;

    // The end that has fewer distinct cells makes larger groups, so it goes first.
    let mut travels = vec![Travel::Away, Travel::Toward];
    if ground.has_any_angle() {
        // A field toward a goal has other errors than one away from a start, and a cost must be that of the route.
        travels.pop();
    }
    travels.sort_by_cached_key(|&travel| by_hub(pairs, &mut ungrouped, travel).count());

    for travel in travels {
        let mut rest = Vec::new();
        rest.try_reserve_exact(ungrouped.len())?;
        for indices in by_hub(pairs, &mut ungrouped, travel) {
            if policy::are_worth_a_field(indices.iter().map(|&index| pairs[index]), ground.extent())
            {
                groups.push(PairGroup::Shared(travel, collect(indices.iter().copied())?));
            } else {
                rest.extend(indices);
            }
        }
        ungrouped = rest;
    }
    ungrouped.sort_unstable();
    groups.extend(ungrouped.into_iter().map(PairGroup::Alone));
    Ok(groups)
}

/// Sorts the `indices` of some `pairs`, and gives each run of them that has one hub.
fn by_hub<'a>(
    pairs: &[[Point; 2]],
    indices: &'a mut [usize],
    travel: Travel,
) -> impl Iterator<Item = &'a [usize]> {
    let hub = move |&index: &usize| hub_and_other(pairs[index], travel).0;
    indices.sort_unstable_by_key(hub);
    indices.chunk_by(move |a, b| hub(a) == hub(b))
}

//! The three searches, and when each may stop.

use super::leg::Leg;
use crate::search::costs::Costs;
use crate::{Cell, Grid, Point, Source};

/// The three searches, cut short, as a variant runs them on its own scratch memory. In all of
/// them, the prisoners stand on floor.
pub trait Searches {
    /// Searches the `leg` of one prisoner, and returns the cost of the first border cell reached.
    ///
    /// Unless that cost is 0, it also finishes that level, and keeps the costs for `meet`.
    fn escape(&mut self, leg: Leg) -> Option<u32>;

    /// Searches inward from outside up to `limit`, and prices the cheapest meeting cell among
    /// those that all three searches reached.
    fn meet(&mut self, limit: u32) -> Option<u32>;
}

/// [`Searches`] that keep their costs, so that a plan can be recovered from them.
pub trait KeptSearches: Searches {
    /// The costs of one `leg`, once its search has run.
    fn costs(&self, leg: Leg) -> impl Costs;

    /// Calls `found` with each meeting cell whose price is `price`, the one that `meet` returned,
    /// and with its cost in each of the three searches.
    fn meetings(&self, price: u32, found: impl FnMut(Point, [u32; 3]));
}

/// The answer to `rescue`, with every search stopped as early as it can be.
///
/// Let the prisoners get out alone for `e1` and `e2`. A meeting cell that costs the first more
/// than `e1` cannot beat leaving separately, as the rest of the network alone costs the second at
/// least `e2`; likewise for the second. And one that costs more than `min(e1, e2)` from outside
/// is no better than meeting in the cell of the prisoner who is nearer the outside.
#[inline]
pub fn solve(searches: &mut impl Searches) -> Option<u32> {
    let exits = [searches.escape(Leg::First)?, searches.escape(Leg::Second)?];
    Some(cheaper_together(searches, exits, 0).unwrap_or(exits[0] + exits[1]))
}

/// The least price of meeting, if that beats leaving separately for these `exits`. The search from
/// outside goes some `spare` levels further than the price needs.
#[inline]
pub(crate) fn cheaper_together(
    searches: &mut impl Searches,
    exits: [u32; 2],
    spare: u32,
) -> Option<u32> {
    match exits[0].min(exits[1]) {
        0 => None,
        limit => searches.meet(limit + spare).filter(|&price| price < exits[0] + exits[1]),
    }
}

/// The price of meeting in a cell that each [`Leg`] reaches at these `costs`.
#[inline(always)]
pub fn price(costs: [u32; 3], is_door: bool) -> u32 {
    let [first, second, outside] = costs;
    first.wrapping_add(second).wrapping_add(outside).wrapping_sub(2 * u32::from(is_door))
}

/// Each border cell that can be entered from outside, at the cost of entering it.
pub fn entrances(grid: &Grid) -> impl Iterator<Item = Source> {
    grid.size().border().filter_map(|point| match grid.get(point)? {
        Cell::Floor => Some(Source::free(point)),
        Cell::Door => Some(Source::charged(point)),
        Cell::Wall => None,
    })
}

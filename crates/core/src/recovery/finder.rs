//! The search back for any [`Costs`](super::Costs), also one that answers only for single cells.

use std::cell::LazyCell;

use super::back::{Back, Until};
use super::trip::Trip;
use crate::{Distances, Point, Side, meter::reserved};

/// Cells to search back from, each with its cost. For the fewest steps, they come nearest first.
pub(super) trait Goals: Iterator<Item = (Point, u32)> + Clone {}

impl<I: Iterator<Item = (Point, u32)> + Clone> Goals for I {}

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    pub(super) back: Back,
    /// The costs that were asked for cell by cell, and the queue of the flood that asked.
    asked: Option<Distances>,
    queue: Vec<(Point, u32)>,
}

impl Finder {
    /// Makes `route` the fewest tight steps from home to one of `goals`, ends included.
    pub(super) fn route(
        &mut self,
        trip: &Trip<'_>,
        goals: impl Goals,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let found = self.search(trip, goals, Until::Home);
        found.map(|(home, steps)| self.back.squares.walk(home, steps, route))
    }

    /// [`Back::search`]. Costs are asked for cell by cell only once they have given no tight steps.
    pub(super) fn search(
        &mut self,
        trip: &Trip<'_>,
        goals: impl Goals,
        until: Until,
    ) -> Option<(Point, usize)> {
        let (Self { back, asked, queue }, mut points) = (self, goals.clone().map(|(goal, _)| goal));
        let asked = LazyCell::new(|| ask(asked.get_or_insert_default(), queue, trip, goals));
        back.search(trip, &mut points, until, &|| *asked)
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let asked = self.asked.as_ref().map_or(0, |asked| reserved(&asked.costs));
        self.back.scratch_bytes() + asked + reserved(&self.queue)
    }
}

/// Finds the cost of each cell that tight steps lead back to from `goals`, by a plain flood.
fn ask<'a>(
    asked: &'a mut Distances,
    queue: &mut Vec<(Point, u32)>,
    Trip { grid, costs, cap, .. }: &Trip<'_>,
    goals: impl Goals,
) -> &'a Distances {
    for (point, _) in queue.splice(.., goals) {
        _ = asked.set(point, Distances::UNREACHED);
    }
    asked.overwrite(grid.size());
    let mut taken = 0;
    while let Some(&(point, cost)) = queue.get(taken) {
        taken += 1;
        let Some(entry) = grid.cost(point).filter(|_| asked.get(point).is_none()) else { continue };
        _ = asked.set(point, cost);
        let Some(before) = cost.checked_sub(entry) else { continue };
        let sides =
            if before == *cap { u8::MAX } else { costs.neighbours_with_cost(point, before) };
        let tight = Side::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 == 1);
        queue.extend(tight.map(|side| (point.beside(side), before)));
    }
    asked
}

//! The search back for any [`Costs`](super::Costs), also one that answers only for single cells.

use super::back::{Back, Outcome, Until};
use super::trip::Trip;
use crate::meter::reserved;
use crate::{Distances, Point, Side};

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    pub(super) back: Back,
    /// The costs that were asked for cell by cell, and the cells that have one.
    asked: Option<Distances>,
    known: Vec<Point>,
}

impl Finder {
    /// Makes `route` the fewest tight steps from home to one of `goals`, which come nearest first.
    /// The cheapest of them costs `cost`.
    pub(super) fn route(
        &mut self,
        trip: &Trip<'_>,
        goals: impl Iterator<Item = Point> + Clone,
        cost: u32,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let goals = goals.map(|goal| (goal, cost));
        let Outcome::Home { point, steps } = self.search(trip, goals, Until::Home) else {
            return None;
        };
        self.back.walk(point, steps, route);
        Some(())
    }

    /// Searches back from `goals`, each of which comes with its cost.
    pub(super) fn search(
        &mut self,
        trip: &Trip<'_>,
        mut goals: impl Iterator<Item = (Point, u32)> + Clone,
        until: Until,
    ) -> Outcome {
        let points = || goals.clone().map(|(goal, _)| goal);
        let (mut first, mut again) = (points(), points());
        match self.back.search(trip, &mut first, until) {
            Outcome::NoTightSteps => {
                let costs =
                    ask(self.asked.get_or_insert_default(), &mut self.known, trip, &mut goals);
                self.back.search(&Trip { costs, ..*trip }, &mut again, until)
            }
            outcome => outcome,
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let asked = self.asked.as_ref().map_or(0, |asked| reserved(&asked.costs));
        self.back.scratch_bytes() + asked + reserved(&self.known)
    }
}

/// Finds the cost of each cell that tight steps lead back to from `goals`, by a plain flood.
fn ask<'a>(
    asked: &'a mut Distances,
    known: &mut Vec<Point>,
    trip: &Trip<'_>,
    goals: &mut dyn Iterator<Item = (Point, u32)>,
) -> &'a Distances {
    known.drain(..).for_each(|point| _ = asked.set(point, Distances::UNREACHED));
    asked.overwrite(trip.grid.size());
    let learn = |asked: &mut Distances, known: &mut Vec<Point>, point, cost| {
        if trip.entry(point).is_some() && asked.get(point).is_none() {
            known.extend(asked.set(point, cost).ok().map(|()| point));
        }
    };
    goals.for_each(|(goal, cost)| learn(asked, known, goal, cost));
    let mut taken = 0;
    while let Some(&point) = known.get(taken) {
        taken += 1;
        let cost_before = asked.get(point).zip(trip.entry(point));
        let Some(cost) = cost_before.and_then(|(cost, entry)| cost.checked_sub(entry)) else {
            continue;
        };
        let sides =
            if cost == trip.cap { u8::MAX } else { trip.costs.neighbours_with_cost(point, cost) };
        for side in Side::ALL.into_iter().filter(|&side| sides >> side as u8 & 1 == 1) {
            learn(asked, known, point.beside(side), cost);
        }
    }
    asked
}

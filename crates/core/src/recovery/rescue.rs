//! The plan of a rescue: two separate ways out, or three legs that meet.
//!
//! Many meeting cells may share the least price. They meet at the one with the fewest steps in
//! all, so that nobody doubles back.

use super::bitboard::{Bitboard, bit};
use super::query::{BackwardQuery, Sources};
use super::{
    Costs,
    back::{BackwardSearch, WhichRoute},
    border::border,
    doors,
};
use crate::guard;
use crate::rescue::{KeptSearches, Leg, cheaper_together};
use crate::{Grid, Plan, Point, Side, meter::reserved};

/// A meeting cell of the least price. The least of them is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The steps of the legs that have been counted so far.
    steps: u32,
    point: Point,
    /// What each leg costs.
    costs: [u32; 3],
}

#[derive(Clone, Debug, Default)]
pub(super) struct RescueRecovery {
    candidates: Vec<Candidate>,
    /// The cells of a walk with their steps from the source; and the same steps by slot and bit.
    queue: Vec<(Point, u32)>,
    steps: Vec<[u32; 64]>,
    /// For each slot, the cells on a cheapest route that the walk has yet to come to.
    unwalked: Vec<Bitboard>,
    /// For each leg, the route from its source to the meeting cell.
    routes: [Vec<Point>; 3],
}

impl RescueRecovery {
    /// Runs the `searches`, and returns their plan. On this `grid`, the prisoners stand on floor.
    pub(super) fn plan(
        &mut self,
        back: &mut BackwardSearch,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &mut impl KeptSearches,
    ) -> Option<Plan> {
        let exits = [searches.escape(Leg::First)?, searches.escape(Leg::Second)?];
        // One level further out than the answer needs, a door can still tie for the least price.
        let Some(price) = cheaper_together(searches, exits, 1) else {
            let mut alone =
                |who| leave(back, grid, &searches.costs(Leg::ALL[who]), prisoners[who], exits[who]);
            let (routes, cost) = (vec![alone(0)?, alone(1)?], exits[0] + exits[1]);
            let doors = doors(grid, &[&routes[0], &routes[1]], cost);
            return Some(Plan { cost, doors, routes, meeting: None });
        };
        let candidates = &mut self.candidates;
        candidates.clear();
        searches
            .meetings(price, |point, costs| candidates.push(Candidate { point, costs, steps: 0 }));

        let costs = Leg::ALL.map(|leg| searches.costs(leg));
        let trips = Leg::ALL.map(|leg| {
            let source = leg.prisoner(prisoners).map_or(Sources::Border, Sources::Cell);
            // Each search has finished the level of every candidate, so nothing is capped.
            let cap = candidates.iter().map(|it| it.costs[leg] + 1).max().unwrap_or(1);
            BackwardQuery { grid, costs: &costs[leg], cap, source }
        });
        if candidates.len() > 1 {
            trips.iter().for_each(|query| self.count_steps(back, query));
        }
        let point = self.candidates.iter().min()?.point;
        for leg in Leg::ALL {
            back.route(
                &trips[leg],
                &mut [point].into_iter(),
                WhichRoute::Any,
                &mut self.routes[leg],
            )?;
        }

        // Each prisoner walks to just before the meeting cell, and from there they walk out.
        let [first, second, shared] = &mut self.routes;
        shared.reverse();
        let [first, second] = [first, second].map(|route| &route[..route.len() - 1]);
        let routes = vec![[first, shared].concat(), [second, shared].concat()];
        let doors = doors(grid, &[first, second, shared], price);
        Some(Plan { cost: price, doors, routes, meeting: Some(point) })
    }

    /// Adds the steps of one leg's `query` to every candidate. A search back enters the cells of all
    /// cheapest routes to them, and then those cells are walked breadth first from the source.
    fn count_steps(&mut self, back: &mut BackwardSearch, query: &BackwardQuery<'_>) {
        back.enter_all(query, &mut self.candidates.iter().map(|it| it.point));
        let blocks = &back.blocks;

        self.queue.clear();
        self.unwalked.clear();
        guard::resize(&mut self.steps, blocks.all.len(), [0; 64]);
        for block in &blocks.all {
            self.queue.extend(
                (block.entered() & block.source).points(block.corner).map(|source| (source, 0)),
            );
            self.unwalked.push(block.entered() & !block.source);
        }
        let mut taken = 0;
        while let Some(&(point, steps)) = self.queue.get(taken) {
            taken += 1;
            self.steps[blocks.slot(point)][bit(point)] = steps;
            for side in Side::ALL {
                let next = point.beside(side);
                let Ok(slot) = query.grid.size().index(next).map(|_| blocks.slot(next)) else {
                    continue;
                };
                let cell = Bitboard::cell(next)
                    & self.unwalked[slot]
                    & blocks.all[slot].steps_to(side.opposite());
                if cell.any() {
                    self.unwalked[slot] &= !cell;
                    self.queue.push((next, steps + 1));
                }
            }
        }
        for Candidate { steps, point, .. } in &mut self.candidates {
            *steps += self.steps[blocks.slot(*point)][bit(*point)];
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let routes: usize = self.routes.iter().map(reserved).sum();
        reserved(&self.candidates)
            + reserved(&self.queue)
            + reserved(&self.steps)
            + reserved(&self.unwalked)
            + routes
    }
}

/// The route of one prisoner from `source` to the border, which costs `exit`.
fn leave(
    back: &mut BackwardSearch,
    grid: &Grid,
    costs: &dyn Costs,
    source: Point,
    exit: u32,
) -> Option<Vec<Point>> {
    // Only level 0 is left unfinished. After any other, the costs show the true exits.
    let cap = if exit == 0 { 0 } else { exit + 1 };
    let is_exit = |&point: &Point| match exit {
        0 => grid.cost(point) == Some(0),
        _ => costs.has_cost(point, exit),
    };
    let mut exits = border(grid.size(), source).filter(is_exit);
    let mut route = Vec::new();
    back.route(
        &BackwardQuery { grid, costs, cap, source: Sources::Cell(source) },
        &mut exits,
        WhichRoute::Any,
        &mut route,
    )?;
    Some(route)
}

//! The plan of a rescue in which the prisoners meet.
//!
//! Many meeting cells may share the least price. They meet at the one with the fewest steps in
//! all, so that nobody doubles back.

use super::back::Until;
use super::block::Block;
use super::finder::Finder;
use super::squares::Squares;
use super::trip::{Home, Trip};
use crate::meter::reserved;
use crate::rescue::{KeptSearches, Leg};
use crate::{Grid, Plan, Point, Side, Size};

/// A meeting cell of the least price.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    point: Point,
    /// What each leg costs.
    costs: [u32; 3],
    /// The steps of the legs that have been counted so far.
    steps: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meetings {
    /// Sorted by their points.
    candidates: Vec<Candidate>,
    /// Cells, with their steps from home.
    queue: Vec<(Point, usize)>,
    /// For each leg, the way from its home to the meeting cell.
    routes: [Vec<Point>; 3],
}

impl Meetings {
    pub(super) fn plan(
        &mut self,
        finder: &mut Finder,
        grid: &Grid,
        prisoners: [Point; 2],
        opened: &[Point],
        searches: &impl KeptSearches,
        price: u32,
    ) -> Option<Plan> {
        self.candidates.clear();
        searches.meetings(price, |point, costs| {
            self.candidates.push(Candidate { point, costs, steps: 0 })
        });
        self.candidates.sort_unstable_by_key(|candidate| candidate.point);

        let costs = Leg::ALL.map(|leg| searches.costs(leg as usize));
        let trips = Leg::ALL.map(|leg| {
            let home = leg.prisoner(prisoners).map_or(Home::Border, Home::Cell);
            // Each search has finished the level of every candidate, so nothing is capped.
            let cap = self.candidates.iter().map(|it| it.costs[leg] + 1).max().unwrap_or(1);
            Trip { grid, opened, costs: &costs[leg], cap, home }
        });
        if self.candidates.len() > 1 {
            Leg::ALL.into_iter().for_each(|leg| self.count_steps(finder, leg, &trips[leg]));
        }
        let meeting = *self.candidates.iter().min_by_key(|candidate| candidate.steps)?;
        for leg in Leg::ALL {
            let goal = std::iter::once(meeting.point);
            finder.route(&trips[leg], goal, meeting.costs[leg], &mut self.routes[leg])?;
        }

        // Each prisoner walks to just before the meeting cell, and from there they walk out.
        let [first, second, shared] = &mut self.routes;
        first.pop();
        second.pop();
        shared.reverse();
        Some(Plan {
            cost: price,
            doors: trips[Leg::First].doors(&[first, second, shared], price),
            routes: vec![[&first[..], shared].concat(), [&second[..], shared].concat()],
            meeting: Some(meeting.point),
        })
    }

    /// Adds the steps of one `leg` to every candidate. A search back enters the cells of all
    /// cheapest routes to them, and then those cells are walked breadth first from home.
    fn count_steps(&mut self, finder: &mut Finder, leg: Leg, trip: &Trip<'_>) {
        let goals = self.candidates.iter().map(|it| (it.point, it.costs[leg]));
        finder.search(trip, goals, Until::NothingIsLeft);
        let squares = &mut finder.back.squares;

        self.queue.clear();
        for square in &mut squares.all {
            let homes = square.home & square.open & !square.fresh;
            square.fresh |= homes;
            self.queue.extend(homes.points(square.corner).map(|home| (home, 0)));
        }
        let mut taken = 0;
        while let Some(&(point, steps)) = self.queue.get(taken) {
            taken += 1;
            if let Ok(at) = self.candidates.binary_search_by_key(&point, |it| it.point) {
                self.candidates[at].steps += steps;
            }
            for side in Side::ALL {
                if step_forward(squares, trip.grid.size(), point, side) {
                    self.queue.push((point.beside(side), steps + 1));
                }
            }
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let routes: usize = self.routes.iter().map(reserved).sum();
        reserved(&self.candidates) + reserved(&self.queue) + routes
    }
}

/// Whether the step from `point` to one `side` is tight, and leads to a cell that the search back
/// entered. That cell is made fresh again, so that it is walked only once.
#[inline(always)]
fn step_forward(squares: &mut Squares, size: Size, point: Point, side: Side) -> bool {
    let (next, back) = (point.beside(side), side.opposite());
    if size.index(next).is_err() {
        return false;
    }
    let slot = squares.slot(next);
    let square = &mut squares.all[slot];
    let tight = square.toward[back] | square.away[back];
    let walked = Block::cell(next) & tight & square.open & !square.fresh;
    square.fresh |= walked;
    walked.any()
}

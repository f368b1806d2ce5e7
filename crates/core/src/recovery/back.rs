//! The search back over tight steps, for the fewest of them.
//!
//! It is A*. A cell's *bound* is the steps taken to it, plus the estimate of those that are left.
//! A step toward home keeps the bound, and any other is a *detour* that raises it by a fixed
//! amount. So only detours are counted (Hadlock's rule), and this is one more 0-1 search:
//!
//! ```text
//! for each bound:
//!     enter the goals of that estimate, and take the detours that lead to it
//!     for each square in which cells wait:
//!         flood from them, by steps toward home only
//!         let such steps cross into the squares around
//!         keep the flood, for its detours
//! ```

use std::collections::VecDeque;

use super::block::Block;
use super::squares::{Slot, Squares};
use super::trip::Trip;
use crate::meter::reserved;
use crate::search::patch::{WIDTH, corner_of};
use crate::{Point, Side};

/// Some cells of one square, whose detours lead to `bound`.
#[derive(Clone, Copy, Debug)]
struct Detours {
    slot: Slot,
    cells: Block,
    bound: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Home,
    /// It enters every cell that lies on a cheapest route to a goal.
    NothingIsLeft,
}

/// How a search back ended.
pub(super) enum Outcome {
    Home {
        point: Point,
        steps: usize,
    },
    NothingIsLeft,
    /// The costs do not give the tight steps of a whole square.
    NoTightSteps,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Back {
    pub(super) squares: Squares,
    /// The squares in which cells wait. The newest is taken first, which heads straight for home.
    now: Vec<Slot>,
    /// In order of their bounds.
    later: VecDeque<Detours>,
}

impl Back {
    /// Searches back from `goals`. To find the fewest steps, they must come nearest first.
    pub(super) fn search(
        &mut self,
        trip: &Trip<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        until: Until,
    ) -> Outcome {
        self.squares.reset(trip.grid.size());
        self.now.clear();
        self.later.clear();
        let mut goals = goals.map(|goal| (trip.home.estimate(goal), goal)).peekable();
        loop {
            let mut bound = match (goals.peek(), self.later.front()) {
                (None, None) => return Outcome::NothingIsLeft,
                (None, Some(detours)) => detours.bound,
                (Some(goal), detours) => detours.map_or(goal.0, |it| it.bound.min(goal.0)),
            };
            while let Some((_, goal)) = goals.next_if(|&(estimate, _)| estimate == bound) {
                let slot = self.squares.come_to(trip, corner_of(goal));
                self.enter(slot, Block::cell(goal), Side::North);
            }
            while let Some(&detours) = self.later.front().filter(|it| it.bound == bound) {
                self.later.pop_front();
                self.take_detours(trip, detours);
            }
            while let Some(slot) = self.now.pop() {
                let square = &mut self.squares.all[slot];
                if !square.is_tight {
                    match trip.costs.tight_steps(&trip.patch(square.corner)) {
                        Some(steps) => square.keep_tight(steps),
                        None => return Outcome::NoTightSteps,
                    }
                }
                let mut cells = square.flood();
                if self.now.is_empty() && self.later.is_empty() && goals.peek().is_none() {
                    let detours;
                    (cells, detours) = square.follow_corridor(cells);
                    bound += detours * trip.home.detour();
                }
                if let Some(point) = (cells & square.home).points(square.corner).next()
                    && until == Until::Home
                {
                    // At home the estimate is 0, so the bound is the steps taken.
                    return Outcome::Home { point, steps: bound };
                }
                let (corner, toward) = (square.corner, square.toward);
                self.cross(trip, corner, cells, toward);
                self.later.push_back(Detours { slot, cells, bound: bound + trip.home.detour() });
            }
        }
    }

    #[inline(always)]
    fn take_detours(&mut self, trip: &Trip<'_>, Detours { slot, cells, .. }: Detours) {
        let square = &mut self.squares.all[slot];
        let (corner, away, entered) = (square.corner, square.away, square.step(cells, square.away));
        self.let_wait(slot, entered);
        self.cross(trip, corner, cells, away);
    }

    /// Takes those `steps` from some `cells` that leave the square at `corner`.
    #[inline(always)]
    fn cross(&mut self, trip: &Trip<'_>, corner: Point, cells: Block, steps: [Block; 4]) {
        self.cross_to(Side::North, trip, corner, cells & steps[Side::North]);
        self.cross_to(Side::West, trip, corner, cells & steps[Side::West]);
        self.cross_to(Side::East, trip, corner, cells & steps[Side::East]);
        self.cross_to(Side::South, trip, corner, cells & steps[Side::South]);
    }

    #[inline(always)]
    fn cross_to(&mut self, side: Side, trip: &Trip<'_>, corner: Point, cells: Block) {
        if cells.across(side).any() {
            let (across, down) = side.offset();
            let next = Point::new(
                corner.x.wrapping_add_signed(across * WIDTH as isize),
                corner.y.wrapping_add_signed(down * WIDTH as isize),
            );
            let slot = self.squares.come_to(trip, next);
            self.enter(slot, cells.across(side), side);
        }
    }

    #[inline(always)]
    fn enter(&mut self, slot: Slot, cells: Block, side: Side) {
        let entered = self.squares.all[slot].enter(cells, side);
        self.let_wait(slot, entered);
    }

    #[inline(always)]
    fn let_wait(&mut self, slot: Slot, entered: Block) {
        let waiting = &mut self.squares.all[slot].waiting;
        if entered.any() && !waiting.any() {
            self.now.push(slot);
        }
        *waiting |= entered;
    }

    /// Makes `route` the way from `home` back along the `steps` that led there, ends included.
    pub(super) fn walk(&self, home: Point, steps: usize, route: &mut Vec<Point>) {
        route.clear();
        route.resize(steps + 1, home);
        let (mut point, mut rest) = (home, route[1..].iter_mut());
        while rest.len() > 0 {
            point = self.squares.all[self.squares.slot(point)].walk(point, &mut rest);
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let later = self.later.capacity() * size_of::<Detours>();
        self.squares.scratch_bytes() + reserved(&self.now) + later
    }
}

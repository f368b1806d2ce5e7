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

use super::squares::{Slot, Square, Squares};
use super::{block::Block, trip::Trip};
use crate::search::patch::{WIDTH, corner_of};
use crate::{Point, Side, meter::reserved};

/// Some cells of one square, whose detours lead to `bound`.
#[derive(Clone, Copy, Debug)]
struct Detours {
    slot: Slot,
    cells: Block,
    bound: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Until {
    #[default]
    Home,
    NothingIsLeft,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Back {
    pub(super) squares: Squares,
    until: Until,
    /// The bound of the cells that wait now.
    bound: usize,
    /// The squares in which cells wait. The newest is taken first, which heads straight for home.
    now: Vec<Slot>,
    /// In order of their bounds.
    later: VecDeque<Detours>,
}

impl Back {
    /// Makes `route` the fewest tight steps from home to one of `goals`, ends included. The goals come
    /// in order of their estimates.
    pub(super) fn route(
        &mut self,
        trip: &Trip<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let (home, steps) = self.search(trip, goals, Until::Home)?;
        self.squares.walk(home, steps, route);
        Some(())
    }

    /// Enters every cell that lies on a cheapest route to one of `goals`, and keeps every tight step.
    pub(super) fn enter_all(&mut self, trip: &Trip<'_>, goals: &mut dyn Iterator<Item = Point>) {
        self.search(trip, goals, Until::NothingIsLeft);
    }

    /// Returns the home that it reaches, with the steps to it.
    fn search(
        &mut self,
        trip: &Trip<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        until: Until,
    ) -> Option<(Point, usize)> {
        self.until = until;
        self.squares.reset(trip.grid.size());
        self.now.clear();
        self.later.clear();
        let mut goals = goals.map(|goal| (trip.home.estimate(goal), goal)).peekable();
        loop {
            let bounds = [
                goals.peek().map(|&(estimate, _)| estimate),
                self.later.front().map(|it| it.bound),
            ];
            self.bound = bounds.into_iter().flatten().min()?;
            while let Some((_, goal)) = goals.next_if(|&(estimate, _)| estimate == self.bound) {
                self.enter_goal(trip, goal);
            }
            while let Some(&detours) = self.later.front().filter(|it| it.bound == self.bound) {
                self.later.pop_front();
                self.take_detours(trip, detours);
            }
            while let Some(slot) = self.now.pop() {
                let is_alone =
                    self.now.is_empty() && self.later.is_empty() && goals.peek().is_none();
                if let Some(home) = self.visit(trip, slot, is_alone) {
                    // At home the estimate is 0, so the bound is the steps taken.
                    return Some((home, self.bound));
                }
            }
        }
    }

    fn enter_goal(&mut self, trip: &Trip<'_>, goal: Point) {
        let slot = self.squares.come_to(trip, corner_of(goal));
        // No step enters a goal, so any side will do.
        self.let_wait(slot, |square| square.enter(Block::cell(goal), Side::North));
    }

    /// Floods one square, and passes the flood on. Returns the home that ends the search, if it gets there.
    #[inline(always)]
    fn visit(&mut self, trip: &Trip<'_>, slot: Slot, is_alone: bool) -> Option<Point> {
        let square = &mut self.squares.all[slot];
        square.keep_only_tight_steps(trip);
        let mut cells = square.flood();
        // The corridor shortcut: if nothing else waits, the next bounds all belong to this square.
        if is_alone {
            let detours;
            (cells, detours) = square.follow_corridor(cells);
            self.bound += detours * trip.home.detour();
        }
        let (corner, toward) = (square.corner, square.toward);
        if self.until == Until::Home && (cells & square.home).any() {
            return (cells & square.home).points(corner).next();
        }
        self.cross(trip, corner, cells, toward);
        self.later.push_back(Detours { slot, cells, bound: self.bound + trip.home.detour() });
        None
    }

    fn take_detours(&mut self, trip: &Trip<'_>, Detours { slot, cells, .. }: Detours) {
        let Square { corner, away, .. } = self.squares.all[slot];
        self.let_wait(slot, |square| square.step(cells, away));
        self.cross(trip, corner, cells, away);
    }

    /// Takes those `steps` from some `cells` that leave the square at `corner`.
    #[inline(always)]
    fn cross(&mut self, trip: &Trip<'_>, corner: Point, cells: Block, steps: [Block; 4]) {
        // Written out, as the compiler does not unroll the loop, and each side has its own shifts.
        self.cross_to(Side::North, trip, corner, cells & steps[Side::North]);
        self.cross_to(Side::West, trip, corner, cells & steps[Side::West]);
        self.cross_to(Side::East, trip, corner, cells & steps[Side::East]);
        self.cross_to(Side::South, trip, corner, cells & steps[Side::South]);
    }

    #[inline(always)]
    fn cross_to(&mut self, side: Side, trip: &Trip<'_>, corner: Point, cells: Block) {
        if cells.across(side).any() {
            let slot = self.squares.come_to(trip, (0..WIDTH).fold(corner, |at, _| at.beside(side)));
            // No U-turn: the step straight back would cost a crossing, and enter nothing.
            if self.until == Until::Home {
                self.squares.all[slot].forbid(side.opposite(), cells.across(side));
            }
            self.let_wait(slot, |square| square.enter(cells.across(side), side));
        }
    }

    /// Lets the cells that `enter` returns wait in their square for a flood.
    #[inline(always)]
    fn let_wait(&mut self, slot: Slot, enter: impl FnOnce(&mut Square) -> Block) {
        let square = &mut self.squares.all[slot];
        let entered = enter(square);
        if entered.any() && !square.waiting.any() {
            self.now.push(slot);
        }
        square.waiting |= entered;
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let later = self.later.capacity() * size_of::<Detours>();
        self.squares.scratch_bytes() + reserved(&self.now) + later
    }
}

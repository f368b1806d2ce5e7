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

use super::squares::{Slot, Square, Squares, corner_beside};
use super::{block::Block, trip::Trip};
use crate::search::patch::corner_of;
use crate::{Point, Side, meter::reserved};

/// Some cells of one square, whose detours lead to `bound`.
#[derive(Clone, Copy, Debug)]
struct Detours {
    slot: Slot,
    cells: Block,
    bound: usize,
}

/// Which of the cheapest routes with the fewest steps a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Wanted {
    /// The search stops as soon as it gets home.
    #[default]
    Any,
    /// It finishes that bound, so that each cell knows all its ways on. With no detour it need not:
    /// it goes up or down before it goes across, and so comes by the first route anyway.
    First,
    /// It goes on until nothing is left.
    Every,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Back {
    pub(super) squares: Squares,
    wanted: Wanted,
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
        wanted: Wanted,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let (home, steps) = if wanted == Wanted::First {
            self.search::<true>(trip, goals, wanted)
        } else {
            self.search::<false>(trip, goals, wanted)
        }?;
        self.squares.walk(home, steps, route);
        Some(())
    }

    /// Enters every cell that lies on a cheapest route to one of `goals`, and keeps every tight step.
    pub(super) fn enter_all(&mut self, trip: &Trip<'_>, goals: &mut dyn Iterator<Item = Point>) {
        self.search::<false>(trip, goals, Wanted::Every);
    }

    /// Returns the home that it reaches, with the steps to it. The first route has code of its own, as to keep
    /// every step would cost the others a tenth of their time.
    fn search<const IS_FIRST: bool>(
        &mut self,
        trip: &Trip<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        wanted: Wanted,
    ) -> Option<(Point, usize)> {
        self.wanted = wanted;
        self.squares.reset(trip.grid.size());
        self.now.clear();
        self.later.clear();
        let mut goals = goals.map(|goal| (trip.home.estimate(goal), goal)).peekable();
        let (straight, mut found) = (goals.peek()?.0, None);
        while found.is_none() {
            let bounds = [
                goals.peek().map(|&(estimate, _)| estimate),
                self.later.front().map(|it| it.bound),
            ];
            self.bound = bounds.into_iter().flatten().min()?;
            while let Some((_, goal)) = goals.next_if(|&(estimate, _)| estimate == self.bound) {
                self.enter_goal::<IS_FIRST>(trip, goal);
            }
            while let Some(&detours) = self.later.front().filter(|it| it.bound == self.bound) {
                self.later.pop_front();
                self.take_detours::<IS_FIRST>(trip, detours);
            }
            while let Some(slot) = self.now.pop() {
                found = found.or(self.visit::<IS_FIRST>(trip, slot));
                if found.is_some() && (!IS_FIRST || self.bound == straight) {
                    break;
                }
            }
        }
        // At home the estimate is 0, so the bound is the steps taken.
        found.map(|home| (home, self.bound))
    }

    fn enter_goal<const IS_FIRST: bool>(&mut self, trip: &Trip<'_>, goal: Point) {
        let slot = self.squares.come_to(trip, corner_of(goal));
        // No step enters a goal, so any side will do.
        self.let_wait::<IS_FIRST>(slot, |square| {
            square.enter::<IS_FIRST>(Block::cell(goal), Side::North)
        });
    }

    /// Floods one square, and passes the flood on. Returns the home that ends the search, if it gets there.
    #[inline(always)]
    fn visit<const IS_FIRST: bool>(&mut self, trip: &Trip<'_>, slot: Slot) -> Option<Point> {
        let square = &mut self.squares.all[slot];
        square.keep_only_tight_steps(trip);
        let cells = square.flood::<IS_FIRST>();
        let (corner, toward) = (square.corner, square.toward);
        let is_home = (cells & square.home).any() && self.wanted != Wanted::Every;
        let home = if is_home { (cells & square.home).points(corner).next() } else { None };
        if is_home && !IS_FIRST {
            return home;
        }
        self.cross::<IS_FIRST>(trip, corner, cells, toward);
        self.later.push_back(Detours { slot, cells, bound: self.bound + trip.home.detour() });
        home
    }

    fn take_detours<const IS_FIRST: bool>(
        &mut self,
        trip: &Trip<'_>,
        Detours { slot, cells, .. }: Detours,
    ) {
        let Square { corner, away, .. } = self.squares.all[slot];
        self.let_wait::<IS_FIRST>(slot, |square| square.step::<IS_FIRST>(cells, away));
        self.cross::<IS_FIRST>(trip, corner, cells, away);
    }

    /// Takes those `steps` from some `cells` that leave the square at `corner`.
    #[inline(always)]
    fn cross<const IS_FIRST: bool>(
        &mut self,
        trip: &Trip<'_>,
        corner: Point,
        cells: Block,
        steps: [Block; 4],
    ) {
        // Written out, as the compiler does not unroll the loop, and each side has its own shifts.
        self.cross_to::<IS_FIRST>(Side::West, trip, corner, cells & steps[Side::West]);
        self.cross_to::<IS_FIRST>(Side::East, trip, corner, cells & steps[Side::East]);
        self.cross_to::<IS_FIRST>(Side::North, trip, corner, cells & steps[Side::North]);
        self.cross_to::<IS_FIRST>(Side::South, trip, corner, cells & steps[Side::South]);
    }

    #[inline(always)]
    fn cross_to<const IS_FIRST: bool>(
        &mut self,
        side: Side,
        trip: &Trip<'_>,
        corner: Point,
        cells: Block,
    ) {
        if cells.across(side).any() {
            let slot = self.squares.come_to(trip, corner_beside(corner, side));
            // No U-turn: the step straight back would cost a crossing, and enter nothing.
            if self.wanted != Wanted::Every {
                self.squares.all[slot].forbid(side.opposite(), cells.across(side));
            }
            self.let_wait::<IS_FIRST>(slot, |square| {
                square.enter::<IS_FIRST>(cells.across(side), side)
            });
        }
    }

    /// Lets the cells that `enter` returns wait in their square for a flood.
    #[inline(always)]
    fn let_wait<const IS_FIRST: bool>(
        &mut self,
        slot: Slot,
        enter: impl FnOnce(&mut Square) -> Block,
    ) {
        let square = &mut self.squares.all[slot];
        if IS_FIRST {
            square.catch_up(self.bound);
        }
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

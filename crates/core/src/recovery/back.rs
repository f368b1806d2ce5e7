//! The search back over tight steps, for the fewest of them.
//!
//! It is A*. A cell's *bound* is the steps taken to it, plus the estimate of those that are left.
//! A step toward the source keeps the bound, and any other is a *detour* that raises it by a fixed
//! amount. So only detours are counted (Hadlock's rule), and this is one more 0-1 search:
//!
//! ```text
//! for each bound:
//!     enter the goals of that estimate, and take the detours that lead to it
//!     for each block in which cells wait:
//!         flood from them, by steps toward the source only
//!         let such steps cross into the blocks around
//!         keep the flood, for its detours
//! ```

use std::collections::VecDeque;

use super::blocks::{Block, Blocks, Slot, corner_beside};
use super::{bitboard::Bitboard, query::BackwardQuery};
use crate::search::patch::corner_of;
use crate::{Point, Side, meter::reserved};

/// Some cells of one block, whose detours lead to `bound`.
#[derive(Clone, Copy, Debug)]
struct Detours {
    slot: Slot,
    cells: Bitboard,
    bound: usize,
}

/// Which of the cheapest routes with the fewest steps a search is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum WhichRoute {
    /// The search stops as soon as it gets to a source.
    #[default]
    Any,
    /// It finishes that bound, so that each cell knows all its ways on. With no detour it need not:
    /// it goes up or down before it goes across, and so comes by the first route anyway.
    First,
    /// It goes on until nothing is left.
    Every,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BackwardSearch {
    pub(super) blocks: Blocks,
    wanted: WhichRoute,
    /// The bound of the cells that wait now.
    bound: usize,
    /// The blocks in which cells wait. The newest is taken first, which heads straight for the source.
    now: Vec<Slot>,
    /// In order of their bounds.
    later: VecDeque<Detours>,
}

impl BackwardSearch {
    /// Makes `route` the fewest tight steps from the source to one of `goals`, ends included. The goals come
    /// in order of their estimates.
    pub(super) fn route(
        &mut self,
        query: &BackwardQuery<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        wanted: WhichRoute,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let (source, steps) = if wanted == WhichRoute::First {
            self.search::<true>(query, goals, wanted)
        } else {
            self.search::<false>(query, goals, wanted)
        }?;
        self.blocks.walk(source, steps, route);
        Some(())
    }

    /// Enters every cell that lies on a cheapest route to one of `goals`, and keeps every tight step.
    pub(super) fn enter_all(
        &mut self,
        query: &BackwardQuery<'_>,
        goals: &mut dyn Iterator<Item = Point>,
    ) {
        self.search::<false>(query, goals, WhichRoute::Every);
    }

    /// Returns the source that it reaches, with the steps to it. The first route has code of its own, as to keep
    /// every step would cost the others a tenth of their time.
    fn search<const IS_FIRST: bool>(
        &mut self,
        query: &BackwardQuery<'_>,
        goals: &mut dyn Iterator<Item = Point>,
        wanted: WhichRoute,
    ) -> Option<(Point, usize)> {
        self.wanted = wanted;
        self.blocks.reset(query.grid.size());
        self.now.clear();
        self.later.clear();
        let mut goals = goals.map(|goal| (query.source.estimate(goal), goal)).peekable();
        let (straight, mut found) = (goals.peek()?.0, None);
        while found.is_none() {
            let bounds = [
                goals.peek().map(|&(estimate, _)| estimate),
                self.later.front().map(|it| it.bound),
            ];
            self.bound = bounds.into_iter().flatten().min()?;
            while let Some((_, goal)) = goals.next_if(|&(estimate, _)| estimate == self.bound) {
                self.enter_goal::<IS_FIRST>(query, goal);
            }
            while let Some(&detours) = self.later.front().filter(|it| it.bound == self.bound) {
                self.later.pop_front();
                self.take_detours::<IS_FIRST>(query, detours);
            }
            while let Some(slot) = self.now.pop() {
                found = found.or(self.visit::<IS_FIRST>(query, slot));
                if found.is_some() && (!IS_FIRST || self.bound == straight) {
                    break;
                }
            }
        }
        // At the source the estimate is 0, so the bound is the steps taken.
        found.map(|source| (source, self.bound))
    }

    fn enter_goal<const IS_FIRST: bool>(&mut self, query: &BackwardQuery<'_>, goal: Point) {
        let slot = self.blocks.come_to(query, corner_of(goal));
        // No step enters a goal, so any side will do.
        self.let_wait::<IS_FIRST>(slot, |block| {
            block.enter::<IS_FIRST>(Bitboard::cell(goal), Side::North)
        });
    }

    /// Floods one block, and passes the flood on. Returns the source that ends the search, if it gets there.
    #[inline(always)]
    fn visit<const IS_FIRST: bool>(
        &mut self,
        query: &BackwardQuery<'_>,
        slot: Slot,
    ) -> Option<Point> {
        let block = &mut self.blocks.all[slot];
        block.keep_only_tight_steps(query);
        let cells = block.flood::<IS_FIRST>();
        let (corner, toward) = (block.corner, block.toward);
        let is_source = (cells & block.source).any() && self.wanted != WhichRoute::Every;
        let source = if is_source { (cells & block.source).points(corner).next() } else { None };
        if is_source && !IS_FIRST {
            return source;
        }
        self.cross::<IS_FIRST>(query, corner, cells, toward);
        self.later.push_back(Detours { slot, cells, bound: self.bound + query.source.detour() });
        source
    }

    fn take_detours<const IS_FIRST: bool>(
        &mut self,
        query: &BackwardQuery<'_>,
        Detours { slot, cells, .. }: Detours,
    ) {
        let Block { corner, away, .. } = self.blocks.all[slot];
        self.let_wait::<IS_FIRST>(slot, |block| block.step::<IS_FIRST>(cells, away));
        self.cross::<IS_FIRST>(query, corner, cells, away);
    }

    /// Takes those `steps` from some `cells` that leave the block at `corner`.
    #[inline(always)]
    fn cross<const IS_FIRST: bool>(
        &mut self,
        query: &BackwardQuery<'_>,
        corner: Point,
        cells: Bitboard,
        steps: [Bitboard; 4],
    ) {
        // Written out, as the compiler does not unroll the loop, and each side has its own shifts.
        self.cross_to::<IS_FIRST>(Side::West, query, corner, cells & steps[Side::West]);
        self.cross_to::<IS_FIRST>(Side::East, query, corner, cells & steps[Side::East]);
        self.cross_to::<IS_FIRST>(Side::North, query, corner, cells & steps[Side::North]);
        self.cross_to::<IS_FIRST>(Side::South, query, corner, cells & steps[Side::South]);
    }

    #[inline(always)]
    fn cross_to<const IS_FIRST: bool>(
        &mut self,
        side: Side,
        query: &BackwardQuery<'_>,
        corner: Point,
        cells: Bitboard,
    ) {
        if cells.across(side).any() {
            let slot = self.blocks.come_to(query, corner_beside(corner, side));
            // No U-turn: the step straight back would cost a crossing, and enter nothing.
            if self.wanted != WhichRoute::Every {
                self.blocks.all[slot].forbid(side.opposite(), cells.across(side));
            }
            self.let_wait::<IS_FIRST>(slot, |block| {
                block.enter::<IS_FIRST>(cells.across(side), side)
            });
        }
    }

    /// Lets the cells that `enter` returns wait in their block for a flood.
    #[inline(always)]
    fn let_wait<const IS_FIRST: bool>(
        &mut self,
        slot: Slot,
        enter: impl FnOnce(&mut Block) -> Bitboard,
    ) {
        let block = &mut self.blocks.all[slot];
        if IS_FIRST {
            block.catch_up(self.bound);
        }
        let entered = enter(block);
        if entered.any() && !block.waiting.any() {
            self.now.push(slot);
        }
        block.waiting |= entered;
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let later = self.later.capacity() * size_of::<Detours>();
        self.blocks.scratch_bytes() + reserved(&self.now) + later
    }
}

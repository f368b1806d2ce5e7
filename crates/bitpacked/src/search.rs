//! The search itself: enter, flood, touch.

use std::mem;

use fearless_simd::Simd;
use gridbreak_core::Point;
use gridbreak_core::meter::Meter;

use crate::board::{Board, FLOOR, FRESH, GOAL, Stack, touched_at};
use crate::costs::Costs;
use crate::tile::Tile;
use crate::work_list::{Lent, WorkList};

#[derive(Clone, Debug, Default)]
pub(crate) struct Search<M> {
    pub(crate) board: Board,
    pub(crate) meter: M,
    /// The work lists of the even levels and of the odd ones.
    lists: [WorkList; 2],
    level: u32,
}

impl<M: Meter> Search<M> {
    /// Begins a search of the board, at level 0 and with no source.
    pub(crate) fn start(&mut self) {
        self.lists.iter_mut().for_each(|list| list.reset(self.board.layout().tiles()));
        self.level = 0;
        self.meter.start();
    }

    /// Makes `point` a source at the current level, as if the level before had touched it.
    pub(crate) fn seed(&mut self, point: Point) {
        self.board.insert(touched_at(self.level + 1), point);
        self.lists[self.level as usize % 2]
            .lend()
            .push_if(true, self.board.layout().tile_of(point));
    }

    /// Steps onto the goal cells from outside: floor is entered at level 0, and doors at 1. They
    /// are goals no longer.
    #[inline(always)]
    pub(crate) fn seed_goals<S: Simd>(&mut self, simd: S) {
        let [now, next] = &mut self.lists;
        let mut frontier =
            Frontier { stacks: self.board.stacks(), now: now.lend(), next: next.lend(), level: 0 };
        for tile in 0..frontier.stacks.len() {
            let goals = Tile::load(simd, &mem::take(&mut frontier.stacks[tile][GOAL]));
            frontier.touch(tile, goals);
        }
    }

    /// Runs until it reaches a goal cell, and returns its cost; or until level `limit` is over or
    /// no tile is left. It can be resumed. If there are `costs`, it records each cell's.
    #[inline(always)]
    pub(crate) fn run<S: Simd>(
        &mut self,
        simd: S,
        limit: u32,
        mut costs: Option<&mut Costs>,
    ) -> Option<u32> {
        let stride = self.board.layout().stride();
        let [even, odd] = &mut self.lists;
        let (now, next) = if self.level.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        let mut frontier = Frontier {
            stacks: self.board.stacks(),
            now: now.lend(),
            next: next.lend(),
            level: self.level,
        };
        let mut recorder = costs.as_mut().map(|costs| costs.recorder(frontier.level));
        let found = loop {
            let Some(tile) = frontier.now.pop() else {
                frontier.advance();
                if frontier.level > limit || frontier.now.len() == 0 {
                    break None;
                }
                if frontier.level.is_power_of_two() {
                    recorder = costs.as_mut().map(|costs| costs.recorder(frontier.level));
                }
                continue;
            };
            self.meter.visit(frontier.level, frontier.waiting());
            let cells = frontier.visit(simd, tile, stride, &mut self.meter);
            if let Some(recorder) = &mut recorder {
                recorder.record(tile, cells, frontier.level);
            }
            if (cells & Tile::load(simd, &frontier.stacks[tile][GOAL])).any() {
                break Some(frontier.level);
            }
        };
        self.meter.stop(frontier.waiting());
        self.level = frontier.level;
        found
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.board.scratch_bytes() + self.lists.iter().map(WorkList::scratch_bytes).sum::<usize>()
    }
}

/// A search while it runs, as locals that the compiler can keep in registers.
struct Frontier<'a> {
    stacks: &'a mut [Stack],
    now: Lent<'a>,
    next: Lent<'a>,
    level: u32,
}

impl Frontier<'_> {
    /// Enters, floods and touches for one tile, and returns the cells newly reached.
    #[inline(always)]
    fn visit<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        stride: usize,
        meter: &mut impl Meter,
    ) -> Tile<S> {
        let stack = &mut self.stacks[tile];
        let floor = Tile::load(simd, &stack[FLOOR]);
        let fresh = Tile::load(simd, &stack[FRESH]);
        let touched_now = Tile::load(simd, &stack[touched_at(self.level)]);
        let touched_before = Tile::load(simd, &stack[touched_at(self.level + 1)]);

        // Older touches are never cleared: their cells are no longer fresh.
        let entered = fresh & (touched_before | touched_now & floor);
        let (cells, around) = flood(entered, entered | fresh & floor, meter);
        let fresh = fresh & !cells;
        fresh.store(&mut stack[FRESH]);

        // The flood took all the floor next to it, so in this tile it touches only doors.
        (touched_now | around).store(&mut stack[touched_at(self.level)]);
        self.next.push_if((around & fresh).any(), tile);
        // The list is a stack, so the search leans east and south.
        self.touch(tile - stride, cells.across_north());
        self.touch(tile - 1, cells.across_west());
        self.touch(tile + stride, cells.across_south());
        self.touch(tile + 1, cells.across_east());
        cells
    }

    /// Marks `cells` of `tile`, and lists the tile: now for fresh floor, next for a fresh door.
    #[inline(always)]
    fn touch<S: Simd>(&mut self, tile: usize, cells: Tile<S>) {
        let stack = &mut self.stacks[tile];
        cells.add_to(&mut stack[touched_at(self.level)]);
        let fresh = cells & Tile::load(cells.simd(), &stack[FRESH]);
        let floor = Tile::load(cells.simd(), &stack[FLOOR]);
        self.now.push_if((fresh & floor).any(), tile);
        self.next.push_if((fresh & !floor).any(), tile);
    }

    #[inline(always)]
    fn advance(&mut self) {
        mem::swap(&mut self.now, &mut self.next);
        self.level += 1;
    }

    #[inline(always)]
    fn waiting(&self) -> usize {
        self.now.len() + self.next.len()
    }
}

/// Grows `cells` through `open` until they are stable. Returns them, and the cells next to them.
#[inline(always)]
fn flood<S: Simd>(mut cells: Tile<S>, open: Tile<S>, meter: &mut impl Meter) -> (Tile<S>, Tile<S>) {
    let runs = open.runs();
    loop {
        let around = cells.around();
        if !(around & open & !cells).any() {
            return (cells, around);
        }
        meter.flood_step();
        cells = cells.grow(open).grow(open);
        // The long strides cost as much as two more steps, and twisting passages gain nothing.
        if runs.any_long() {
            cells = runs.follow(cells);
        }
    }
}

//! The search itself.

use std::mem;
use std::ops::ControlFlow;

use fearless_simd::Simd;
use gridbreak_core::Point;
use gridbreak_core::meter::Meter;

use crate::board::{Board, FLOOR, FRESH, Stack, TOUCHED};
use crate::tile::{Rows, Tile};
use crate::work_list::{WorkList, WorkListStore};

/// What a task does with the cells that a search reaches.
pub(crate) trait Observer<S: Simd> {
    /// `cells` of `tile` have just been reached, at cost `level`. A break ends the search.
    fn reached(&mut self, tile: usize, cells: Tile<S>, level: u32) -> ControlFlow<()>;
}

pub(crate) struct Search<'a, S: Simd, M> {
    simd: S,
    board: &'a mut Board,
    now: WorkList<'a>,
    next: WorkList<'a>,
    level: u32,
    meter: &'a mut M,
}

impl<'a, S: Simd, M: Meter> Search<'a, S, M> {
    #[inline(always)]
    pub(crate) fn new(
        simd: S,
        board: &'a mut Board,
        lists: &'a mut [WorkListStore; 2],
        meter: &'a mut M,
    ) -> Self {
        let tiles = board.layout().tiles();
        let [now, next] = lists;
        meter.start();
        Self { simd, board, now: now.empty(tiles), next: next.empty(tiles), level: 0, meter }
    }

    #[inline(always)]
    pub(crate) fn level(&self) -> u32 {
        self.level
    }

    /// Makes `point` a source at the current level, as if the last level had touched it.
    #[inline(always)]
    pub(crate) fn seed(&mut self, point: Point) {
        self.board.insert(TOUCHED[1 - self.level as usize % 2], point);
        self.now.push_if(true, self.board.layout().tile_of(point));
    }

    /// Touches `cells` of `tile`: the floor among them is entered at this level, doors at the next.
    #[inline(always)]
    pub(crate) fn touch_from_outside(&mut self, tile: usize, cells: &Rows) {
        let stack = &mut self.board.stacks()[tile];
        touch(
            self.simd,
            stack,
            tile,
            Tile::load(self.simd, cells),
            self.level as usize % 2,
            &mut self.now,
            &mut self.next,
        );
    }

    /// Visits tiles until this level's work list is empty, or `observer` breaks.
    #[inline(always)]
    pub(crate) fn run_level(&mut self, observer: &mut impl Observer<S>) -> ControlFlow<()> {
        let (simd, level) = (self.simd, self.level);
        let parity = level as usize % 2;
        let stride = self.board.layout().stride();
        let stacks = self.board.stacks();
        let (now, next) = (&mut self.now, &mut self.next);
        while let Some(tile) = now.pop() {
            self.meter.visit(level, now.len() + next.len());
            let stack = &mut stacks[tile];
            let floor = Tile::load(simd, &stack[FLOOR]);
            let fresh = Tile::load(simd, &stack[FRESH]);
            let touched_now = Tile::load(simd, &stack[TOUCHED[parity]]);
            let touched_before = Tile::load(simd, &stack[TOUCHED[1 - parity]]);

            let entered = fresh & (touched_before | touched_now & floor);
            let open = entered | fresh & floor;
            let mut cells = entered;
            let mut around = cells.around();
            let mut n = 0;
            while (around & open & !cells).any() {
                self.meter.flood_step();
                cells = (cells | around & open).grow(open).grow(open);
                n += 1;
                if n % 2 == 0 {
                    cells = cells.run_vertically(open);
                }
                around = cells.around();
            }
            let fresh = fresh & !cells;
            fresh.store(&mut stack[FRESH]);

            (touched_now | around).store(&mut stack[TOUCHED[parity]]);
            next.push_if((around & fresh).any(), tile);
            touch(
                simd,
                &mut stacks[tile - stride],
                tile - stride,
                cells.across_north(),
                parity,
                now,
                next,
            );
            touch(simd, &mut stacks[tile - 1], tile - 1, cells.across_west(), parity, now, next);
            touch(
                simd,
                &mut stacks[tile + stride],
                tile + stride,
                cells.across_south(),
                parity,
                now,
                next,
            );
            touch(simd, &mut stacks[tile + 1], tile + 1, cells.across_east(), parity, now, next);
            self.meter.stop(now.len() + next.len());
            observer.reached(tile, cells, level)?;
        }
        ControlFlow::Continue(())
    }

    /// Moves on to the next level, and says whether any tile waits there.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> bool {
        mem::swap(&mut self.now, &mut self.next);
        self.level += 1;
        self.now.len() > 0
    }
}

#[inline(always)]
fn touch<S: Simd>(
    simd: S,
    stack: &mut Stack,
    tile: usize,
    cells: Tile<S>,
    parity: usize,
    now: &mut WorkList,
    next: &mut WorkList,
) {
    cells.add_to(&mut stack[TOUCHED[parity]]);
    let fresh = cells & Tile::load(simd, &stack[FRESH]);
    let floor = Tile::load(simd, &stack[FLOOR]);
    now.push_if((fresh & floor).any(), tile);
    next.push_if((fresh & !floor).any(), tile);
}

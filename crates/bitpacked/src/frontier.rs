//! One visit to one tile: enter, flood, touch.

use fearless_simd::Simd;
use gridbreak_core::meter::Meter;

use crate::board::{FRAME, Stack, UNPACKED};
use crate::layout::Place;
use crate::tile::Tile;
use crate::work_list::{Lent, WorkList};

/// The search from one end.
#[derive(Clone, Debug, Default)]
pub(crate) struct End {
    /// The work lists of the even levels and of the odd ones.
    pub(crate) lists: [WorkList; 2],
    pub(crate) level: u32,
    /// The tile that it is steered at.
    pub(crate) aim: Option<Place>,
}

/// One level of one end while it runs, as locals that the compiler can keep in registers.
pub(crate) struct Frontier<'a> {
    pub(crate) stacks: &'a mut [Stack],
    pub(crate) now: Lent<'a>,
    pub(crate) next: Lent<'a>,
    end: usize,
    level: u32,
}

impl<'a> Frontier<'a> {
    #[inline(always)]
    pub(crate) fn new(stacks: &'a mut [Stack], state: &'a mut End, end: usize, level: u32) -> Self {
        state.level = level;
        let [even, odd] = &mut state.lists;
        let (now, next) = if level.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        Self { stacks, now: now.lend(), next: next.lend(), end, level }
    }

    /// Returns the cells of one tile that are newly reached, and touches the doors next to them.
    #[inline(always)]
    pub(crate) fn enter_and_flood<S: Simd>(
        &mut self,
        simd: S,
        slot: usize,
        meter: &mut impl Meter,
    ) -> Tile<S> {
        let stack = &mut self.stacks[slot];
        *stack.is_listed(self.end, self.level) = false;
        let floor = Tile::load(simd, &stack.floor);
        let fresh = Tile::load(simd, &stack.fresh);
        let touched_now = Tile::load(simd, stack.touched(self.end, self.level));
        let touched_before = Tile::load(simd, stack.touched(self.end, self.level + 1));

        // Older touches are never cleared: their cells are no longer fresh.
        let entered = fresh & (touched_before | touched_now & floor);
        let (cells, around) = flood(entered, entered | fresh & floor, meter);
        let fresh = fresh & !cells;
        fresh.store(&mut stack.fresh);

        // The flood took all the floor next to it, so in this tile it touches only doors.
        (touched_now | around).store(stack.touched(self.end, self.level));
        self.next.push_if((around & fresh).any(), slot, stack.is_listed(self.end, self.level + 1));
        cells
    }

    /// Touches the four tiles around, and says whether one of them has to be packed first. The list
    /// is a stack, so unless it is steered, the search leans east and south.
    #[inline(always)]
    pub(crate) fn touch_around<S: Simd>(&mut self, slot: usize, cells: Tile<S>) -> bool {
        let [north, west, east, south] = self.stacks[slot].around;
        self.touch(north, cells.across_north())
            | self.touch(west, cells.across_west())
            | self.touch(south, cells.across_south())
            | self.touch(east, cells.across_east())
    }

    /// Marks `cells` of a tile, and lists it: now for fresh floor, next for a fresh door.
    #[inline(always)]
    pub(crate) fn touch<S: Simd>(&mut self, slot: u32, cells: Tile<S>) -> bool {
        let (slot, end, level) = (slot as usize, self.end, self.level);
        if slot == FRAME || !cells.any() {
            return false;
        }
        let stack = &mut self.stacks[slot];
        cells.add_to(stack.touched(end, level));
        let fresh = cells & Tile::load(cells.simd(), &stack.fresh);
        let floor = Tile::load(cells.simd(), &stack.floor);
        let has_floor = (fresh & floor).any();
        self.now.push_if(has_floor, slot, stack.is_listed(end, level));
        self.next.push_if((fresh & !floor).any(), slot, stack.is_listed(end, level + 1));
        has_floor & (slot == UNPACKED)
    }
}

/// Grows `cells` through `open` until they are stable. Returns them, and the cells next to them.
#[inline(always)]
fn flood<S: Simd>(mut cells: Tile<S>, open: Tile<S>, meter: &mut impl Meter) -> (Tile<S>, Tile<S>) {
    let mut around = cells.around();
    if !(around & open & !cells).any() {
        return (cells, around);
    }
    let runs = open.runs();
    loop {
        meter.flood_step();
        cells = cells.grow(open).grow(open);
        // The long strides cost as much as two more steps, and twisting passages gain nothing.
        if runs.any_long() {
            cells = runs.follow(cells);
        }
        around = cells.around();
        if !(around & open & !cells).any() {
            return (cells, around);
        }
    }
}

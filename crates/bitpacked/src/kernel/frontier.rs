//! One visit to one tile: enter, flood, touch.

use fearless_simd::Simd;

use super::planes::{FRAME, Planes, UNCLAIMED};
use super::tile::Tile;
use super::work_list::{WorkList, WorkListMut};
use gridbreak_core::Side;
use gridbreak_core::both_ends::End;

/// The work lists of one end: that of the even levels, and that of the odd ones.
pub(crate) type WorkLists = [WorkList; 2];

/// One level of one end while it runs, as locals that the compiler can keep in registers.
pub(crate) struct Frontier<'a> {
    pub(crate) planes: &'a mut [Planes],
    pub(crate) now: WorkListMut<'a>,
    pub(crate) next: WorkListMut<'a>,
    end: End,
    level: u32,
}

impl<'a> Frontier<'a> {
    #[inline(always)]
    pub(crate) fn new(
        planes: &'a mut [Planes],
        lists: &'a mut WorkLists,
        end: End,
        level: u32,
    ) -> Self {
        let [even, odd] = lists;
        let (now, next) = if level.is_multiple_of(2) { (even, odd) } else { (odd, even) };
        Self { planes, now: now.lend(), next: next.lend(), end, level }
    }

    /// Returns the cells of one tile that are newly reached, and touches the doors next to them.
    #[inline(always)]
    pub(crate) fn enter_and_flood<S: Simd>(
        &mut self,
        simd: S,
        slot: usize,
        steps: &mut u32,
    ) -> Tile<S> {
        let planes = &mut self.planes[slot];
        *planes.is_listed(self.end, self.level) = false;
        let floor = Tile::load(simd, &planes.floor);
        let unvisited = Tile::load(simd, &planes.unvisited);
        let touched_now = Tile::load(simd, planes.touched(self.end, self.level));
        let touched_before = Tile::load(simd, planes.touched(self.end, self.level + 1));

        // Older touches are never cleared: their cells are no longer unvisited.
        let entered = unvisited & (touched_before | touched_now & floor);
        let (cells, around) = flood(entered, entered | unvisited & floor, steps);
        let unvisited = unvisited & !cells;
        unvisited.store(&mut planes.unvisited);

        // The flood took all the floor that is touched, so what is still unvisited there is doors.
        let touched = touched_now | around;
        touched.store(planes.touched(self.end, self.level));
        self.next.push_if(
            (touched & unvisited).any(),
            slot,
            planes.is_listed(self.end, self.level + 1),
        );
        cells
    }

    /// Whether `cells` of one tile hold one that the other end has touched in its level `theirs`.
    #[inline(always)]
    pub(crate) fn meets<S: Simd>(&mut self, slot: usize, cells: Tile<S>, theirs: u32) -> bool {
        (cells & Tile::load(cells.simd(), self.planes[slot].touched(self.end.other(), theirs)))
            .any()
    }

    /// Touches the four tiles around, and says whether one of them needs a slot first. The list
    /// is a stack, so unless it is steered, the search leans east and south.
    #[inline(always)]
    pub(crate) fn touch_around<S: Simd>(&mut self, slot: usize, cells: Tile<S>) -> bool {
        let around = self.planes[slot].around;
        self.touch(around[Side::North], cells.across_north())
            | self.touch(around[Side::West], cells.across_west())
            | self.touch(around[Side::South], cells.across_south())
            | self.touch(around[Side::East], cells.across_east())
    }

    /// Marks `cells` of a tile, and lists it: now for unvisited floor, next for an unvisited door.
    #[inline(always)]
    pub(crate) fn touch<S: Simd>(&mut self, slot: u32, cells: Tile<S>) -> bool {
        let (slot, end, level) = (slot as usize, self.end, self.level);
        if slot == FRAME || !cells.any() {
            return false;
        }
        let planes = &mut self.planes[slot];
        cells.add_to(planes.touched(end, level));
        let unvisited = cells & Tile::load(cells.simd(), &planes.unvisited);
        let floor = Tile::load(cells.simd(), &planes.floor);
        let has_floor = (unvisited & floor).any();
        self.now.push_if(has_floor, slot, planes.is_listed(end, level));
        self.next.push_if((unvisited & !floor).any(), slot, planes.is_listed(end, level + 1));
        has_floor & (slot == UNCLAIMED)
    }
}

/// Grows `cells` through `open` until they are stable. Returns them, and the cells next to them.
#[inline(always)]
fn flood<S: Simd>(mut cells: Tile<S>, open: Tile<S>, steps: &mut u32) -> (Tile<S>, Tile<S>) {
    let mut around = cells.around();
    if !(around & open & !cells).any() {
        return (cells, around);
    }
    let runs = open.runs();
    loop {
        *steps += 1;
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

//! What a search back knows of each 8x8 block that it has come to.

use std::hint::select_unpredictable as select;

use super::{bitboard::Bitboard, query::BackwardQuery};
use crate::guard;
use crate::search::patch::{WIDTH, corner_of};
use crate::{Grid, Point, Side, Size, meter::reserved};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Block {
    pub(super) corner: Point,
    pub(super) source: Bitboard,
    /// The cells that can be entered at all,
    open: Bitboard,
    /// those of them that have not been,
    unvisited: Bitboard,
    /// and those that were entered since the last visit.
    pub(super) waiting: Bitboard,
    /// For each side, the cells from which a tight step leads toward the source, and away from it.
    pub(super) toward: [Bitboard; 4],
    pub(super) away: [Bitboard; 4],
    /// Whether the steps that are not tight have been taken out of those yet.
    is_tight: bool,
    /// The bound of its last visit, and the cells that were fresh before that bound.
    bound: usize,
    young: Bitboard,
    /// For each side, the cells that a step to that side entered at their least bound.
    came: [Bitboard; 4],
}

impl Block {
    fn new(query: &BackwardQuery<'_>, corner: Point) -> Self {
        let (source, toward) =
            (query.source.cells(query.grid, corner), query.source.toward(corner));
        let holding = |byte| Bitboard(query.patch(corner).cells_holding(byte));
        // A route that costs 0 needs no costs: its tight steps are those from floor to floor.
        let is_free = query.cap == 0;
        let open = if is_free { holding(Grid::FLOOR) | source } else { !holding(Grid::WALL) };
        let away = toward.map(|cells| !cells);
        Self {
            corner,
            source,
            open,
            unvisited: open,
            young: open,
            toward,
            away,
            is_tight: is_free,
            ..Self::default()
        }
    }

    /// Asks for the tight steps only now, as many blocks are entered and never visited.
    #[inline(always)]
    pub(super) fn keep_only_tight_steps(&mut self, query: &BackwardQuery<'_>) {
        if !std::mem::replace(&mut self.is_tight, true) {
            let tight = query.costs.tight_steps(&query.patch(self.corner));
            Side::ALL.into_iter().for_each(|side| self.forbid(side, !Bitboard(tight[side])));
        }
    }

    /// Takes away the steps from `cells` to one `side`.
    pub(super) fn forbid(&mut self, side: Side, cells: Bitboard) {
        self.toward[side] &= !cells;
        self.away[side] &= !cells;
    }

    /// Moves on to `bound`. A step into a cell that was entered before is then one of too many.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, bound: usize) {
        self.young = select(bound == self.bound, self.young, self.unvisited);
        self.bound = bound;
    }

    /// Enters those of `cells` that are fresh, by a step to one `side`, and returns them. For the
    /// first route, it notes every step that is as good as the one that entered a cell.
    #[inline(always)]
    pub(super) fn enter<const IS_FIRST: bool>(&mut self, cells: Bitboard, side: Side) -> Bitboard {
        let entered = cells & self.unvisited;
        self.unvisited &= !cells;
        self.came[side] |= if IS_FIRST { cells & self.young } else { entered };
        entered
    }

    /// For each cell, the step into it that the first route takes the other way, as the two bits of its
    /// place in [`Side::ALL`].
    fn first_steps(&self) -> [Bitboard; 2] {
        let [_, west, east, south] = self.came;
        let (west, south) = (west & !east, south & !east & !west);
        [west | south, east | south]
    }

    pub(super) fn open(&self) -> Bitboard {
        self.open
    }

    /// The cells that the search has entered.
    pub(super) fn entered(&self) -> Bitboard {
        self.open & !self.unvisited
    }

    /// The cells from which a step to one `side` is tight.
    #[inline(always)]
    pub(super) fn steps_to(&self, side: Side) -> Bitboard {
        self.toward[side] | self.away[side]
    }

    /// Takes those `steps` from some `cells` that stay in the block, and returns what they enter.
    #[inline(always)]
    pub(super) fn step<const IS_FIRST: bool>(
        &mut self,
        cells: Bitboard,
        steps: [Bitboard; 4],
    ) -> Bitboard {
        let take =
            |all, side| all | self.enter::<IS_FIRST>((cells & steps[side]).moved(side), side);
        Side::ALL.into_iter().fold(Bitboard::EMPTY, take)
    }

    /// Spreads the cells that wait toward the source, and returns them with all that they reach.
    #[inline(always)]
    pub(super) fn flood<const IS_FIRST: bool>(&mut self) -> Bitboard {
        let (first, toward) = (std::mem::take(&mut self.waiting), self.toward);
        let ways_in = Side::ALL.map(|side| toward[side].moved(side) & self.unvisited);
        let (mut cells, mut before) = (first, Bitboard::EMPTY);
        while cells != before {
            before = cells;
            for side in Side::ALL {
                cells |= before.moved(side) & ways_in[side];
            }
        }
        // Steps toward the source never form a cycle, so any of them will do as the way in.
        if IS_FIRST || cells != first {
            self.step::<IS_FIRST>(cells, toward);
        }
        cells
    }
}

/// The place of a block in [`Blocks::all`].
pub(super) type Slot = usize;

/// A block with no open cell, which stands for everything beyond the grid's edge.
const BEYOND: Slot = 0;

/// The blocks in the order that the search came to them, so that time and memory follow it.
#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    pub(super) all: Vec<Block>,
    /// The slot of each block of the grid, or 0. A search wipes only what the last one wrote.
    slots: Vec<u32>,
    columns: usize,
}

impl Blocks {
    pub(super) fn reset(&mut self, size: Size) {
        for block in self.all.iter().skip(1) {
            self.slots[number(block.corner, self.columns)] = 0;
        }
        self.all.clear();
        self.all.push(Block::default());
        self.columns = size.width().div_ceil(WIDTH);
        let blocks = self.columns * size.height().div_ceil(WIDTH);
        if self.slots.len() < blocks {
            self.slots = guard::filled(blocks, 0);
        }
    }

    /// The slot of the block that holds a point of the grid, or 0 if it has none yet.
    pub(super) fn slot(&self, point: Point) -> Slot {
        self.slots[number(point, self.columns)] as Slot
    }

    /// Makes `route` the path from `point` back over the `steps` that led there, ends included.
    pub(super) fn walk(&self, mut point: Point, steps: usize, route: &mut Vec<Point>) {
        route.clear();
        guard::reserve(route, steps + 1);
        while route.len() <= steps {
            let (block, mut cell) = (&self.all[self.slot(point)], Bitboard::cell(point).0);
            let step = block.first_steps();
            // A route turns often, so no step is a branch. Each waits only for the bit of `cell`.
            while route.len() <= steps && corner_of(point) == block.corner {
                route.push(point);
                let [low, high] = step.map(|plane| plane.0 & cell != 0);
                let (north_or_west, east_or_south) =
                    (select(low, cell << 1, cell << 8), select(low, cell >> 8, cell >> 1));
                cell = select(high, east_or_south, north_or_west);
                point =
                    point.beside(Side::ALL[2 * usize::from(high) + usize::from(low)].opposite());
            }
        }
    }

    /// For each side, the cells of one block from which a tight step leads to a cell that can be entered.
    #[inline(always)]
    pub(super) fn steps_to_open_cells(
        &mut self,
        query: &BackwardQuery<'_>,
        slot: Slot,
    ) -> [Bitboard; 4] {
        if !self.all[slot].is_tight || query.cap == 0 {
            self.all[slot].keep_only_tight_steps(query);
            for side in Side::ALL {
                let beyond = self.come_to(query, corner_beside(self.all[slot].corner, side));
                let open = self.all[slot].open.moved(side.opposite())
                    | self.all[beyond].open.across(side.opposite());
                self.all[slot].forbid(side, !open);
            }
        }
        Side::ALL.map(|side| self.all[slot].steps_to(side))
    }

    /// The slot of the block at `corner`, which is made if the search is new there.
    #[inline(always)]
    pub(super) fn come_to(&mut self, query: &BackwardQuery<'_>, corner: Point) -> Slot {
        let size = query.grid.size();
        if corner.x >= size.width() || corner.y >= size.height() {
            return BEYOND;
        }
        match self.slot(corner) {
            0 => self.make(query, corner),
            slot => slot,
        }
    }

    #[inline(never)]
    fn make(&mut self, query: &BackwardQuery<'_>, corner: Point) -> Slot {
        self.slots[number(corner, self.columns)] = self.all.len() as u32;
        guard::reserve(&mut self.all, 1);
        if self.all.len().is_multiple_of(1 << 12) {
            guard::checkpoint();
        }
        self.all.push(Block::new(query, corner));
        self.all.len() - 1
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.all) + reserved(&self.slots)
    }
}

/// The block that holds `point`, counted row by row.
fn number(point: Point, columns: usize) -> usize {
    point.y / WIDTH * columns + point.x / WIDTH
}

/// The corner of the next block to one `side`.
#[inline(always)]
pub(super) fn corner_beside(corner: Point, side: Side) -> Point {
    let (x, y) = side.offset();
    Point::new(
        corner.x.wrapping_add_signed(x * WIDTH as isize),
        corner.y.wrapping_add_signed(y * WIDTH as isize),
    )
}

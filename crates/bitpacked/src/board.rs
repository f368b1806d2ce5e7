//! The tiles that a search has touched, as one flat array in the order that it touched them.
//!
//! A tile's place in that array is its *slot*. Each tile knows the slots of the four around it, and
//! a table gives the slot of any other. The next search wipes only the entries that this one wrote,
//! so nothing here takes time in proportion to the grid.

use fearless_simd::Simd;
use gridbreak_core::meter::reserved;
use gridbreak_core::{Grid, Point, Size};
use smallvec::SmallVec;

use crate::layout::{Layout, Place};
use crate::pack::pack;
use crate::tile::{Rows, SIDE, Tile};

/// The slot of a tile that is not packed yet. It is all fresh floor, so any touch shows; and it
/// counts as listed, so it is never visited. It stands for many tiles, so it has no neighbours.
pub(crate) const UNPACKED: usize = 0;
/// The slot of what lies beyond the grid's edge. It is never touched.
pub(crate) const FRAME: usize = 1;
/// The slots of real tiles start here.
pub(crate) const FIRST_SLOT: usize = 2;

/// A search that has packed this many tiles one by one, and a quarter of all, is spreading. The
/// rest is then packed row by row, which is faster for each tile.
const SPREADING: usize = 64;
/// So is the rest of a grid with no more tiles than this, once a search needs a third.
const SMALL_GRID: usize = 25;

/// The planes of one tile, side by side in memory.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stack {
    pub(crate) floor: Rows,
    /// The cells that are not walls, and that neither end has reached.
    pub(crate) fresh: Rows,
    /// For each end of a route, the cells next to its floods: at even levels, and at odd ones.
    touched: [[Rows; 2]; 2],
    /// The slots of the tiles to the north, west, east and south.
    pub(crate) around: [u32; 4],
    /// Likewise for each end and level, whether it is on that work list.
    listed: [[bool; 2]; 2],
}

impl Stack {
    #[inline(always)]
    pub(crate) fn touched(&mut self, end: usize, level: u32) -> &mut Rows {
        &mut self.touched[end % 2][level as usize % 2]
    }

    #[inline(always)]
    pub(crate) fn is_listed(&mut self, end: usize, level: u32) -> &mut bool {
        &mut self.listed[end % 2][level as usize % 2]
    }

    /// Forgets what one `end` has touched and listed.
    #[inline(always)]
    pub(crate) fn forget<S: Simd>(&mut self, simd: S, end: usize) {
        Tile::empty(simd).store(self.touched(end, 0));
        Tile::empty(simd).store(self.touched(end, 1));
        self.listed[end] = [false; 2];
    }

    /// Where a search from one end stops: as if the other end had touched these cells and no more.
    #[inline(always)]
    pub(crate) fn goals(&mut self) -> &mut Rows {
        self.touched(1, 0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    /// One for each slot. Any beyond those are left from an earlier search.
    pub(crate) stacks: Vec<Stack>,
    /// The tile in each slot.
    pub(crate) places: Vec<Place>,
    /// The slot of each tile.
    slots: Vec<u32>,
    pub(crate) layout: Layout,
    /// Goals that wait for their tiles to be packed, sorted by tile.
    goals: SmallVec<[(u32, Point); 4]>,
}

impl Board {
    /// Forgets every tile, and cuts the next grid by `layout`.
    #[inline]
    pub(crate) fn reset(&mut self, layout: Layout, goals: &[Point]) {
        for place in self.places.iter().skip(FIRST_SLOT) {
            self.slots[place.tile as usize] = UNPACKED as u32;
        }
        if self.slots.len() < layout.tiles() {
            self.slots = vec![UNPACKED as u32; layout.tiles()];
        }
        self.layout = layout;
        self.places.resize(FIRST_SLOT, Place::default());
        if self.stacks.is_empty() {
            let unpacked = Stack {
                floor: Rows::FULL,
                fresh: Rows::FULL,
                listed: [[true; 2]; 2],
                ..Stack::default()
            };
            self.stacks.extend([unpacked, Stack::default()]);
        }
        self.goals.clear();
        self.goals.extend(goals.iter().map(|&goal| (layout.place_of(goal).tile, goal)));
        self.goals.sort_unstable();
    }

    #[inline(always)]
    pub(crate) fn slot(&self, tile: usize) -> usize {
        self.slots[tile] as usize
    }

    /// The slot of the tile that holds a point of the grid.
    #[inline(always)]
    pub(crate) fn slot_of(&self, point: Point) -> usize {
        self.slot(self.layout.place_of(point).tile as usize)
    }

    /// Packs a tile unless it is packed, and returns its slot.
    #[inline]
    pub(crate) fn pack<S: Simd>(&mut self, simd: S, grid: &Grid, place: Place) -> usize {
        if self.slot(place.tile as usize) == UNPACKED {
            let packed = self.places.len();
            let (tiles, one_by_one) = (self.layout.tiles(), packed - FIRST_SLOT);
            if one_by_one >= if tiles <= SMALL_GRID { 2 } else { SPREADING.max(tiles / 4) } {
                self.pack_all(simd, grid);
            } else {
                self.claim(place);
                self.fill(simd, grid, packed);
            }
        }
        self.slot(place.tile as usize)
    }

    /// Packs every tile that is not packed.
    pub(crate) fn pack_all<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let layout = self.layout;
        self.stacks.reserve_exact((FIRST_SLOT + layout.tiles()).saturating_sub(self.stacks.len()));
        for row in 0..layout.rows {
            let first = self.places.len();
            for place in (0..layout.columns).map(|column| layout.place(column, row)) {
                if self.slot(place.tile as usize) == UNPACKED {
                    self.claim(place);
                }
            }
            self.fill(simd, grid, first);
        }
    }

    /// Gives a tile the next slot.
    #[inline(always)]
    fn claim(&mut self, place: Place) {
        self.slots[place.tile as usize] = self.places.len() as u32;
        self.places.push(place);
    }

    /// Makes the stacks of the slots that were claimed from `first` on.
    #[inline(never)]
    fn fill<S: Simd>(&mut self, simd: S, grid: &Grid, first: usize) {
        let Self { stacks, places, slots, layout, goals } = self;
        if stacks.len() < places.len() {
            stacks.resize_with(places.len(), Stack::default);
        }
        simd.vectorize(
            #[inline(always)]
            || pack(simd, grid, *layout, &mut stacks[first..places.len()], &places[first..]),
        );
        for (slot, &place) in places.iter().enumerate().skip(first) {
            for side in 0..4 {
                let other = layout
                    .beside(place, side)
                    .map_or(FRAME as u32, |other| slots[other.tile as usize]);
                stacks[slot].around[side] = other;
                if other as usize >= FIRST_SLOT {
                    stacks[other as usize].around[3 - side] = slot as u32;
                }
            }
            if goals.is_empty() {
                continue;
            }
            let later = &goals[goals.partition_point(|&(tile, _)| tile < place.tile)..];
            for &(_, goal) in later.iter().take_while(|&&(tile, _)| tile == place.tile) {
                stacks[slot].goals().insert(layout.shifted(goal));
            }
        }
    }

    /// Makes the `reached` cells of each slot fresh again, and forgets the start's touches.
    #[inline(always)]
    pub(crate) fn undo<S: Simd>(&mut self, simd: S, reached: &[Rows]) {
        for (stack, reached) in self.stacks.iter_mut().zip(reached).skip(FIRST_SLOT) {
            Tile::load(simd, reached).add_to(&mut stack.fresh);
            stack.forget(simd, 0);
        }
    }

    /// For a board that is all packed, with no offset. Bits that fall outside the grid do no harm:
    /// they are never fresh.
    pub(crate) fn make_border_the_goal(&mut self, size: Size) {
        let last = size.bottom_right();
        for top in (0..size.height()).step_by(SIDE) {
            for x in [0, last.x] {
                let slot = self.slot_of(Point::new(x, top));
                self.stacks[slot].goals().0.iter_mut().for_each(|row| *row |= 1 << (x % SIDE));
            }
        }
        for left in (0..size.width()).step_by(SIDE) {
            for y in [0, last.y] {
                let slot = self.slot_of(Point::new(left, y));
                *self.stacks[slot].goals().row_mut(y) = u32::MAX;
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.stacks) + reserved(&self.places) + reserved(&self.slots)
    }
}

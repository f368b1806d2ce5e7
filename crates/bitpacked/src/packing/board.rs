//! The tiles that a search has touched, as one flat array in the order that it touched them.
//!
//! A tile is first *claimed*, which gives it a slot and links it to the four around it, and then
//! *packed*, which reads its bytes. The next search wipes only the entries that this one wrote, so
//! nothing here takes time in proportion to the grid.

use fearless_simd::Simd;
use gridbreak_core::both_ends::End;
use gridbreak_core::guard;
use gridbreak_core::meter::reserved;
use gridbreak_core::{Grid, Point, Side, Size};
use smallvec::SmallVec;

use super::layout::{TileLayout, TilePosition};
use super::pack::pack;
use crate::kernel::planes::{FIRST_SLOT, FRAME, Planes, UNCLAIMED};
use crate::kernel::tile::{StoredTile, Tile, WIDTH};
use crate::policy;

#[derive(Clone, Debug, Default)]
pub(crate) struct TileBoard {
    /// One for each slot. Any beyond those are left from an earlier search.
    pub(crate) planes: Vec<Planes>,
    /// The tile in each slot.
    pub(crate) places: Vec<TilePosition>,
    /// The slot of each tile.
    slots: Vec<u32>,
    pub(crate) layout: TileLayout,
    /// Goals that wait for their tiles to be claimed, sorted by tile.
    goals: SmallVec<[(u32, Point); 4]>,
    /// The tiles that have been packed one by one.
    packed: usize,
}

impl TileBoard {
    /// Forgets every tile, and cuts the next grid by `layout`.
    #[inline]
    pub(crate) fn reset(&mut self, layout: TileLayout, goals: &[Point]) {
        for place in self.places.iter().skip(FIRST_SLOT) {
            self.slots[place.tile as usize] = UNCLAIMED as u32;
        }
        if self.slots.len() < layout.tiles() {
            self.slots = guard::filled(layout.tiles(), UNCLAIMED as u32);
        }
        (self.layout, self.packed) = (layout, 0);
        self.places.resize(FIRST_SLOT, TilePosition::default());
        if self.planes.is_empty() {
            self.planes.extend([Planes::unclaimed(), Planes::default()]);
        }
        self.goals.clear();
        if goals.len() > self.goals.capacity() {
            guard::require_memory::<(u32, Point)>(goals.len().next_power_of_two());
        }
        self.goals.extend(goals.iter().map(|&goal| (layout.place_of(goal).tile, goal)));
        self.goals.sort_unstable();
    }

    #[inline(always)]
    pub(crate) fn slot(&self, place: TilePosition) -> usize {
        self.slots[place.tile as usize] as usize
    }

    /// The slot of the tile that holds a point of the grid.
    #[inline(always)]
    pub(crate) fn slot_of(&self, point: Point) -> usize {
        self.slot(self.layout.place_of(point))
    }

    /// Claims and packs a tile, unless it has a slot.
    #[inline]
    pub(crate) fn claim_and_pack<S: Simd>(&mut self, simd: S, grid: &Grid, place: TilePosition) {
        if self.slot(place) != UNCLAIMED {
            return;
        }
        if policy::is_spreading(self.packed, self.layout.tiles()) {
            return self.pack_all(simd, grid);
        }
        let slot = self.claim(simd, place);
        self.pack_slots(simd, grid, slot..slot + 1);
        self.packed += 1;
    }

    /// Claims a tile, unless it has a slot, and [guesses](Planes::guess) what it holds.
    #[inline(always)]
    pub(crate) fn claim_and_guess<S: Simd>(&mut self, simd: S, place: TilePosition) {
        if self.slot(place) == UNCLAIMED {
            let slot = self.claim(simd, place);
            simd.vectorize(
                #[inline(always)]
                || self.planes[slot].guess(simd),
            );
        }
    }

    /// Packs a tile that was only guessed.
    #[inline(never)]
    pub(crate) fn replace_guess<S: Simd>(&mut self, simd: S, grid: &Grid, slot: usize) {
        self.pack_slots(simd, grid, slot..slot + 1);
        self.packed += 1;
    }

    /// Claims and packs every tile that has no slot, a row of tiles at a time.
    pub(crate) fn pack_all<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let layout = self.layout;
        let missing = (FIRST_SLOT + layout.tiles()).saturating_sub(self.planes.len());
        guard::reserve_exact(&mut self.planes, missing);
        simd.vectorize(
            #[inline(always)]
            || {
                for row in 0..layout.rows {
                    let first = self.places.len();
                    for place in (0..layout.columns).map(|column| layout.place(column, row)) {
                        if self.slot(place) == UNCLAIMED {
                            self.claim(simd, place);
                        }
                    }
                    self.pack_slots(simd, grid, first..self.places.len());
                }
            },
        );
    }

    /// Gives a tile the next slot, with nothing touched but its goals, and returns that slot.
    #[inline(always)]
    fn claim<S: Simd>(&mut self, simd: S, place: TilePosition) -> usize {
        let slot = self.places.len();
        self.slots[place.tile as usize] = slot as u32;
        guard::reserve(&mut self.places, 1);
        self.places.push(place);
        if self.planes.len() <= slot {
            guard::reserve(&mut self.planes, 1);
            self.planes.push(Planes::default());
        }
        let planes = &mut self.planes[slot];
        simd.vectorize(
            #[inline(always)]
            || {
                planes.forget(simd, End::Start);
                planes.forget(simd, End::Goal);
            },
        );
        for side in Side::ALL {
            let other = self.layout.beside(place, side).map_or(FRAME, |other| self.slot(other));
            self.planes[slot].around[side] = other as u32;
            if other >= FIRST_SLOT {
                self.planes[other].around[side.opposite()] = slot as u32;
            }
        }
        let later = &self.goals[self.goals.partition_point(|&(tile, _)| tile < place.tile)..];
        for &(_, goal) in later.iter().take_while(|&&(tile, _)| tile == place.tile) {
            self.planes[slot].goals().insert(self.layout.shifted(goal));
        }
        slot
    }

    /// Packs some `slots` whose tiles lie in one row.
    #[inline(never)]
    fn pack_slots<S: Simd>(&mut self, simd: S, grid: &Grid, slots: std::ops::Range<usize>) {
        let (planes, places) = (&mut self.planes[slots.clone()], &self.places[slots]);
        simd.vectorize(
            #[inline(always)]
            || pack(simd, grid, self.layout, planes, places),
        );
    }

    /// Makes the `reached` cells of each slot unvisited again, and forgets the start's touches.
    #[inline(always)]
    pub(crate) fn undo<S: Simd>(&mut self, simd: S, reached: &[StoredTile]) {
        for (planes, reached) in self.planes.iter_mut().zip(reached).skip(FIRST_SLOT) {
            Tile::load(simd, reached).add_to(&mut planes.unvisited);
            planes.forget(simd, End::Start);
        }
    }

    /// For a board that is all packed, with no offset. Bits that fall outside the grid do no harm:
    /// they are never unvisited.
    pub(crate) fn make_border_the_goal(&mut self, size: Size) {
        let last = size.bottom_right();
        for top in (0..size.height()).step_by(WIDTH) {
            for x in [0, last.x] {
                let slot = self.slot_of(Point::new(x, top));
                self.planes[slot].goals().0.iter_mut().for_each(|row| *row |= 1 << (x % WIDTH));
            }
        }
        for left in (0..size.width()).step_by(WIDTH) {
            for y in [0, last.y] {
                let slot = self.slot_of(Point::new(left, y));
                *self.planes[slot].goals().row_mut(y) = u32::MAX;
            }
        }
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        reserved(&self.planes) + reserved(&self.places) + reserved(&self.slots)
    }
}

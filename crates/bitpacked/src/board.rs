//! A grid as a flat array of tiles.

use fearless_simd::{Simd, SimdBase, SimdMask, u8x32};
use gridbreak_core::{Grid, Point, Size, raw};

use crate::planes::Planes;
use crate::tile::{Rows, SIDE, Tile, slot};

/// The planes of one tile, side by side in memory.
pub(crate) type Stack = [Rows; PLANES];

/// The cells that are floor.
pub(crate) const FLOOR: usize = 0;
/// The cells that are not walls and have not been reached.
pub(crate) const FRESH: usize = 1;
/// The cells at which a search stops.
pub(crate) const GOAL: usize = 2;
const PLANES: usize = 5;

/// The cells next to a flood of `level`. Even levels share one plane, and odd levels another.
#[inline(always)]
pub(crate) const fn touched_at(level: u32) -> usize {
    3 + level as usize % 2
}

/// Where each tile of a grid sits, inside a frame of empty tiles that spares every edge test.
///
/// One column of the frame serves both sides: it is east of one row, and west of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    columns: usize,
    rows: usize,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn of(size: Size) -> Self {
        Self { columns: size.width().div_ceil(SIDE), rows: size.height().div_ceil(SIDE) }
    }

    /// The distance from a tile to the one below.
    #[inline(always)]
    pub(crate) fn stride(self) -> usize {
        self.columns + 1
    }

    /// The number of tiles, frame included.
    #[inline(always)]
    pub(crate) fn tiles(self) -> usize {
        self.stride() * (self.rows + 2)
    }

    #[inline(always)]
    pub(crate) fn tile_of(self, point: Point) -> usize {
        (point.y / SIDE + 1) * self.stride() + point.x / SIDE
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Board {
    planes: Planes,
    layout: Layout,
}

impl Board {
    /// Turns `grid` into bits, with every cell fresh and none touched.
    #[inline(always)]
    pub(crate) fn pack<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let (size, codes) = (grid.size(), raw::codes(grid));
        let layout = Layout::of(size);
        // The frame outlives a search, so only a change of layout has to clear it.
        if self.layout != layout {
            self.layout = layout;
            self.planes.reset(layout.tiles() * PLANES);
        }
        let stacks = self.stacks();
        // Row by row, not tile by tile: a large grid is read fastest in the order that it lies.
        for top in (0..size.height()).step_by(SIDE) {
            let band = &mut stacks[layout.tile_of(Point::new(0, top))..][..layout.columns];
            let rows = top..size.height().min(top + SIDE);
            for stack in &mut *band {
                // A full set of rows overwrites the planes before the goal's.
                if rows.len() < SIDE {
                    stack[..GOAL].fill([0; SIDE]);
                }
                stack[GOAL..].fill([0; SIDE]);
            }
            for y in rows {
                pack_row(simd, &codes[y * size.width()..], size.width(), band, slot(y));
            }
        }
    }

    /// Makes the `reached` cells of each tile fresh again, and forgets every touch.
    #[inline(always)]
    pub(crate) fn undo<S: Simd>(&mut self, simd: S, reached: &[Rows]) {
        for (stack, reached) in self.stacks().iter_mut().zip(reached) {
            Tile::load(simd, reached).add_to(&mut stack[FRESH]);
            stack[touched_at(0)..].fill([0; SIDE]);
        }
    }

    /// Bits that fall outside the grid do no harm: they are never fresh.
    pub(crate) fn make_border_the_goal(&mut self, size: Size) {
        let (layout, last) = (self.layout, size.bottom_right());
        let stacks = self.stacks();
        for top in (0..size.height()).step_by(SIDE) {
            for x in [0, last.x] {
                stacks[layout.tile_of(Point::new(x, top))][GOAL]
                    .iter_mut()
                    .for_each(|row| *row |= 1 << (x % SIDE));
            }
        }
        for left in (0..size.width()).step_by(SIDE) {
            for y in [0, last.y] {
                stacks[layout.tile_of(Point::new(left, y))][GOAL][slot(y)] = u32::MAX;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub(crate) fn stacks(&mut self) -> &mut [Stack] {
        self.planes.tiles_mut().as_chunks_mut().0
    }

    /// Adds one cell to one plane.
    #[inline]
    pub(crate) fn insert(&mut self, plane: usize, point: Point) {
        self.planes.insert(self.layout.tile_of(point) * PLANES + plane, point);
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.planes.scratch_bytes()
    }
}

/// Packs the first `width` of `codes` into one `slot` of each tile in a `band` across the grid.
#[inline(always)]
fn pack_row<S: Simd>(simd: S, codes: &[u8], width: usize, band: &mut [Stack], slot: usize) {
    let Some((last, whole)) = band.split_last_mut() else { return };
    for (stack, cells) in whole.iter_mut().zip(codes.as_chunks::<SIDE>().0) {
        pack_cells(u8x32::from_slice(simd, cells), u32::MAX, stack, slot);
    }
    // The last load may read into the next row, and those bits must not be fresh.
    let left = whole.len() * SIDE;
    pack_cells(load_padded(simd, &codes[left..]), u32::MAX >> (left + SIDE - width), last, slot);
}

#[inline(always)]
fn pack_cells<S: Simd>(cells: u8x32<S>, inside: u32, stack: &mut Stack, slot: usize) {
    stack[FLOOR][slot] = cells.simd_eq(raw::FLOOR).to_bitmask() as u32;
    stack[FRESH][slot] = !cells.simd_eq(raw::WALL).to_bitmask() as u32 & inside;
}

/// The first 32 of `codes`, padded where the grid ends.
#[inline(always)]
fn load_padded<S: Simd>(simd: S, codes: &[u8]) -> u8x32<S> {
    match codes.get(..SIDE) {
        Some(cells) => u8x32::from_slice(simd, cells),
        None => {
            let mut cells = [raw::WALL; SIDE];
            cells[..codes.len()].copy_from_slice(codes);
            u8x32::from_slice(simd, &cells)
        }
    }
}

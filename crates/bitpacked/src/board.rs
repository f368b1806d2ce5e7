//! A grid as a flat array of tiles.

use fearless_simd::{Simd, SimdBase, SimdMask, u8x32};
use gridbreak_core::raw::{self, FLOOR as FLOOR_CODE, WALL};
use gridbreak_core::{Grid, Point, Size};

use crate::planes::Planes;
use crate::tile::{Rows, SIDE, slot};

/// The planes of one tile, side by side in memory.
pub(crate) type Stack = [Rows; PLANES];

/// The cells that are floor.
pub(crate) const FLOOR: usize = 0;
/// The cells that are not walls and have not been reached.
pub(crate) const FRESH: usize = 1;
/// The cells next to a flood. Even levels write the first of these planes, odd ones the second.
pub(crate) const TOUCHED: [usize; 2] = [2, 3];
const PLANES: usize = 4;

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

    /// The top left cell of every tile of the grid.
    #[inline(always)]
    pub(crate) fn corners(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| {
            (0..self.columns).map(move |column| Point::new(column * SIDE, row * SIDE))
        })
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
        for corner in layout.corners() {
            let stack = &mut stacks[layout.tile_of(corner)];
            *stack = [[0; SIDE]; PLANES];
            let inside = u32::MAX >> SIDE.saturating_sub(size.width() - corner.x);
            for y in 0..SIDE.min(size.height() - corner.y) {
                let cells = load_cells(simd, &codes[(corner.y + y) * size.width() + corner.x..]);
                stack[FLOOR][slot(y)] = cells.simd_eq(FLOOR_CODE).to_bitmask() as u32;
                stack[FRESH][slot(y)] = !(cells.simd_eq(WALL).to_bitmask() as u32) & inside;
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

/// The first 32 of `codes`, padded where the grid ends.
#[inline(always)]
fn load_cells<S: Simd>(simd: S, codes: &[u8]) -> u8x32<S> {
    match codes.get(..SIDE) {
        Some(cells) => u8x32::from_slice(simd, cells),
        None => {
            let mut cells = [WALL; SIDE];
            cells[..codes.len()].copy_from_slice(codes);
            u8x32::from_slice(simd, &cells)
        }
    }
}

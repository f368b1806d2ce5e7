//! From the bytes and the costs of an 8x8 block to sets of its cells.
//!
//! This uses only the vectors that every CPU of its kind has, so no level has to be chosen.

use fearless_simd::{Level, SimdBase, SimdMask, dispatch, u8x64, u32x8};

use crate::{Distances, Grid, Point, Side};

/// The width and height of a patch. Patches start at the grid's top left corner.
pub(crate) const WIDTH: usize = 8;

/// The top left cell of the patch that holds `point`.
#[inline(always)]
pub(crate) fn corner_of(point: Point) -> Point {
    Point::new(point.x / WIDTH * WIDTH, point.y / WIDTH * WIDTH)
}

/// A block of 8x8 cells, whose [tight steps](crate::recovery::Costs::tight_steps) are asked for.
///
/// In a set of its cells, bit `8 * y + x` is the cell `x` columns and `y` rows from its corner.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) corner: Point,
    /// A cell that costs more than this, or was not reached, counts as costing this.
    pub(crate) cap: u32,
}

impl Patch<'_> {
    /// Its top left cell, which is inside the grid. Both coordinates are multiples of 8.
    pub fn corner(&self) -> Point {
        self.corner
    }

    /// Its cells whose byte in the grid is `byte`. Those beyond the grid's edge are walls.
    #[inline(always)]
    pub fn cells_holding(&self, byte: u8) -> u64 {
        let weights = self.weights();
        dispatch!(Level::baseline(), simd => {
            u8x64::from_slice(simd, weights.as_flattened()).simd_eq(byte).to_bitmask()
        })
    }

    /// Its tight steps, from whole costs. `read` writes the costs of a run of cells that starts at
    /// the given point and goes east, inside the grid. It may skip a cell that was not reached.
    #[inline(always)]
    pub fn steps_from_costs(&self, mut read: impl FnMut(Point, &mut [u32])) -> [u64; 4] {
        let (size, Point { x, y }) = (self.grid.size(), self.corner);
        let mut costs = [[Distances::UNREACHED; WIDTH + 2]; WIDTH + 2];
        let (first, end) = (x.saturating_sub(1), size.width().min(x + WIDTH + 1));
        for row in y.saturating_sub(1)..size.height().min(y + WIDTH + 1) {
            let (start, run) = (Point::new(first, row), &mut costs[row + 1 - y]);
            // Away from the grid's edge the length is a constant, and `read` needs no loop.
            if end - first == run.len() {
                read(start, run);
            } else {
                read(start, &mut run[first + 1 - x..end + 1 - x]);
            }
        }
        self.compare(&costs)
    }

    /// The tight steps, from the `costs` of the patch and of the cells around it.
    fn compare(&self, costs: &[[u32; WIDTH + 2]; WIDTH + 2]) -> [u64; 4] {
        let (mut steps, weights) = ([0; 4], self.weights().map(|row| row.map(u32::from)));
        dispatch!(Level::baseline(), simd => for (y, weights) in weights.iter().enumerate() {
            let row = |(across, down): (isize, isize)| {
                let row = &costs[(y + 1).wrapping_add_signed(down)];
                u32x8::from_slice(simd, &row[(1 + across) as usize..][..WIDTH])
            };
            // What the cell before has to cost. It wraps round where a door costs more than the cap.
            let wanted = row((0, 0)).min(self.cap) - u32x8::from_slice(simd, weights);
            let (is_below_cap, is_cap) = (wanted.simd_lt(self.cap), wanted.simd_eq(self.cap));
            for side in Side::ALL {
                // Nothing next to floor costs less than that floor, so at the cap every step is tight.
                let is_tight = row(side.offset()).simd_eq(wanted) & is_below_cap | is_cap;
                steps[side] |= is_tight.to_bitmask() << (y * WIDTH);
            }
        });
        steps
    }

    /// What entering each cell costs, or the byte of a wall.
    #[inline(always)]
    fn weights(&self) -> [[u8; WIDTH]; WIDTH] {
        let (size, Point { x, y }) = (self.grid.size(), self.corner);
        let bytes = &self.grid.as_bytes()[y * size.width() + x..];
        let beyond_the_edge = u64::MAX.unbounded_shl((size.width() - x) as u32 * u8::BITS);
        let mut weights = [[Grid::WALL; WIDTH]; WIDTH];
        for (row, out) in weights.iter_mut().enumerate() {
            let Some(rest) = bytes.get(row * size.width()..) else { break };
            // Eight bytes are read at once, even if the last of them belong to the next row.
            let word = rest.first_chunk().copied().unwrap_or_else(|| padded(rest));
            *out = (u64::from_le_bytes(word) | beyond_the_edge).to_le_bytes();
        }
        weights
    }
}

#[cold]
fn padded(last: &[u8]) -> [u8; WIDTH] {
    std::array::from_fn(|at| last.get(at).copied().unwrap_or(Grid::WALL))
}

//! Bytes to bits.

use fearless_simd::{Bytes, Simd, SimdBase, SimdMask, i8x32, u8x32};
use gridbreak_core::Grid;

use crate::board::Stack;
use crate::layout::{Layout, Place};
use crate::tile::{SIDE, Tile};

/// The rows of one tile that are packed before the next tile's. A large grid is read fastest in
/// about the order that it lies, and the CPU can fetch ahead along this many rows.
const GROUP: usize = 8;

/// Makes `stacks` hold the cells of the grid, all fresh and none touched. Their `places` are in
/// one row of tiles.
#[inline(always)]
pub(crate) fn pack<S: Simd>(
    simd: S,
    grid: &Grid,
    layout: Layout,
    stacks: &mut [Stack],
    places: &[Place],
) {
    let (Some(first), size, offset) = (places.first(), grid.size(), layout.offset) else { return };
    let (top, width) = (first.corner().y, size.width());
    let rows = top.max(offset.y)..(top + SIDE).min(offset.y + size.height());
    for stack in &mut *stacks {
        stack.forget(simd, 0);
        stack.forget(simd, 1);
        // Rows outside the grid stay as walls.
        if rows.len() == SIDE { !Tile::empty(simd) } else { Tile::empty(simd) }
            .store(&mut stack.fresh);
    }
    let mut y = rows.start;
    while y < rows.end {
        let (bytes, count) = (&grid.as_bytes()[(y - offset.y) * width..], GROUP.min(rows.end - y));
        for (stack, place) in stacks.iter_mut().zip(places) {
            let bytes = &bytes[place.corner().x.saturating_sub(offset.x)..];
            if rows.len() == SIDE && bytes.len() >= GROUP * width + SIDE {
                pack_group(simd, bytes, width, stack, y / GROUP * GROUP);
            } else {
                for row in 0..count {
                    let cells = load_padded(simd, bytes, row * width);
                    (*stack.floor.row_mut(y + row), *stack.fresh.row_mut(y + row)) =
                        (floors(cells), !walls(cells));
                }
            }
        }
        y += count;
    }
    for (stack, place) in stacks.iter_mut().zip(places) {
        // The first tile of a row was read from the grid's edge, and the last one past it.
        let (left, right) = (place.corner().x, offset.x + width);
        if left < offset.x || left + SIDE > right {
            let shift = offset.x.saturating_sub(left) as u32;
            let inside = Tile::first_columns(simd, SIDE.min(right - left));
            Tile::load(simd, &stack.floor).moved_east(shift).store(&mut stack.floor);
            (Tile::load(simd, &stack.fresh).moved_east(shift) & inside).store(&mut stack.fresh);
        }
    }
}

/// The usual case: a whole group of rows, from row `y` of a tile that starts all fresh. Many grids
/// have no walls, and one test then does for the group.
#[inline(always)]
fn pack_group<S: Simd>(simd: S, bytes: &[u8], width: usize, stack: &mut Stack, y: usize) {
    let (mut rows, mut all) = ([u8x32::splat(simd, 0); GROUP], u8x32::splat(simd, 0));
    for (row, cells) in rows.iter_mut().enumerate() {
        *cells = u8x32::from_slice(simd, &bytes[row * width..row * width + SIDE]);
        *stack.floor.row_mut(y + row) = floors(*cells);
        all |= *cells;
    }
    if walls(all) != 0 {
        for (row, &cells) in rows.iter().enumerate() {
            *stack.fresh.row_mut(y + row) = !walls(cells);
        }
    }
}

#[inline(always)]
fn floors<S: Simd>(cells: u8x32<S>) -> u32 {
    cells.simd_eq(Grid::FLOOR).to_bitmask() as u32
}

/// As a signed byte, only a wall is negative.
#[inline(always)]
fn walls<S: Simd>(cells: u8x32<S>) -> u32 {
    cells.bitcast::<i8x32<S>>().simd_lt(0).to_bitmask() as u32
}

/// The 32 bytes from `start`, padded where the grid ends.
#[inline(always)]
fn load_padded<S: Simd>(simd: S, bytes: &[u8], start: usize) -> u8x32<S> {
    match bytes.get(start..start + SIDE) {
        Some(cells) => u8x32::from_slice(simd, cells),
        None => u8x32::from_slice(simd, &padded(&bytes[start..])),
    }
}

#[cold]
fn padded(last: &[u8]) -> [u8; SIDE] {
    let mut cells = [Grid::WALL; SIDE];
    cells[..last.len()].copy_from_slice(last);
    cells
}

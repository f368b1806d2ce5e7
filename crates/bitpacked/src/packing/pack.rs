//! Bytes to bits.

use std::ops::Range;

use fearless_simd::{Bytes, Simd, SimdBase, SimdMask, i8x32, u8x32};
use gridbreak_core::Grid;

use crate::kernel::planes::Planes;
use crate::kernel::tile::{Tile, WIDTH};
use crate::packing::layout::{TileLayout, TilePosition};

/// The rows that are packed together: few enough to stay in registers.
const GROUP: usize = 8;

/// Makes the `tiles` at some `places` in one row hold the cells of the grid, all unvisited.
///
/// It goes through the grid's rows a group at a time, and within a group from tile to tile, which
/// is about the order in which the bytes lie.
#[inline(always)]
pub(crate) fn pack<S: Simd>(
    simd: S,
    grid: &Grid,
    layout: TileLayout,
    tiles: &mut [Planes],
    places: &[TilePosition],
) {
    let (Some(first), size, offset) = (places.first(), grid.size(), layout.offset) else { return };
    let (top, width) = (first.corner().y, size.width());
    let rows = top.max(offset.y)..(top + WIDTH).min(offset.y + size.height());
    let is_whole = rows.len() == WIDTH;

    // Rows outside the grid stay as walls.
    let unvisited = if is_whole { !Tile::empty(simd) } else { Tile::empty(simd) };
    for planes in &mut *tiles {
        unvisited.store(&mut planes.unvisited);
        planes.is_guessed = false;
    }
    for y in rows.clone().step_by(GROUP) {
        let bytes = &grid.as_bytes()[(y - offset.y) * width..];
        for (planes, place) in tiles.iter_mut().zip(places) {
            let bytes = &bytes[place.corner().x.saturating_sub(offset.x)..];
            if is_whole && bytes.len() >= GROUP * width + WIDTH {
                pack_group(simd, bytes, width, planes, y / GROUP * GROUP);
            } else {
                pack_rows(simd, bytes, width, planes, y..rows.end.min(y + GROUP));
            }
        }
    }
    for (planes, place) in tiles.iter_mut().zip(places) {
        trim(simd, planes, place.corner().x, offset.x..offset.x + width);
    }
}

/// The usual case: a whole group of rows, from row `y` of a tile that starts all unvisited. Many grids
/// have no walls, and one test then does for the group.
#[inline(always)]
fn pack_group<S: Simd>(simd: S, bytes: &[u8], width: usize, planes: &mut Planes, y: usize) {
    let (mut rows, mut all) = ([u8x32::splat(simd, 0); GROUP], u8x32::splat(simd, 0));
    for (row, cells) in rows.iter_mut().enumerate() {
        *cells = u8x32::from_slice(simd, &bytes[row * width..row * width + WIDTH]);
        *planes.floor.row_mut(y + row) = floors(*cells);
        all |= *cells;
    }
    if walls(all) != 0 {
        for (row, &cells) in rows.iter().enumerate() {
            *planes.unvisited.row_mut(y + row) = !walls(cells);
        }
    }
}

/// At the top and the bottom of the grid: some `rows` of a tile, one by one.
#[inline(always)]
fn pack_rows<S: Simd>(
    simd: S,
    bytes: &[u8],
    width: usize,
    planes: &mut Planes,
    rows: Range<usize>,
) {
    for y in rows.clone() {
        let cells = load_padded(simd, bytes, (y - rows.start) * width);
        (*planes.floor.row_mut(y), *planes.unvisited.row_mut(y)) = (floors(cells), !walls(cells));
    }
}

/// The first tile of a row was read from the grid's edge, and the last one past it. This cuts a
/// tile that starts at `left` down to the grid's `columns`.
#[inline(always)]
fn trim<S: Simd>(simd: S, planes: &mut Planes, left: usize, columns: Range<usize>) {
    if left < columns.start || left + WIDTH > columns.end {
        let shift = columns.start.saturating_sub(left) as u32;
        let inside = Tile::first_columns(simd, WIDTH.min(columns.end - left));
        Tile::load(simd, &planes.floor).moved_east(shift).store(&mut planes.floor);
        (Tile::load(simd, &planes.unvisited).moved_east(shift) & inside)
            .store(&mut planes.unvisited);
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
    match bytes.get(start..start + WIDTH) {
        Some(cells) => u8x32::from_slice(simd, cells),
        None => u8x32::from_slice(simd, &padded(&bytes[start..])),
    }
}

#[cold]
fn padded(last: &[u8]) -> [u8; WIDTH] {
    let mut cells = [Grid::WALL; WIDTH];
    cells[..last.len()].copy_from_slice(last);
    cells
}

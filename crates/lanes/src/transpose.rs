//! From a run of cells for each case to a vector for each cell, and back.

use fearless_simd::{Simd, SimdBase, u8x16};

use crate::kernel::{CellVector, LANES};

/// The side of a block of bytes. A run must be at least this long.
pub(crate) const BLOCK: usize = 16;

/// Swaps the rows and the columns of a block by four *perfect shuffles*. Each interleaves the first half of the
/// rows with the second, which moves one bit of a byte's row number into its column number.
#[inline(always)]
fn transposed<S: Simd>(mut rows: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    for _ in 0..4 {
        let before = rows;
        for row in 0..BLOCK / 2 {
            (rows[2 * row], rows[2 * row + 1]) = before[row].interleave(before[row + BLOCK / 2]);
        }
    }
    rows
}

/// Where each block of a run of so many `cells` starts. The last overlaps the one before, so no tail is left.
#[inline(always)]
fn blocks(cells: usize) -> impl Iterator<Item = usize> {
    (0..cells).step_by(BLOCK).map(move |first| first.min(cells - BLOCK))
}

/// Puts each of the `runs` into its lane of the `cells`.
#[inline(always)]
pub(crate) fn into_lanes<S: Simd>(simd: S, runs: &[&[u8]; LANES], cells: &mut [CellVector]) {
    // Cut to one length, the runs need no test of their bounds in the loop.
    let length = cells.len();
    let runs = runs.map(|run| &run[..length]);
    for first in blocks(length) {
        let cells = &mut cells[first..first + BLOCK];
        for lane in [0, BLOCK] {
            let mut rows = [u8x16::splat(simd, 0); BLOCK];
            for row in 0..BLOCK {
                rows[row] = u8x16::from_slice(simd, &runs[lane + row][first..first + BLOCK]);
            }
            let columns = transposed(rows);
            for column in 0..BLOCK {
                columns[column].store_slice(&mut cells[column].0[lane..lane + BLOCK]);
            }
        }
    }
}

/// Writes each lane of the `cells` as a run, one after another.
#[inline(always)]
pub(crate) fn out_of_lanes<S: Simd>(simd: S, cells: &[CellVector], runs: &mut [u8]) {
    for first in blocks(cells.len()) {
        for lane in [0, BLOCK] {
            let mut rows = [u8x16::splat(simd, 0); BLOCK];
            for (row, cell) in rows.iter_mut().zip(&cells[first..first + BLOCK]) {
                *row = u8x16::from_slice(simd, &cell.0[lane..lane + BLOCK]);
            }
            for (lane, column) in (lane..).zip(transposed(rows)) {
                column.store_slice(&mut runs[lane * cells.len() + first..][..BLOCK]);
            }
        }
    }
}

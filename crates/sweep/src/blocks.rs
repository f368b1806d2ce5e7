//! Moving a grid's bytes sixteen at a time.

use fearless_simd::{Simd, SimdBase, u8x16};

/// The side of the blocks of bytes that are transposed at once.
pub(crate) const BLOCK: usize = 16;

/// Copies a row of at least one block. For a row this short, a call of `memcpy` takes twice as long.
#[inline(always)]
pub(crate) fn copy_row<S: Simd, const IS_MIRRORED: bool>(simd: S, row: &[u8], out: &mut [u8]) {
    // The last block overlaps the one before, so no tail is left to do byte by byte.
    let outs = out.as_chunks_mut::<BLOCK>().0;
    if IS_MIRRORED {
        for (block, out) in row.as_rchunks::<BLOCK>().1.iter().rev().zip(outs) {
            u8x16::from_slice(simd, block).reverse().store_slice(out);
        }
        u8x16::from_slice(simd, &row[..BLOCK]).reverse().store_slice(&mut out[row.len() - BLOCK..]);
    } else {
        for (block, out) in row.as_chunks::<BLOCK>().0.iter().zip(outs) {
            u8x16::from_slice(simd, block).store_slice(out);
        }
        u8x16::from_slice(simd, &row[row.len() - BLOCK..])
            .store_slice(&mut out[row.len() - BLOCK..]);
    }
}

/// Some neighbouring columns of a grid, as offsets among its bytes.
pub(crate) struct Columns {
    /// The first cell of the first column.
    pub(crate) first: isize,
    /// To the next cell of a column.
    pub(crate) along: isize,
    /// To the next column, which may be on the left.
    pub(crate) across: isize,
}

impl Columns {
    /// Copies `count` columns into rows that are a `stride` apart. They are at most a block wide, and at least one long.
    #[inline(always)]
    pub(crate) fn copy<S: Simd>(
        self,
        simd: S,
        bytes: &[u8],
        [count, length]: [usize; 2],
        out: &mut [u8],
        stride: usize,
    ) {
        let is_mirrored = self.across < 0;
        let leftmost = self.first - if is_mirrored { count as isize - 1 } else { 0 };
        // The last block overlaps the one before.
        for start in (0..length).step_by(BLOCK).map(|start| start.min(length - BLOCK)) {
            let mut block = [u8x16::splat(simd, 0); BLOCK];
            for (row, at) in block.iter_mut().zip(start as isize..) {
                *row = first_bytes(simd, &bytes[(leftmost + at * self.along) as usize..]);
            }
            for (column, cells) in transposed(block).iter().enumerate().take(count) {
                let row = if is_mirrored { count - 1 - column } else { column };
                cells.store_slice(&mut out[row * stride + start..][..BLOCK]);
            }
        }
    }
}

/// The first sixteen `bytes`, with zeros if the grid ends before that.
#[inline(always)]
fn first_bytes<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    if let Some(whole) = bytes.first_chunk::<BLOCK>() {
        return u8x16::from_slice(simd, whole);
    }
    let mut padded = [0; BLOCK];
    padded[..bytes.len()].copy_from_slice(bytes);
    u8x16::from_slice(simd, &padded)
}

/// A 16x16 block with its rows and columns swapped.
#[inline(always)]
pub(crate) fn transposed<S: Simd>(rows: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    shuffle(shuffle(shuffle(shuffle(rows))))
}

/// Interleaves the first half of a 16x16 block with the second. Four rounds of this transpose it.
#[inline(always)]
fn shuffle<S: Simd>(rows: [u8x16<S>; BLOCK]) -> [u8x16<S>; BLOCK] {
    let mut mixed = rows;
    for pair in 0..BLOCK / 2 {
        (mixed[2 * pair], mixed[2 * pair + 1]) = rows[pair].interleave(rows[pair + BLOCK / 2]);
    }
    mixed
}

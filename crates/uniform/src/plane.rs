//! The map as it looks to a run in one direction.
//!
//! ```text
//! above   . * * . . . . .
//! row     . . . . . . * .      A run east stops at a wall, and just past the end of a wall beside it.
//! below   . . . . . . . .
//! stops   0 0 0 1 0 0 1 0      So it is one load, and a count of trailing zeros.
//! ```
//!
//! Each heading has its own plane, turned so that its runs go toward higher bits. Every line of cells ends in at least one
//! wall, and there are lines of walls before the first and after the last. So nothing ever tests for an edge.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::bits::{self, Bits};
use crate::compass::Xy;

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) open: Bits,
    stops: Bits,
    /// The words in a line.
    pub(crate) stride: usize,
    /// The place of the cell 0,0, and what a step east and a step south add to a place.
    origin: usize,
    strides: [isize; 2],
}

/// The words in a line of so many `cells`.
pub(crate) fn stride(cells: usize) -> usize {
    cells / 64 + 1
}

/// The words before the first line, and after the last: a line of walls, and room to look one word beyond it.
fn margin(stride: usize) -> usize {
    stride + 2
}

impl Plane {
    /// The plane for runs east, from `cells` in rows of this `width`.
    pub(crate) fn of_rows<T>(cells: &[T], width: usize, is_open: impl Fn(&T) -> bool) -> Self {
        let stride = stride(width);
        let mut open = Bits::zeros(cells.len() / width * stride + 2 * margin(stride));
        // This pass over the cells is the one part of making a map that gains from wide vectors.
        dispatch!(Level::new(), _ => for (y, row) in cells.chunks_exact(width).enumerate() {
            let (whole, rest) = row.as_chunks::<64>();
            let first = margin(stride) + y * stride;
            for (index, cells) in (first..).zip(whole) {
                open.set_word(index, bits::pack(cells, &is_open));
            }
            open.set_word(first + whole.len(), bits::pack(rest, &is_open));
        });
        Self::new(open, stride, 64 * margin(stride), [1, 64 * stride as isize])
    }

    /// The plane for runs south, from this one for runs east.
    pub(crate) fn transposed(&self, width: usize, height: usize) -> Self {
        let stride = stride(height);
        let mut open = Bits::zeros(width * stride + 2 * margin(stride));
        for top in (0..height).step_by(64) {
            for left in (0..width).step_by(64) {
                let mut square = [0; 64];
                for (word, y) in square.iter_mut().zip(top..height) {
                    *word = self.open.word(margin(self.stride) + y * self.stride + left / 64);
                }
                bits::transpose(&mut square);
                for (word, x) in square.into_iter().zip(left..width) {
                    open.set_word(margin(stride) + x * stride + top / 64, word);
                }
            }
        }
        Self::new(open, stride, 64 * margin(stride), [64 * stride as isize, 1])
    }

    /// The plane for runs the other way.
    pub(crate) fn reversed(&self) -> Self {
        let origin = 64 * self.open.words() - 1 - self.origin;
        Self::new(self.open.reversed(), self.stride, origin, self.strides.map(|stride| -stride))
    }

    fn new(open: Bits, stride: usize, origin: usize, strides: [isize; 2]) -> Self {
        let mut this = Self { stops: Bits::zeros(open.words()), open, stride, origin, strides };
        this.find_stops(0..this.open.words());
        this
    }

    /// The words that hold cells.
    pub(crate) fn lines(&self) -> Range<usize> {
        margin(self.stride)..self.open.words() - margin(self.stride)
    }

    fn find_stops(&mut self, words: Range<usize>) {
        let (lines, open) = (self.lines(), &self.open);
        let past_a_wall = |index| open.word(index) & !open.word_behind(index);
        for index in words {
            let stops = if lines.contains(&index) {
                !open.word(index)
                    | past_a_wall(index - self.stride)
                    | past_a_wall(index + self.stride)
            } else {
                u64::MAX
            };
            self.stops.set_word(index, stops);
        }
    }

    /// Opens or closes a `cell`. That can move the stops in its own line and in the two beside it.
    pub(crate) fn set(&mut self, cell: Xy, is_open: bool) {
        let place = self.place(cell);
        self.open.set(place, is_open);
        for index in [place / 64 - self.stride, place / 64, place / 64 + self.stride] {
            self.find_stops(index..index + 2);
        }
    }

    /// The place that a `way` leads to from another `place`.
    #[inline]
    pub(crate) fn moved(&self, place: usize, way: Xy) -> usize {
        place.wrapping_add_signed(
            way.x as isize * self.strides[0] + way.y as isize * self.strides[1],
        )
    }

    /// The number of a `cell`'s bit.
    #[inline]
    pub(crate) fn place(&self, cell: Xy) -> usize {
        self.moved(self.origin, cell)
    }

    /// The steps from a `place` to the next wall or jump point.
    #[inline]
    pub(crate) fn run(&self, place: usize) -> usize {
        self.stops.distance_to(true, place)
    }
}

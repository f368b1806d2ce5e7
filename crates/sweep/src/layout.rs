//! Where each cell lies, so that a diagonal is a run of vectors.
//!
//! The grid's rows are written out at a stride of `M + 1`, with walls between them, and read back
//! at a stride of `M`. Each row then starts one place later than the one above, so a column is an
//! anti-diagonal. What passes the last column wraps round into the first, one row down.
//!
//! ```text
//! a b c        a b c *
//! d e f   ->   * d e f        M = 4. The column `c e g` is a diagonal, and
//! g h i        * * g h        `i` shares a column with `a`.
//!              i * * *
//! ```
//!
//! A column is `V` vectors, and row `r` is in vector `r % V`. The row above any other is then in
//! the same lane of the vector before, and only one vector of a column needs its lanes moved.

use gridbreak_core::{Point, Size};

/// The cells in one vector.
pub(crate) const LANES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// `M`, the stored diagonals.
    pub(crate) diagonals: usize,
    /// `V`, the vectors in each.
    pub(crate) vectors: usize,
    /// Whether rows and columns are swapped. A tall grid's diagonals would wrap round many times.
    pub(crate) is_flipped: bool,
    /// If the rows are then laid out from the bottom up, the number of the last one.
    mirror: Option<usize>,
}

/// A cell's place among the diagonals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) diagonal: usize,
    /// Counted through all the diagonals.
    pub(crate) vector: usize,
    pub(crate) lane: usize,
}

impl Layout {
    /// The layout in which a search from `start` has most of the grid to its right and below, or
    /// to its left and above: there, one sweep goes furthest.
    pub(crate) fn of(size: Size, start: Point) -> Self {
        let is_flipped = size.height() > 2 * size.width().max(LANES);
        let (width, height) =
            if is_flipped { (size.height(), size.width()) } else { (size.width(), size.height()) };
        let diagonals = width.next_multiple_of(LANES);
        let rows = (height * (diagonals + 1)).div_ceil(diagonals);
        let mirror =
            ((2 * start.x < size.width()) != (2 * start.y < size.height())).then_some(height - 1);
        Self { diagonals, vectors: rows.div_ceil(LANES), is_flipped, mirror }
    }

    /// The vectors in all.
    #[inline]
    pub(crate) fn len(self) -> usize {
        self.diagonals * self.vectors
    }

    /// A point with its row and column swapped, if this layout swaps them.
    #[inline(always)]
    pub(crate) fn flip(self, point: Point) -> Point {
        if self.is_flipped { Point::new(point.y, point.x) } else { point }
    }

    /// Where row `y` is laid out, after any flip.
    #[inline(always)]
    pub(crate) fn row(self, y: usize) -> usize {
        self.mirror.map_or(y, |last| last - y)
    }

    /// The points that lie on one stored `diagonal`. Some are outside the grid.
    pub(crate) fn points(self, diagonal: usize) -> impl Iterator<Item = Point> {
        (0..self.vectors * LANES).map(move |row| {
            let (at, stride) = (row * self.diagonals + diagonal, self.diagonals + 1);
            let y = self.mirror.map_or(at / stride, |last| last.wrapping_sub(at / stride));
            self.flip(Point::new(at % stride, y))
        })
    }

    #[inline(always)]
    pub(crate) fn place(self, point: Point) -> Place {
        let Point { x, y } = self.flip(point);
        let y = self.row(y);
        // 32 bits are enough, and divide faster.
        let (along, diagonals, vectors) =
            ((x + y) as u32, self.diagonals as u32, self.vectors as u32);
        let (diagonal, row) = (along % diagonals, y as u32 + along / diagonals);
        Place {
            diagonal: diagonal as usize,
            vector: (diagonal * vectors + row % vectors) as usize,
            lane: (row / vectors) as usize,
        }
    }
}

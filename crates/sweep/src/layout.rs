//! Where each cell lies, so that a diagonal is a run of vectors.
//!
//! The grid is cut into *strips* of rows, so that a diagonal of one fits the registers. A strip's rows
//! are written out at a stride of `M + 1`, with walls between them, and read back at a stride of `M`.
//! Each row then starts one place later than the one above, so a column is an anti-diagonal. What
//! passes the last column wraps round into the first, one row down.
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

use gridbreak_core::guard;
use gridbreak_core::{Point, Rect};

use crate::policy::{BAND, NARROW, STRIP_VECTORS};
use crate::width::LaneWidth;

/// How the part of the grid that is searched is oriented, before it is laid out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Orientation {
    pub(crate) subgrid: Rect,
    /// Whether the columns are taken from the right, and the rows from the bottom.
    pub(crate) mirrors: [bool; 2],
    /// Whether rows and columns are then swapped.
    pub(crate) is_flipped: bool,
}

impl Orientation {
    /// The turn that puts `to` to the right of `from` and below it, where one pass goes furthest.
    pub(crate) fn of(subgrid: Rect, [from, to]: [Point; 2]) -> Self {
        // A strip has no more rows than diagonals, so a tall subgrid would be cut into many, with most lanes idle.
        let diagonals = subgrid.width.next_multiple_of(BAND);
        let is_flipped =
            subgrid.height > if subgrid.width <= NARROW { diagonals } else { 2 * diagonals };
        Self { subgrid, mirrors: [to.x < from.x, to.y < from.y], is_flipped }
    }

    /// The place of a `point` of the grid once it is oriented, if it is in the subgrid.
    #[inline(always)]
    pub(crate) fn apply(self, point: Point) -> Option<Point> {
        Some(self.flip(self.mirror(self.subgrid.inside(point)?)))
    }

    /// The point of the grid at an oriented `place`.
    #[inline(always)]
    pub(crate) fn undo(self, place: Point) -> Point {
        let Point { x, y } = self.mirror(self.flip(place));
        Point::new(self.subgrid.first.x + x, self.subgrid.first.y + y)
    }

    #[inline(always)]
    fn mirror(self, Point { x, y }: Point) -> Point {
        let Rect { width, height, .. } = self.subgrid;
        Point::new(
            if self.mirrors[0] { width - 1 - x } else { x },
            if self.mirrors[1] { height - 1 - y } else { y },
        )
    }

    #[inline(always)]
    pub(crate) fn flip(self, point: Point) -> Point {
        if self.is_flipped { Point::new(point.y, point.x) } else { point }
    }
}

/// The places of an oriented subgrid.
#[derive(Clone, Debug, Default)]
pub(crate) struct DiagonalLayout {
    pub(crate) width: usize,
    /// `M`, the diagonals of a strip.
    pub(crate) diagonals: usize,
    /// `V`, the vectors of a diagonal,
    pub(crate) vectors: usize,
    /// and its lanes in all.
    pub(crate) length: usize,
    pub(crate) strips: usize,
    pub(crate) strip_rows: usize,
    /// A table, as three divisions for each cell would be slow.
    pub(crate) rows: Vec<RowPosition>,
}

/// Where one row of the subgrid lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowPosition {
    /// The index of its first cell.
    first: u32,
    /// The column at which it wraps round,
    wraps_at: u32,
    /// and the index of that cell.
    wrapped: u32,
}

impl RowPosition {
    /// The index of its cell in column `x`, where a diagonal has this `length`.
    #[inline(always)]
    pub(crate) fn index(self, x: usize, length: usize) -> usize {
        let (start, steps) = x
            .checked_sub(self.wraps_at as usize)
            .map_or((self.first, x), |steps| (self.wrapped, steps));
        start as usize + steps * length
    }
}

impl DiagonalLayout {
    /// Makes it the layout for a subgrid of this size, and says whether that changed it.
    pub(crate) fn fit<W: LaneWidth>(&mut self, width: usize, height: usize) -> bool {
        if (self.width, self.rows.len()) == (width, height) {
            return false;
        }
        // One row is kept spare for what wraps round, and no row may wrap twice.
        let diagonals = width.next_multiple_of(BAND);
        let most_vectors =
            if height < W::MOST_VECTORS * W::LANES { W::MOST_VECTORS } else { STRIP_VECTORS };
        let strip_rows =
            height.div_ceil(height.div_ceil(diagonals.min(most_vectors * W::LANES - 1)));
        let vectors = (strip_rows + 1).div_ceil(W::LANES);
        (self.width, self.diagonals, self.vectors, self.length) =
            (width, diagonals, vectors, vectors * W::LANES);
        (self.strips, self.strip_rows) = (height.div_ceil(strip_rows), strip_rows);

        let lanes = || {
            (0..W::LANES).flat_map(|lane| (0..vectors).map(move |vector| vector * W::LANES + lane))
        };
        self.rows.clear();
        guard::reserve(&mut self.rows, height);
        for start in (0..self.strips).map(|strip| strip * diagonals * self.length) {
            let rows = lanes().zip(lanes().skip(1)).take(strip_rows.min(height - self.rows.len()));
            self.rows.extend(rows.enumerate().map(|(y, (lane, below))| RowPosition {
                first: (start + y * self.length + lane) as u32,
                wraps_at: (diagonals - y) as u32,
                wrapped: (start + below) as u32,
            }));
        }
        true
    }

    /// The lanes of one strip.
    #[inline]
    pub(crate) fn strip_length(&self) -> usize {
        self.diagonals * self.length
    }

    /// The index of the cell at an oriented `place`.
    #[inline(always)]
    pub(crate) fn index(&self, Point { x, y }: Point) -> usize {
        self.rows[y].index(x, self.length)
    }

    /// The column at which row `y` crosses a `diagonal` of its strip. It may be beyond the subgrid.
    #[inline(always)]
    pub(crate) fn column(&self, y: usize, diagonal: usize) -> usize {
        let x = diagonal + self.rows[y].wraps_at as usize;
        if x >= self.diagonals { x - self.diagonals } else { x }
    }

    /// The rows of one `strip`.
    #[inline]
    pub(crate) fn rows_of(&self, strip: usize) -> std::ops::Range<usize> {
        strip * self.strip_rows..self.rows.len().min((strip + 1) * self.strip_rows)
    }
}

use std::fmt;
use std::str::FromStr;

use crate::{Error, Side};

/// A cell's place, written `x,y`: column, then row, from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

impl Point {
    /// The point in column `x` of row `y`.
    #[inline]
    pub const fn new(x: usize, y: usize) -> Self {
        Self { x, y }
    }

    /// The neighbour on one `side`. Beyond the top or the left edge, a coordinate wraps round,
    /// which puts the point outside every grid.
    #[inline(always)]
    pub const fn beside(self, side: Side) -> Self {
        let (across, down) = side.offset();
        Self::new(self.x.wrapping_add_signed(across), self.y.wrapping_add_signed(down))
    }

    /// The steps to `other` if nothing is in the way: the Manhattan distance.
    #[inline]
    pub const fn steps_to(self, other: Self) -> usize {
        self.x.abs_diff(other.x) + self.y.abs_diff(other.y)
    }
}

/// `(x, y)`: the column, and then the row.
impl From<(usize, usize)> for Point {
    #[inline]
    fn from((x, y): (usize, usize)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (x, y) = pair(text, &[','], "a point such as 3,0 (column, then row)")?;
        Ok(Self::new(x, y))
    }
}

/// A width and a height within the limits, written `WIDTHxHEIGHT`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: usize,
    height: usize,
}

impl Size {
    /// The longest side: 2^20.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The most cells: 2^26. Where doors cost 1, the sum of any three costs therefore fits a `u32`.
    pub const MAX_CELLS: usize = 1 << 26;

    pub(crate) const ONE_CELL: Self = Self { width: 1, height: 1 };

    /// Checks a size.
    ///
    /// # Errors
    /// If a side is zero, or the size is above the limits.
    #[inline]
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        if width == 0 || height == 0 {
            Err(Error::Empty)
        } else if width.max(height) > Self::MAX_SIDE
            || width.saturating_mul(height) > Self::MAX_CELLS
        {
            Err(Error::TooLarge)
        } else {
            Ok(Self { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> usize {
        self.height
    }

    /// Width times height.
    #[inline]
    pub const fn cells(self) -> usize {
        self.width * self.height
    }

    /// The last cell of the last row.
    #[inline]
    pub const fn bottom_right(self) -> Point {
        Point::new(self.width - 1, self.height - 1)
    }

    /// The corner that is the most steps from a `point` inside.
    #[inline]
    pub fn furthest_corner(self, point: Point) -> Point {
        let far_end = |at: usize, side: usize| if 2 * at < side { side - 1 } else { 0 };
        Point::new(far_end(point.x, self.width), far_end(point.y, self.height))
    }

    /// The place of `point` when cells are laid out row by row.
    ///
    /// # Errors
    /// If the point is outside.
    #[inline]
    pub fn index(self, point: Point) -> Result<usize, Error> {
        if point.x < self.width && point.y < self.height {
            Ok(point.y * self.width + point.x)
        } else {
            Err(Error::Outside { point, size: self.into() })
        }
    }

    /// Every point, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Point::new(x, y)))
    }

    /// The up to four points next to `point`: above, left, right, below.
    #[inline]
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let is_inside = move |point: &Point| point.x < self.width && point.y < self.height;
        Side::ALL.map(|side| point.beside(side)).into_iter().filter(is_inside)
    }

    /// Every point of the outermost rows and columns, once, row by row.
    pub fn border(self) -> impl Iterator<Item = Point> {
        let last = self.bottom_right();
        (0..self.height).flat_map(move |y| {
            let step = if y == 0 || y == last.y { 1 } else { last.x.max(1) };
            (0..self.width).step_by(step).map(move |x| Point::new(x, y))
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) =
            pair(text, &['x', 'X'], "a size such as 100x50 (width, then height)")?;
        Self::new(width, height)
    }
}

fn pair(text: &str, separators: &[char], expected: &str) -> Result<(usize, usize), Error> {
    text.split_once(separators)
        .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)))
        .ok_or_else(|| Error::Syntax(format!("expected {expected}, found {text:?}")))
}

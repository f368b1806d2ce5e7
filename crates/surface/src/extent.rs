use std::fmt;

use gridbreak_core::{Point, Size};

use crate::Error;

/// The width and the height of a surface, which may be larger than a grid's [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    width: usize,
    height: usize,
}

impl Extent {
    /// The most cells: 2^28.
    pub const MAX_CELLS: usize = 1 << 28;

    pub(crate) const NO_CELLS: Self = Self { width: 0, height: 0 };

    /// Checks an extent.
    ///
    /// # Errors
    /// If a side is zero, or there are too many cells.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Empty),
            1..=Self::MAX_CELLS => Ok(Self { width, height }),
            _ => Err(Error::TooLarge),
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height
    }

    /// Width times height.
    #[inline]
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The same as a grid's size, if a grid can be so large.
    #[inline]
    pub fn size(self) -> Option<Size> {
        Size::new(self.width, self.height).ok()
    }

    /// The place of `point` when cells are laid out row by row.
    ///
    /// # Errors
    /// If the point is outside.
    #[inline]
    pub fn index(self, point: Point) -> Result<usize, Error> {
        let is_inside = point.x < self.width && point.y < self.height;
        if is_inside {
            Ok(point.y * self.width + point.x)
        } else {
            Err(Error::Outside(point, self))
        }
    }

    /// The point with this `index`.
    #[inline]
    pub fn point(self, index: usize) -> Point {
        Point::new(index % self.width, index / self.width)
    }

    /// The point so far `down` and `across` from another. The columns go round, and the rows do not.
    #[inline(always)]
    pub(crate) fn beside(self, point: Point, [down, across]: [i8; 2]) -> Point {
        let x = match point.x.checked_add_signed(across.into()) {
            Some(x) if x < self.width => x,
            Some(_) => 0,
            None => self.width - 1,
        };
        Point::new(x, point.y.wrapping_add_signed(down.into()))
    }

    /// Endless points that are spread evenly, and that fall in step with no pattern of walls.
    pub fn scattered(self) -> impl Iterator<Item = Point> {
        let share = |look: u32, ratio: u32, side: usize| {
            ((u64::from(look.wrapping_mul(ratio)) * side as u64) >> 32) as usize
        };
        // The R2 sequence: the ratios are the inverses of the plastic number and of its square.
        (1..).map(move |look| {
            Point::new(share(look, 0xC13F_A9A9, self.width), share(look, 0x91E1_0DA5, self.height))
        })
    }

    /// Every point of the outermost rows and columns. A corner comes twice.
    pub fn border(self) -> impl Iterator<Item = Point> {
        let rows =
            (0..self.width).flat_map(move |x| [0, self.height - 1].map(|y| Point::new(x, y)));
        rows.chain(
            (0..self.height).flat_map(move |y| [0, self.width - 1].map(|x| Point::new(x, y))),
        )
    }
}

impl From<Size> for Extent {
    #[inline]
    fn from(size: Size) -> Self {
        Self { width: size.width(), height: size.height() }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

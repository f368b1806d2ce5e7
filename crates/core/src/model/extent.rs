use std::fmt;

use crate::{Error, Point, Size};

/// The width and the height of a surface, which may be larger than a grid's [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    width: usize,
    height: usize,
}

impl Extent {
    /// The most cells: 2^28.
    pub const MAX_CELLS: usize = 1 << 28;

    /// The extent of a field that no search has filled. No point is inside it.
    pub const NO_CELLS: Self = Self { width: 0, height: 0 };

    /// Checks an extent.
    ///
    /// # Errors
    /// If a side is zero, or there are too many cells.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        match width.saturating_mul(height) {
            0 => Err(Error::Empty),
            1..=Self::MAX_CELLS => Ok(Self { width, height }),
            _ => Err(Error::SurfaceTooLarge),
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

    /// This extent as a grid's size, if a grid can be so large.
    #[inline]
    pub fn size(self) -> Option<Size> {
        Size::new(self.width, self.height).ok()
    }

    /// The index of `point` when cells are laid out row by row.
    ///
    /// # Errors
    /// If the point is outside.
    #[inline]
    pub fn index(self, point: Point) -> Result<usize, Error> {
        let is_inside = point.x < self.width && point.y < self.height;
        if is_inside {
            Ok(point.y * self.width + point.x)
        } else {
            Err(Error::Outside { point, size: self })
        }
    }

    /// The point with this `index`.
    #[inline]
    pub fn point(self, index: usize) -> Point {
        Point::new(index % self.width, index / self.width)
    }

    /// The neighbour so far `down` and `across` from a `point`. The columns wrap around, and the rows do not.
    #[inline(always)]
    pub fn beside(self, point: Point, [down, across]: [i8; 2]) -> Point {
        let x = match point.x.checked_add_signed(across.into()) {
            Some(x) if x < self.width => x,
            Some(_) => 0,
            None => self.width - 1,
        };
        Point::new(x, point.y.wrapping_add_signed(down.into()))
    }

    /// An endless low-discrepancy sample of the points: they are spread evenly, and line up with no pattern of walls.
    pub fn samples(self) -> impl Iterator<Item = Point> {
        let coordinate = |number: u32, ratio: u32, side: usize| {
            ((u64::from(number.wrapping_mul(ratio)) * side as u64) >> 32) as usize
        };
        // The R2 sequence: the ratios are the inverses of the plastic number and of its square.
        (1..).map(move |number| {
            Point::new(
                coordinate(number, 0xC13F_A9A9, self.width),
                coordinate(number, 0x91E1_0DA5, self.height),
            )
        })
    }

    /// Whether a sample shows a maze: few of the open cells are part of an open square of four.
    #[inline]
    pub fn is_maze(self, is_open: impl Fn(Point) -> bool) -> bool {
        // A maze has fewer than one such cell in eight. Among 40% of scattered walls, there is one in five.
        const CORRIDORS: u32 = 35;
        const ROOMS: u32 = 5;
        const MOST_SAMPLES: usize = 512;

        let is_open = |x, y| is_open(Point::new(x, y));
        let mut rooms = 0;
        let mut corridors = 0;
        for Point { x, y } in self.samples().take(MOST_SAMPLES).filter(|at| is_open(at.x, at.y)) {
            if is_open(x + 1, y) && is_open(x, y + 1) && is_open(x + 1, y + 1) {
                rooms += 1;
            } else {
                corridors += 1;
            }
            if rooms == ROOMS || corridors == CORRIDORS {
                break;
            }
        }
        corridors * ROOMS >= rooms * CORRIDORS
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

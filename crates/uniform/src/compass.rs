//! Places and directions.

use std::ops::{Add, Mul, Sub};

use gridbreak_core::Point;

/// A cell, or the way from one cell to another. It has half the size of a [`Point`], and may lie just outside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Xy {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Xy {
    /// The diagonal steps and the straight steps of the shortest way so far, in empty space.
    #[inline]
    pub(crate) fn steps(self) -> (u32, u32) {
        let (across, down) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        (across.min(down), across.abs_diff(down))
    }

    /// One step toward it: a diagonal one if it is off both axes.
    #[inline]
    pub(crate) fn signum(self) -> Self {
        Self { x: self.x.signum(), y: self.y.signum() }
    }

    /// Where the leg from here to `end` turns from diagonal to straight.
    #[inline]
    pub(crate) fn bend_toward(self, end: Self) -> Self {
        let way = end - self;
        self + way.signum() * way.steps().0 as usize
    }
}

impl From<Point> for Xy {
    #[inline]
    fn from(point: Point) -> Self {
        Self { x: point.x as i32, y: point.y as i32 }
    }
}

impl From<Xy> for Point {
    #[inline]
    fn from(cell: Xy) -> Self {
        Self::new(cell.x as usize, cell.y as usize)
    }
}

impl Add for Xy {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Xy {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<usize> for Xy {
    type Output = Self;

    #[inline]
    fn mul(self, times: usize) -> Self {
        Self { x: self.x * times as i32, y: self.y * times as i32 }
    }
}

/// The direction of a straight step. These are in clockwise order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Heading {
    East,
    South,
    West,
    North,
}

impl Heading {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The heading of a `way` that is along an axis.
    #[inline]
    pub(crate) fn of(way: Xy) -> Self {
        Self::ALL[usize::from(way.y != 0) + 2 * usize::from(way.x + way.y < 0)]
    }

    #[inline]
    pub(crate) fn step(self) -> Xy {
        const STEPS: [Xy; 4] =
            [Xy { x: 1, y: 0 }, Xy { x: 0, y: 1 }, Xy { x: -1, y: 0 }, Xy { x: 0, y: -1 }];
        STEPS[self as usize]
    }

    #[inline]
    pub(crate) fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    #[inline]
    pub(crate) fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }
}

/// The direction of a diagonal step: between a heading and the one to its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Diagonal(pub(crate) Heading);

impl Diagonal {
    /// The diagonal of the quadrant in which a `way` lies.
    #[inline]
    pub(crate) fn of(way: Xy) -> Self {
        let (is_west, is_north) = (way.x < 0, way.y < 0);
        Self(Heading::ALL[usize::from(is_west != is_north) + 2 * usize::from(is_north)])
    }

    #[inline]
    pub(crate) fn headings(self) -> [Heading; 2] {
        use Heading::{East, North, South, West};
        const PAIRS: [[Heading; 2]; 4] =
            [[East, South], [South, West], [West, North], [North, East]];
        PAIRS[self.0 as usize]
    }

    #[inline]
    pub(crate) fn step(self) -> Xy {
        const STEPS: [Xy; 4] =
            [Xy { x: 1, y: 1 }, Xy { x: -1, y: 1 }, Xy { x: -1, y: -1 }, Xy { x: 1, y: -1 }];
        STEPS[self.0 as usize]
    }
}

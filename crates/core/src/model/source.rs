use crate::Point;

/// A cell where a search begins, at cost 0 or 1. What the cell holds is not charged on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Source {
    point: Point,
    cost: u32,
}

impl Source {
    /// A source that starts at cost 0.
    #[inline]
    pub const fn free(point: Point) -> Self {
        Self { point, cost: 0 }
    }

    /// A source that starts at cost 1, such as a door entered from outside the grid.
    #[inline]
    pub const fn charged(point: Point) -> Self {
        Self { point, cost: 1 }
    }

    /// Where it is.
    #[inline]
    pub const fn point(self) -> Point {
        self.point
    }

    /// The cost that it starts at.
    #[inline]
    pub const fn cost(self) -> u32 {
        self.cost
    }
}

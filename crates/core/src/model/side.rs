//! The ways in which a step can go.

use std::ops::{Index, IndexMut};

/// One side of a cell, and so the direction of a step. North is up.
///
/// An array with an item for each of [`Side::ALL`] can be indexed by a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward row 0.
    North,
    /// Toward column 0.
    West,
    /// Away from column 0.
    East,
    /// Away from row 0.
    South,
}

impl Side {
    /// The four sides, in the order in which the neighbours on them are read.
    pub const ALL: [Self; 4] = [Self::North, Self::West, Self::East, Self::South];

    /// The side that faces this one.
    #[inline(always)]
    pub const fn opposite(self) -> Self {
        // A table, as a `match` on a side that is not known may become a jump.
        const OPPOSITES: [Side; 4] = [Side::South, Side::East, Side::West, Side::North];
        OPPOSITES[self as usize]
    }

    /// What a step to this side adds to the column and to the row.
    #[inline(always)]
    pub const fn offset(self) -> (isize, isize) {
        const OFFSETS: [(isize, isize); 4] = [(0, -1), (-1, 0), (1, 0), (0, 1)];
        OFFSETS[self as usize]
    }
}

impl<T> Index<Side> for [T; 4] {
    type Output = T;

    #[inline(always)]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 4] {
    #[inline(always)]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

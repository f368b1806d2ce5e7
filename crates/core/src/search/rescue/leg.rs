use std::ops::{Index, IndexMut};

use crate::Point;

/// One of the three ways that join in the meeting cell, and the search that finds it.
///
/// An array with an item for each leg can be indexed by a leg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Leg {
    /// From the first prisoner.
    First,
    /// From the second prisoner.
    Second,
    /// From outside the grid.
    Outside,
}

impl Leg {
    /// The three legs, in the order in which they are searched.
    pub const ALL: [Self; 3] = [Self::First, Self::Second, Self::Outside];

    /// The one of the `prisoners` at which it begins, or `None` for the leg from outside.
    #[inline]
    pub const fn prisoner(self, prisoners: [Point; 2]) -> Option<Point> {
        match self {
            Self::First => Some(prisoners[0]),
            Self::Second => Some(prisoners[1]),
            Self::Outside => None,
        }
    }
}

impl<T> Index<Leg> for [T; 3] {
    type Output = T;

    #[inline(always)]
    fn index(&self, leg: Leg) -> &T {
        &self[leg as usize]
    }
}

impl<T> IndexMut<Leg> for [T; 3] {
    #[inline(always)]
    fn index_mut(&mut self, leg: Leg) -> &mut T {
        &mut self[leg as usize]
    }
}

//! A length and a number in one word, so that one addition adds two lengths, and one comparison orders them.

use crate::metric::STEP_BITS;

const NUMBER_BITS: u32 = 20;
/// Corners and hubs are numbered below this.
pub(super) const MOST_CORNERS: usize = 1 << NUMBER_BITS;
/// No part of a route may have more straight steps than this. Then four parts add up to less than [`Entry::NONE`].
pub(super) const MOST_STEPS: usize = 1 << (60 - NUMBER_BITS - STEP_BITS);
/// The length of so many steps, at most.
pub(super) const LONGEST: u64 = (MOST_STEPS as u64) << STEP_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    /// Longer than any route, and far from overflowing.
    pub(super) const NONE: Self = Self(1 << 62);

    #[inline]
    pub(super) fn new(length: u64, number: u32) -> Self {
        Self(length << NUMBER_BITS | u64::from(number))
    }

    #[inline]
    pub(super) fn length(self) -> u64 {
        self.0 >> NUMBER_BITS
    }

    #[inline]
    pub(super) fn number(self) -> usize {
        self.0 as usize % MOST_CORNERS
    }

    /// The same number, with the length of the `other` added.
    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0 + (other.0 & !(MOST_CORNERS as u64 - 1)))
    }
}

/// Where an entry is: in which corner's label, and at which index of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    /// No label may have more entries than this.
    pub(super) const MOST_ENTRIES: usize = 1 << (32 - NUMBER_BITS);

    #[inline]
    pub(super) fn new(corner: u32, index: usize) -> Self {
        Self((index as u32) << NUMBER_BITS | corner)
    }

    #[inline]
    pub(super) fn corner(self) -> usize {
        self.0 as usize % MOST_CORNERS
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 >> NUMBER_BITS) as usize
    }
}

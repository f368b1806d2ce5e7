//! A set of cells in an 8x8 block, and the moves that the search back makes with it.
//!
//! ```text
//!  0  1  2 ..  7      Bit `8 * y + x` is the cell in column `x` of row `y`. So a step east
//!  8  9 10 .. 15      is a shift by 1, and a step south a shift by 8.
//! 56 57 58 .. 63
//! ```

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::{Point, Side, search::patch::WIDTH};

/// The bit of `point` in its block.
pub(super) fn bit(point: Point) -> usize {
    point.y % WIDTH * WIDTH + point.x % WIDTH
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bitboard(pub(super) u64);

/// To derive these would add ten seconds to every user's first build.
macro_rules! operator {
    ($Trait:ident::$method:ident, $Assign:ident::$assign:ident) => {
        impl $Trait for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $Assign for Bitboard {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}
operator!(BitAnd::bitand, BitAndAssign::bitand_assign);
operator!(BitOr::bitor, BitOrAssign::bitor_assign);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl Bitboard {
    pub(super) const EMPTY: Self = Self(0);

    /// One point of the grid, within its own block.
    pub(super) fn cell(point: Point) -> Self {
        Self(1 << bit(point))
    }

    /// Every cell of the first `count` columns. More than eight count as eight.
    pub(super) fn columns(count: usize) -> Self {
        Self(((1 << count.min(WIDTH)) - 1) * 0x0101_0101_0101_0101)
    }

    /// Every cell of the first `count` rows.
    pub(super) fn rows(count: usize) -> Self {
        Self(!u64::MAX.unbounded_shl((count.min(WIDTH) * WIDTH) as u32))
    }

    pub(super) fn any(self) -> bool {
        self != Self::EMPTY
    }

    /// These cells after a step to one `side`, as far as they stay in the block.
    pub(super) fn moved(self, side: Side) -> Self {
        match side {
            Side::North => Self(self.0 >> WIDTH),
            Side::West => Self(self.0 >> 1) & Self::columns(WIDTH - 1),
            Side::East => Self(self.0 << 1) & !Self::columns(1),
            Side::South => Self(self.0 << WIDTH),
        }
    }

    /// Those that such a step takes out of the block, as cells of the block on that `side`.
    pub(super) fn across(self, side: Side) -> Self {
        const LAST: usize = WIDTH - 1;
        match side {
            Side::North => Self(self.0 << (LAST * WIDTH)),
            Side::West => Self(self.0 << LAST) & !Self::columns(LAST),
            Side::East => Self(self.0 >> LAST) & Self::columns(1),
            Side::South => Self(self.0 >> (LAST * WIDTH)),
        }
    }

    /// The points that these cells stand for in the block at `corner`, row by row.
    pub(super) fn points(mut self, corner: Point) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let bit = self.any().then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(Point::new(corner.x + bit % WIDTH, corner.y + bit / WIDTH))
        })
    }
}

//! A cell and a set of sides, each in one register, for walking a corridor without a branch.

use std::hint::select_unpredictable as select;

use super::bitboard::Bitboard;
use crate::{Point, Side};

/// A block has this many cells on each side, and its bit `SIDE * row + column` is a cell.
const SIDE: u32 = 8;

/// A point with its row in the high half, and its column in the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedPoint(u64);

impl PackedPoint {
    /// What a step down adds.
    const ROW: i64 = 1 << u32::BITS;

    #[inline(always)]
    pub(super) fn of(point: Point) -> Self {
        Self::at(point.x as u32, point.y as u32)
    }

    #[inline(always)]
    fn at(column: u32, row: u32) -> Self {
        Self(u64::from(row) << u32::BITS | u64::from(column))
    }

    #[inline(always)]
    fn column(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn row(self) -> u32 {
        (self.0 >> u32::BITS) as u32
    }

    #[inline(always)]
    pub(super) fn point(self) -> Point {
        Point::new(self.column() as usize, self.row() as usize)
    }

    /// The cell so many `steps` away to one `side`.
    #[inline(always)]
    pub(super) fn after(self, side: Side, steps: u32) -> Self {
        const STEPS: [i64; 4] = [-PackedPoint::ROW, -1, 1, PackedPoint::ROW];
        Self(self.0.wrapping_add_signed(STEPS[side] * i64::from(steps)))
    }

    /// The number of its bit in its block.
    #[inline(always)]
    pub(super) fn bit(self) -> u32 {
        SIDE * (self.row() % SIDE) + self.column() % SIDE
    }

    /// The first cell of its block.
    #[inline(always)]
    pub(super) fn corner(self) -> Self {
        let within_block = Self::at(SIDE - 1, SIDE - 1);
        Self(self.0 & !within_block.0)
    }

    /// The steps to one `side` that lead to the next of some `stops`, or else out of its block.
    ///
    /// The stops are shifted until this cell is the block's first bit, or its last. Those that lie in line with
    /// it are kept, and a count of zeros finds the nearest.
    #[inline(always)]
    pub(super) fn run(self, side: Side, stops: u64) -> u32 {
        const NORTH_OF_LAST: u64 = 0x0080_8080_8080_8080;
        const WEST_OF_LAST: u64 = 0x7F00_0000_0000_0000;
        const EAST_OF_FIRST: u64 = 0x0000_0000_0000_00FE;
        const SOUTH_OF_FIRST: u64 = 0x0101_0101_0101_0100;
        const IN_LINE: [u64; 4] = [NORTH_OF_LAST, WEST_OF_LAST, EAST_OF_FIRST, SOUTH_OF_FIRST];

        let bit = self.bit();
        let is_forward = matches!(side, Side::East | Side::South);
        let is_upright = matches!(side, Side::North | Side::South);
        let bits_to_stop = select(
            is_forward,
            (stops >> bit & IN_LINE[side]).trailing_zeros(),
            (stops << (u64::BITS - 1 - bit) & IN_LINE[side]).leading_zeros(),
        );
        // A step up or down passes a whole row of bits.
        let bits_to_steps = |bits: u32| bits >> (SIDE.ilog2() * u32::from(is_upright));
        let place_in_line = bits_to_steps(bit) % SIDE;
        let steps_out = select(is_forward, SIDE - place_in_line, place_in_line + 1);
        bits_to_steps(bits_to_stop).min(steps_out)
    }
}

/// Some sides, as a bit for each in the order of [`Side::ALL`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Sides(u32);

impl Sides {
    pub(super) const NONE: Self = Self(0);

    #[inline(always)]
    pub(super) fn only(side: Side) -> Self {
        Self(1 << side as u32)
    }

    /// The sides whose bitboard holds this `cell`.
    #[inline(always)]
    pub(super) fn holding(bitboards: [Bitboard; 4], cell: u64) -> Self {
        let bit = |side: Side| u32::from(bitboards[side].0 & cell != 0) << side as u32;
        Self(bit(Side::North) | bit(Side::West) | bit(Side::East) | bit(Side::South))
    }

    #[inline(always)]
    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The first of them, and the rest. There must be one.
    #[inline(always)]
    pub(super) fn split_first(self) -> (Side, Self) {
        let first = Side::ALL[self.0.trailing_zeros() as usize % Side::ALL.len()];
        (first, Self(self.0 & (self.0 - 1)))
    }
}

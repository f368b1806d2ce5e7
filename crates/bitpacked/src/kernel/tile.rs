//! A set of cells in a 32x32 tile, and the moves that the search makes with it.
//!
//! A row is a `u32` whose bit `x` is column `x`. The rows are split between two vectors:
//!
//! ```text
//! even: [ row 0, row 2, row 4, .. row 30 ]
//! odd:  [ row 1, row 3, row 5, .. row 31 ]
//! ```
//!
//! Half of all vertical steps then stay in their lane and cost no shuffle, and the odd rows can
//! grow from what the even rows gained a moment before.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::{Simd, SimdBase, SimdMask, u32x16};
use gridbreak_core::{Point, Side};

/// The width and height of a tile.
pub(crate) const WIDTH: usize = 32;

/// A tile in memory: its even rows, then its odd rows. No vector load straddles a cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct StoredTile(pub(crate) [u32; WIDTH]);

impl StoredTile {
    pub(crate) const EMPTY: Self = Self([0; WIDTH]);
    pub(crate) const FULL: Self = Self([u32::MAX; WIDTH]);

    /// Row `y` of the tile. Like `x` below, it counts modulo 32.
    #[inline(always)]
    pub(crate) fn row(&self, y: usize) -> u32 {
        self.0[lane(y)]
    }

    #[inline(always)]
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut u32 {
        &mut self.0[lane(y)]
    }

    #[inline(always)]
    pub(crate) fn contains(&self, Point { x, y }: Point) -> bool {
        self.row(y) >> (x % WIDTH) & 1 == 1
    }

    /// Whether it has a cell on its edge to one `side`.
    #[inline(always)]
    pub(crate) fn reaches(&self, side: Side) -> bool {
        let columns = || self.0.iter().fold(0, |all, row| all | row);
        0 != match side {
            Side::North => self.row(0),
            Side::West => columns() & 1,
            Side::East => columns() >> (WIDTH - 1),
            Side::South => self.row(WIDTH - 1),
        }
    }

    /// The 8x8 cells from a `corner` whose coordinates are multiples of 8, a byte for each row.
    #[inline(always)]
    pub(crate) fn patch(&self, corner: Point) -> u64 {
        let Point { x, y } = Point::new(corner.x % WIDTH, corner.y % WIDTH / 8 * 8);
        u64::from_le_bytes(std::array::from_fn(|row| (self.row(y + row) >> x) as u8))
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, Point { x, y }: Point) {
        *self.row_mut(y) |= 1 << (x % WIDTH);
    }
}

/// Where in [`StoredTile`] row `y` of a tile is kept.
#[inline(always)]
const fn lane(y: usize) -> usize {
    y % 2 * (WIDTH / 2) + y % WIDTH / 2
}

#[derive(Clone, Copy)]
pub(crate) struct Tile<S: Simd> {
    even: u32x16<S>,
    odd: u32x16<S>,
}

impl<S: Simd> Tile<S> {
    #[inline(always)]
    pub(crate) fn empty(simd: S) -> Self {
        let none = u32x16::splat(simd, 0);
        Self { even: none, odd: none }
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, rows: &StoredTile) -> Self {
        let (even, odd) = rows.0.split_at(WIDTH / 2);
        Self { even: u32x16::from_slice(simd, even), odd: u32x16::from_slice(simd, odd) }
    }

    #[inline(always)]
    pub(crate) fn store(self, rows: &mut StoredTile) {
        let (even, odd) = rows.0.split_at_mut(WIDTH / 2);
        self.even.store_slice(even);
        self.odd.store_slice(odd);
    }

    #[inline(always)]
    pub(crate) fn to_rows(self) -> StoredTile {
        let mut rows = StoredTile::EMPTY;
        self.store(&mut rows);
        rows
    }

    #[inline(always)]
    pub(crate) fn add_to(self, rows: &mut StoredTile) {
        (self | Self::load(self.even.simd, rows)).store(rows);
    }

    #[inline(always)]
    pub(crate) fn simd(self) -> S {
        self.even.simd
    }

    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        (self.even | self.odd).simd_eq(0).any_false()
    }

    /// These cells, moved east by some columns.
    #[inline(always)]
    pub(crate) fn moved_east(self, columns: u32) -> Self {
        Self { even: self.even << columns, odd: self.odd << columns }
    }

    /// Every cell of the first `count` columns, of which there are 1 to 32.
    #[inline(always)]
    pub(crate) fn first_columns(simd: S, count: usize) -> Self {
        let rows = u32x16::splat(simd, u32::MAX >> (WIDTH - count));
        Self { even: rows, odd: rows }
    }

    /// Every cell next to one of these.
    #[inline(always)]
    pub(crate) fn around(self) -> Self {
        let Self { even, odd } = self;
        Self {
            even: even << 1 | even >> 1 | odd | down::<S, 1>(odd),
            odd: odd << 1 | odd >> 1 | even | up::<S, 1>(even),
        }
    }

    /// The cells whose neighbour on one `side` is among these, or among those of the tile `beyond`.
    #[inline(always)]
    pub(crate) fn neighbours(self, side: Side, beyond: Self) -> Self {
        let Self { even, odd } = self;
        match side {
            Side::North => Self { even: down::<S, 1>(odd), odd: even } | beyond.across_south(),
            Side::West => Self { even: even << 1, odd: odd << 1 } | beyond.across_east(),
            Side::East => Self { even: even >> 1, odd: odd >> 1 } | beyond.across_west(),
            Side::South => Self { even: odd, odd: up::<S, 1>(even) } | beyond.across_north(),
        }
    }

    /// Grows through `open`, which must contain these cells: one cell west, up to two cells north
    /// and south, and east as far as it goes.
    #[inline(always)]
    pub(crate) fn grow(self, open: Self) -> Self {
        let Self { even, odd } = self;
        let even = run_east(even, open.even) | open.even & (even >> 1 | odd | down::<S, 1>(odd));
        let odd = run_east(odd, open.odd) | open.odd & (odd >> 1 | even | up::<S, 1>(even));
        Self { even, odd }
    }

    /// Finds the straight runs among these cells.
    #[inline(always)]
    pub(crate) fn runs(self) -> Runs<S> {
        let two = self.even & self.odd & up::<S, 1>(self.even);
        let four = two & up::<S, 1>(two);
        let eight = four & up::<S, 2>(four);
        Runs { open: self, links: [two, four, eight, eight & up::<S, 4>(eight)] }
    }

    /// The cells that these touch in the tile to the north, and likewise below.
    #[inline(always)]
    pub(crate) fn across_north(self) -> Self {
        Self { odd: down::<S, 15>(self.even), ..Self::empty(self.even.simd) }
    }

    #[inline(always)]
    pub(crate) fn across_south(self) -> Self {
        Self { even: up::<S, 15>(self.odd), ..Self::empty(self.even.simd) }
    }

    #[inline(always)]
    pub(crate) fn across_west(self) -> Self {
        Self { even: self.even << 31, odd: self.odd << 31 }
    }

    #[inline(always)]
    pub(crate) fn across_east(self) -> Self {
        Self { even: self.even >> 31, odd: self.odd >> 31 }
    }
}

/// Open cells, prepared for growing along them in strides that double.
#[derive(Clone, Copy)]
pub(crate) struct Runs<S: Simd> {
    open: Tile<S>,
    /// The even-row cells from which the way is open for 2, 4, 8 and 16 cells to the south.
    links: [u32x16<S>; 4],
}

impl<S: Simd> Runs<S> {
    /// Whether some column is open for over half the tile.
    #[inline(always)]
    pub(crate) fn any_long(self) -> bool {
        self.links[3].simd_eq(0).any_false()
    }

    /// Grows `cells` north and south as far as they go.
    #[inline(always)]
    pub(crate) fn follow(self, cells: Tile<S>) -> Tile<S> {
        let Self { open, links } = self;
        let mut even = cells.even | open.even & (cells.odd | down::<S, 1>(cells.odd));
        even = stride::<S, 1>(even, links[0]);
        even = stride::<S, 2>(even, links[1]);
        even = stride::<S, 4>(even, links[2]);
        even = stride::<S, 8>(even, links[3]);
        Tile { even, odd: cells.odd | open.odd & (even | up::<S, 1>(even)) }
    }
}

/// Adding a seed to its run of open bits carries to the end of the run, and clears it on the way.
#[inline(always)]
fn run_east<S: Simd>(seeds: u32x16<S>, open: u32x16<S>) -> u32x16<S> {
    seeds | open & !(open + seeds)
}

/// Carries cells across `link` in both directions, `LANES` lanes at once.
#[inline(always)]
fn stride<S: Simd, const LANES: usize>(rows: u32x16<S>, link: u32x16<S>) -> u32x16<S> {
    rows | link & up::<S, LANES>(rows) | down::<S, LANES>(rows & link)
}

/// Moves each row toward the top by some lanes, and `down` toward the bottom.
#[inline(always)]
fn up<S: Simd, const LANES: usize>(rows: u32x16<S>) -> u32x16<S> {
    rows.slide::<LANES>(0)
}

#[inline(always)]
fn down<S: Simd, const LANES: usize>(rows: u32x16<S>) -> u32x16<S> {
    // `shift_elements_right` inlines 65 cases, which overflows a small stack in a debug build.
    let none = u32x16::splat(rows.simd, 0);
    const { assert!(matches!(LANES, 1 | 2 | 4 | 8 | 15)) };
    match LANES {
        1 => none.slide::<15>(rows),
        2 => none.slide::<14>(rows),
        4 => none.slide::<12>(rows),
        8 => none.slide::<8>(rows),
        _ => none.slide::<1>(rows),
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl<S: Simd> $operator for Tile<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { even: self.even.$method(other.even), odd: self.odd.$method(other.odd) }
            }
        }
    };
}

set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

impl<S: Simd> Not for Tile<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { even: !self.even, odd: !self.odd }
    }
}

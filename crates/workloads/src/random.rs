//! Drawing at random, in the same way on every machine.

use gridbreak_core::{Grid, Point, Size};
use rand::RngExt;

/// Named outright, because `StdRng` and `SmallRng` may change between releases of `rand`.
pub(crate) type Random = rand::rngs::Xoshiro256PlusPlus;

/// A number under `bound`, drawn as a `u32` so that it does not depend on the width of `usize`.
pub(crate) fn below(bound: usize, random: &mut Random) -> usize {
    random.random_range(0..bound as u32) as usize
}

pub(crate) fn of_bytes(size: Size, byte: impl FnMut(Point) -> u8) -> Grid {
    Grid::from_bytes(size, size.points().map(byte).collect())
        .expect("there is a byte for each cell")
}

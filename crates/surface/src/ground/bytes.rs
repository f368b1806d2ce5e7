//! Costs as bytes, and bytes as costs.

use gridbreak_core::{Grid, Size};

use crate::memory::collect;
use crate::{Error, Rules, Surface, WALL, cost_of};

/// The cost that a grid's `byte` stands for.
#[inline(always)]
pub fn cost_of_byte(byte: u8) -> f64 {
    if byte == Grid::WALL { WALL } else { byte.into() }
}

/// The byte for a `cost`, if a [`Grid`] can hold it.
#[inline(always)]
pub fn byte_of(cost: f64) -> Option<u8> {
    // Adding 2^52 leaves the nearest whole number in the low bits. Unlike `as`, that is done in vectors.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let (shifted, is_wall) = (cost + SHIFT, cost == WALL);
    let fits = (shifted - SHIFT == cost) & (cost >= 0.0) & (cost <= f64::from(Grid::MAX_COST));
    (fits | is_wall).then_some(if is_wall { Grid::WALL } else { shifted.to_bits() as u8 })
}

/// The grid of this `size` for some `numbers`; or the index of one that fits no byte, or 0 with no memory.
pub(super) fn to_grid(size: Size, numbers: &[f64]) -> Result<Grid, usize> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(numbers.len()).or(Err(0_usize))?;
    // A loop with no exit is several times as fast, so only each chunk has one.
    for chunk in numbers.chunks(1 << 10) {
        let before = bytes.len();
        let mut all_fit = true;
        bytes.extend(chunk.iter().map(|&number| {
            let byte = byte_of(cost_of(number));
            all_fit &= byte.is_some();
            byte.unwrap_or_default()
        }));
        if !all_fit {
            return Err(before
                + chunk.iter().take_while(|&&number| byte_of(cost_of(number)).is_some()).count());
        }
    }
    Grid::from_bytes(size, bytes).or(Err(0))
}

impl Surface {
    /// The costs of a `grid`, under other `rules`.
    ///
    /// # Errors
    /// As [`new`](Self::new), or if there is no memory.
    pub fn of_grid(grid: &Grid, rules: Rules) -> Result<Self, Error> {
        Self::of_bytes(grid, rules, cost_of_byte)
    }

    /// A `map` as the Moving AI benchmarks read it: every open cell costs 1. Their `rules` are [`Rules::OCTILE`].
    ///
    /// # Errors
    /// As [`of_grid`](Self::of_grid).
    pub fn of_map(map: &Grid, rules: Rules) -> Result<Self, Error> {
        Self::of_bytes(map, rules, |byte| if byte == Grid::WALL { WALL } else { 1.0 })
    }

    fn of_bytes(grid: &Grid, rules: Rules, cost: impl Fn(u8) -> f64) -> Result<Self, Error> {
        Self::new(grid.size().into(), collect(grid.as_bytes().iter().copied().map(cost))?, rules)
    }
}

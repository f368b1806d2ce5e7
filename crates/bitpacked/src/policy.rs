//! The tuning. No answer depends on it. Each gain is over the same code without that rule, from
//! `race --against` on a Zen 4 with AVX-512.

/// The visits of one end at level 0, before the other is expanded: 1.2 times on `anywhere/random-40`.
pub(crate) const SHORT_EXPANSION: usize = 8;

/// Up to this many tiles, a grid is never guessed at, and is packed whole almost at once: 1.1 times
/// on `random-30` at 100x100.
const SMALL_GRID: usize = 25;

/// On a larger grid, a search that has packed this many tiles, and a quarter of all, packs the rest:
/// 1.1 times for a route on `random-50` at 1000x1000.
const SPREADING: usize = 64;

/// A long route that gets to this level packs the rest too: 1.1 times corner to corner on
/// `random-50` and `rooms` at 1000x1000.
const COVERING_LEVEL: u32 = 2;

/// Whether to take the tile nearest the goal first: 1.3 to 1.5 times on `anywhere` up to 30% doors.
/// To go on steering at level 1 gains nothing, and at every level it loses.
#[inline(always)]
pub(crate) fn is_steered(level: u32) -> bool {
    level == 0
}

/// Whether to list a touched tile without packing it, as a dive may never visit it: 2.5 times on
/// `open` and `random-10` at 600x600.
#[inline(always)]
pub(crate) fn should_guess(level: u32, tiles: usize) -> bool {
    level == 0 && tiles > SMALL_GRID
}

/// Whether so many of the `tiles` are `packed` that the rest should follow, a row at a time.
#[inline(always)]
pub(crate) fn is_spreading(packed: usize, tiles: usize) -> bool {
    let enough = if tiles <= SMALL_GRID { 2 } else { SPREADING.max(tiles / 4) };
    packed >= enough
}

/// Whether a search at `level`, whose ends are `length` tiles apart, will visit most of the `tiles`.
#[inline(always)]
pub(crate) fn will_cover_the_grid(level: u32, length: u32, tiles: usize) -> bool {
    level >= COVERING_LEVEL && (length as usize).saturating_pow(2) >= tiles
}

/// A grid of fewer tiles is searched in a tenth of a second even if it is a maze, so that need not be stopped.
pub(crate) const MANY_TILES: usize = 1 << 12;

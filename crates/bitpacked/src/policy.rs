//! The tuning. No answer depends on it.

pub(crate) const SHORT_TURN: usize = 8;
const STEERED_LEVELS: u32 = 2;
const SPREADING: usize = 64;
const SMALL_GRID: usize = 25;
const GUESSED_LEVELS: u32 = 1;
const COVER: u32 = 2;

#[inline(always)]
pub(crate) fn is_steered(level: u32) -> bool {
    level < STEERED_LEVELS
}
#[inline(always)]
pub(crate) fn should_guess(level: u32, tiles: usize) -> bool {
    level < GUESSED_LEVELS && tiles > SMALL_GRID
}
#[inline(always)]
pub(crate) fn is_spreading(packed: usize, tiles: usize) -> bool {
    packed >= if tiles <= SMALL_GRID { 2 } else { SPREADING.max(tiles / 4) }
}
#[inline(always)]
pub(crate) fn will_cover_the_grid(level: u32, length: u32, tiles: usize) -> bool {
    level >= COVER && (length as usize).saturating_pow(2) >= tiles
}

//! The one place where a field becomes a number, and a number a cost.

use gridbreak_core::Grid;

use crate::Cause;

/// The cost of a wall.
pub(crate) const WALL: f64 = f64::INFINITY;

/// The value of a `field` such as `12`, `-1`, `1.`, `1.0e+00`, `inf` or `nan`.
#[inline]
pub(crate) fn parse(field: &str) -> Option<f64> {
    if let Ok(whole) = field.parse::<u16>() {
        return Some(whole.into());
    }
    let value: f64 = field.parse().ok()?;
    // Only the word is infinite, and so a wall: `1e999` is a cost that is too large.
    Some(if value == WALL && !field.contains(['n', 'N']) { f64::MAX } else { value })
}

/// The cost that `value` stands for in a grid of costs, where a negative number is a wall.
#[inline]
pub(crate) fn cost(value: f64) -> f64 {
    if value < 0.0 && value == value.floor() { WALL } else { value }
}

/// The byte for a `cost`, if a [`Grid`] can hold it.
#[inline(always)]
pub(crate) fn code(cost: f64) -> Option<u8> {
    let byte = cost as u8;
    (f64::from(byte) == cost && byte != Grid::WALL || cost == WALL).then_some(byte)
}

/// Why a `cost` has no [`code`].
pub(crate) fn fault(cost: f64) -> Cause {
    match cost {
        _ if cost.is_nan() => Cause::Missing("nan".into()),
        _ if cost.fract() != 0.0 => Cause::Fraction(cost),
        _ => Cause::TooDear,
    }
}

/// Why `field` cannot be read, if it is a word that tools write in place of a cell.
pub(crate) fn stand_in(field: &str) -> Option<Cause> {
    let is_among = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
    if is_among(&["...", "…"]) {
        Some(Cause::Elided)
    } else if is_among(&["true", "false"]) {
        Some(Cause::Boolean)
    } else {
        let is_missing = is_among(&["nan", "na", "n/a", "#n/a", "<na>", "null", "none"]);
        is_missing.then(|| Cause::Missing(field.into()))
    }
}

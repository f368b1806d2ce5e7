//! The one place where a field becomes a number, and a number a cost.

use gridbreak_surface::WALL;

use crate::Cause;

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

/// The number that `field` may be, with either decimal mark. This only tells cells from labels.
pub(crate) fn parse_loosely(field: &str) -> Option<f64> {
    parse(field).or_else(|| parse(&field.replace(',', ".")))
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

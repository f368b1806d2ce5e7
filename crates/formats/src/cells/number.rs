//! The one place where a field becomes a number, and a number a cost.

use gridbreak_surface::WALL;

use crate::Cause;

/// The mark between a number's whole part and its fraction. The other of the two may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// `1,234.5`
    Point,
    /// `1.234,5`
    Comma,
}

/// The value of a `field` such as `12`, `-1`, `1.`, `1.0e+00`, `inf` or `nan`.
#[inline]
pub(crate) fn parse(field: &str) -> Option<f64> {
    if let Ok(whole) = field.parse::<u16>() {
        return Some(whole.into());
    }
    let Ok(value) = field.parse::<f64>() else { return parse_windows_word(field) };
    // Only the word is infinite, and so a wall: `1e999` is a cost that is too large.
    Some(if value == WALL && !field.contains(['n', 'N']) { f64::MAX } else { value })
}

/// NaN or infinity as the C library of Windows prints them, such as `-1.#IND00` or `-nan(ind)`.
#[cold]
fn parse_windows_word(field: &str) -> Option<f64> {
    match field.trim_start_matches('-').trim_end_matches('0') {
        "1.#IND" | "1.#QNAN" | "1.#SNAN" | "nan(ind)" => Some(f64::NAN),
        "1.#INF" => Some(if field.starts_with('-') { -WALL } else { WALL }),
        _ => None,
    }
}

/// The number in a `field` that has this `decimal` mark.
pub(crate) fn parse_with(field: &str, decimal: Decimal) -> Option<f64> {
    let (mark, grouping) = if decimal == Decimal::Point { ('.', ',') } else { (',', '.') };
    if decimal == Decimal::Point && !field.contains(grouping) {
        return parse(field);
    }
    let (whole, fraction) = field.split_once(mark).unwrap_or((field, ""));
    let is_sound =
        !fraction.contains(grouping) && (!whole.contains(grouping) || is_grouped(whole, grouping));
    is_sound.then(|| parse(&field.replace(grouping, "").replace(mark, "."))).flatten()
}

/// Whether `field` can be a whole number whose thousands this `mark` groups.
pub(crate) fn is_grouped(field: &str, mark: char) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    field.trim_start_matches('-').split_once(mark).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && is_digits(first)
            && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
    })
}

/// The number that `field` may be, with either decimal mark. This only tells cells from labels.
pub(crate) fn parse_loosely(field: &str) -> Option<f64> {
    parse(field)
        .or_else(|| parse_with(field, Decimal::Comma))
        .or_else(|| parse_with(field, Decimal::Point))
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

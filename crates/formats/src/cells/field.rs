//! A field of more than one character: a number as a tool printed it, or something unreadable.

pub(crate) const ELIDED: &str = "cells were left out (`...`) when the array was printed: print it whole, with .tolist() or .to_csv()";
const BOOLEAN: &str =
    "the cells are true and false: write 1 for a door and 0 for floor, with .astype(int) in NumPy";
pub(crate) const MISSING: &str = "a cell is missing: every cell must be a whole number";

/// Why a word that tools write in place of a cell cannot be read. `None` for any other `field`.
pub(crate) fn unreadable(field: &str) -> Option<&'static str> {
    if is_among(field, &["true", "false"]) {
        Some(BOOLEAN)
    } else {
        is_among(field, &["nan", "na", "n/a", "#n/a", "<na>", "null", "none"]).then_some(MISSING)
    }
}

fn is_among(field: &str, words: &[&str]) -> bool {
    words.iter().any(|word| field.eq_ignore_ascii_case(word))
}

pub(crate) fn is_ellipsis(field: &str) -> bool {
    matches!(field, "..." | "…")
}

/// The value of a `field` such as `12`, `-1`, `1.` or `1.0e+00`. Infinity means a wall, so it comes
/// back negative.
pub(crate) fn number(field: &str) -> Option<f64> {
    let digits = field.strip_prefix('-').unwrap_or(field);
    if digits.starts_with(|first: char| first.is_ascii_digit()) {
        field.parse().ok()
    } else {
        is_among(digits, &["inf", "infinity"]).then_some(f64::NEG_INFINITY)
    }
}

/// Whether `field` is a number with a point or an exponent, or infinite, and so not a run of digits.
pub(crate) fn is_float(field: &str) -> bool {
    field.contains(['.', '+', 'n']) && number(field).is_some()
}

//! Wording that our crates' messages share. It may change in any release.

use std::fmt::Display;

/// `row` for one, and otherwise `rows`.
pub fn plural(count: impl Display, noun: &str) -> String {
    format!("{noun}{}", if count.to_string() == "1" { "" } else { "s" })
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    format!("{count} {}", plural(&count, noun))
}

//! Wording that our crates' messages share.

use std::fmt::Display;

/// `row` for one, and otherwise `rows`.
pub fn plural(count: impl Display, noun: &str) -> String {
    format!("{noun}{}", if count.to_string() == "1" { "" } else { "s" })
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    format!("{count} {}", plural(&count, noun))
}

/// Each item once, in the order in which it first appears.
pub fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

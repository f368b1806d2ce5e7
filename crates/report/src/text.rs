//! Numbers and names as people read them.

pub(crate) use gridbreak_core::words::distinct;

/// A number to three significant digits.
pub(crate) fn figure(value: f64) -> String {
    let decimals = [99.95, 9.995].iter().filter(|&&bound| value < bound).count();
    format!("{value:.decimals$}")
}

pub(crate) fn times(ratio: f64) -> String {
    // A small ratio keeps two significant digits.
    let decimals = (1.0 - ratio.log10().floor()).min(9.0) as usize;
    if ratio < 0.1 { format!("{ratio:.decimals$}×") } else { format!("{}×", figure(ratio)) }
}

/// A share from 0 to 1. A small one keeps two significant digits.
pub(crate) fn percent(share: f64) -> String {
    let decimals = (-1.0 - share.log10().floor()).clamp(0.0, 9.0) as usize;
    format!("{:.decimals$}%", 100.0 * share)
}

pub(crate) fn duration(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| nanoseconds >= 0.9995 * scale).unwrap_or((1.0, "ns"));
    format!("{} {unit}", figure(nanoseconds / scale))
}

/// A whole number with commas between its thousands.
pub(crate) fn count(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// Someone's text, with whatever could act on a terminal or break XML written as an escape.
pub fn plain(name: &str) -> String {
    let mut text = String::new();
    for symbol in name.chars() {
        if symbol.is_control()
            || matches!(symbol, '\u{061C}' | '\u{200E}' | '\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
        {
            text.extend(symbol.escape_default());
        } else {
            text.push(symbol);
        }
    }
    text
}

/// A name from a record that stays text in Markdown, in a table or out of one.
pub(crate) fn markdown(name: &str) -> String {
    let symbols: Vec<char> = plain(name).chars().collect();
    let mut text = String::new();
    for (index, &symbol) in symbols.iter().enumerate() {
        let is_in_word = |at: usize| symbols.get(at).is_some_and(|symbol| symbol.is_alphanumeric());
        match symbol {
            '<' => text.push_str("&lt;"),
            '>' => text.push_str("&gt;"),
            '&' => text.push_str("&amp;"),
            '_' if is_in_word(index.wrapping_sub(1)) && is_in_word(index + 1) => text.push(symbol),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '!' => {
                text.extend(['\\', symbol])
            }
            _ => text.push(symbol),
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::{count, duration, markdown, percent};

    #[test]
    fn numbers_round_before_they_choose_a_unit() {
        assert_eq!(
            [12.34, 999.7, 9_996.0, 2.5e9].map(duration),
            ["12.3 ns", "1.00 µs", "10.0 µs", "2.50 s"]
        );
        assert_eq!([1.0, 0.623, 0.0512, 0.000_34].map(percent), ["100%", "62%", "5.1%", "0.034%"]);
        assert_eq!([7.0, 1_000.0, 1_234_567.0].map(count), ["7", "1,000", "1,234,567"]);
    }

    #[test]
    fn markup_stays_text() {
        assert_eq!(markdown("\u{2066}\u{202E}\u{9B}"), r"\\u{2066}\\u{202e}\\u{9b}");
        assert_eq!(markdown("<b>|_a_b_\n[x](y)"), r"&lt;b&gt;\|\_a_b\_\\n\[x\](y)");
    }
}

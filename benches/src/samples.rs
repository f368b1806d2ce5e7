//! The plain programs in `samples/`, called as their own `main` calls them.

#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/algospot.rs"]
mod algospot;
#[allow(dead_code, unreachable_pub, reason = "it is also a program of its own")]
#[path = "../../samples/jailbreak.rs"]
mod jailbreak;

use gridbreak::Format;

/// Adds the answers to a `text` that starts with its count of cases.
pub(crate) fn answer(format: Format, text: &[u8], costs: &mut Vec<Option<u32>>) {
    let mut tokens = str::from_utf8(text).expect("a judge's text is ASCII").split_whitespace();
    let cases = tokens.next().and_then(|count| count.parse().ok()).unwrap_or(0);
    costs.extend((0..cases).map(|_| match format {
        Format::Jailbreak => u32::try_from(jailbreak::answer(&mut tokens)).ok(),
        _ => Some(algospot::answer(&mut tokens)),
    }));
}

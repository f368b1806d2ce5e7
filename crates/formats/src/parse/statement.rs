//! What stands in front of a list, as LeetCode and programs write it.

use crate::cells::number;

/// The most characters in a label such as `Input: grid = np.array(`. The limit keeps the time linear.
const LONGEST_LABEL: usize = 100;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];

/// As much of `text` as a label could take up.
pub(super) fn head(text: &str) -> &str {
    &text[..text.char_indices().nth(LONGEST_LABEL).map_or(text.len(), |(end, _)| end)]
}

/// Where a list opens in `text`, if nothing but a label stands before it.
pub(crate) fn opening(text: &str) -> Option<usize> {
    head(text).match_indices(OPENERS).map(|(at, _)| at).find(|&at| {
        let label = text[..at].trim_end();
        let (name, maker) = label.split_at(label.rfind(['=', ':']).map_or(0, |sign| sign + 1));
        // What makes the value: `np.array(`, or `new int[][]`.
        let is_made = maker.ends_with('(') || !name.is_empty() && maker.ends_with("[]");
        let inside = text[at + 1..].trim_start();
        let holds_a_grid = match inside.chars().next() {
            None | Some('[' | '{' | '(' | '"' | '\'') => true,
            // A title such as `Scores: [1]` opens no list.
            Some(_) if name.ends_with(':') => false,
            Some(_) => inside
                .split([' ', '\t', ',', ';', ']', ')', '}'])
                .next()
                .and_then(number::parse)
                .is_some(),
        };
        holds_a_grid && (maker.is_empty() || is_made)
    })
}

/// The first name that `label` gives a value.
pub(super) fn assigned_name(label: &str) -> Option<&str> {
    let (before, _) = label.split_once('=')?;
    let mut words = before.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.rfind(|word| word.starts_with(char::is_alphabetic))
}

/// The key and what follows it, if `text` starts with a member of a JSON object.
pub(super) fn member(text: &str) -> Option<(&str, &str)> {
    let length = string_length(head(text))?;
    Some((&text[1..length - 1], text[length..].trim_start().strip_prefix(':')?))
}

/// The bytes of the string that `text` starts with, quotes included. A backslash escapes what follows it.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let quote = text.bytes().next().filter(|quote| b"\"'".contains(quote))?;
    let mut is_escaped = false;
    let inside = text.bytes().skip(1).position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    inside.map(|inside| inside + 2)
}

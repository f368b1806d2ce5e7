//! The markup of pages and programs. It is overwritten in place, so that every column stays true.

use std::ops::Range;

use super::line::Line;
use crate::cells::legend::Legend;

/// What a line is, once its markup has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Comment,
    /// The line under a Markdown table's header.
    Rule,
}

/// Takes off `line` whatever markup the `legend` does not claim. `#` is a door unless the cells
/// `are_numbers`.
pub(crate) fn strip(line: &mut Line, legend: &Legend, are_numbers: bool) -> Kind {
    if line.text.trim_start().starts_with("```") && !legend.has('`') {
        line.text.clear();
    }
    // Most lines have no markup, and two passes in vectors show that. `{`, `|` and `}` end ASCII.
    let bytes = line.text.as_bytes();
    let highest = bytes.iter().copied().fold(0, u8::max);
    if highest < b'{' && memchr::memchr3(b'#', b'/', b'(', bytes).is_none() {
        return Kind::Text;
    }
    match comment(line, legend, are_numbers) {
        Some(start) if line.text[..start].trim().is_empty() => return Kind::Comment,
        Some(start) => line.text.truncate(start),
        None => {}
    }
    if !legend.has('{') && !legend.has('}') {
        braces_to_brackets(&mut line.text);
    }
    unwrap_scalars(&mut line.text);
    let row = line.text.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|'));
    if let Some(row) = row.filter(|_| !legend.has('|')) {
        if row.contains('-') && row.chars().all(|symbol| "|-: ".contains(symbol)) {
            return Kind::Rule;
        }
        line.text = line.text.replacen('|', " ", 1).replace('|', ",").trim_end().to_owned();
        line.text.pop();
    }
    Kind::Text
}

/// Where a comment starts: at `//`, or at a `#` that follows numbers or stands among them.
pub(crate) fn comment(line: &Line, legend: &Legend, are_numbers: bool) -> Option<usize> {
    let hash = line.text.split_once('#').filter(|&(before, after)| {
        let ends_a_row = before.ends_with(' ')
            && before
                .trim_end_matches([' ', ','])
                .ends_with(|it: char| it.is_ascii_digit() || it == ']');
        let has_words = after.chars().next().is_none_or(|it| it == ' ' || it.is_alphabetic())
            && !after.starts_with("N/A");
        let is_alone = are_numbers && before.trim().is_empty();
        !legend.has('#')
            && has_words
            && (is_alone || ends_a_row && after.contains(char::is_alphabetic))
    });
    let slashes = line.text.find("//").filter(|_| !legend.has('/'));
    let slashes =
        slashes.filter(|&at| line.text[..at].chars().last().is_none_or(|it| " \t,;".contains(it)));
    hash.map(|(before, _)| before.len()).into_iter().chain(slashes).min()
}

/// `int[][] grid = new int[][]{{0}}` becomes `int grid = [[0]]`.
fn braces_to_brackets(text: &mut String) {
    if let Some(brace) = text.find('{').filter(|&brace| !text[..brace].contains("[[")) {
        let value = text[..brace].rfind(['=', ':']).map_or(brace, |sign| sign + 1);
        blank(text, value..brace);
        let declaration = text[..value].replace(['[', ']'], " ");
        text.replace_range(..value, &declaration);
    }
    *text = text.replace('{', "[").replace('}', "]");
}

/// `np.int64(0)`, as NumPy prints a number in a list, becomes `0`.
fn unwrap_scalars(text: &mut String) {
    let mut next = 0;
    while let Some(start) = text[next..].find("np.").map(|at| next + at) {
        let is_in = |end: usize, extra: &str| {
            text[end..]
                .find(|it: char| !it.is_ascii_alphanumeric() && !extra.contains(it))
                .map_or(text.len(), |at| end + at)
        };
        next = is_in(start + "np.".len(), "");
        if text[next..].starts_with('(')
            && let close = is_in(next + 1, ".+-")
            && text[close..].starts_with(')')
        {
            blank(text, start..next + 1);
            blank(text, close..close + 1);
        }
    }
}

fn blank(text: &mut String, range: Range<usize>) {
    text.replace_range(range.clone(), &" ".repeat(range.len()));
}

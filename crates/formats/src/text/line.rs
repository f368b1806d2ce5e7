//! One line of text, and its place.

use crate::cells::alphabet::Letters;
use crate::{Cause, ReadError, ReadOptions};

/// A line is handed out in pieces of this size. The widest row fits, with separators and quotes.
pub(crate) const LONGEST_PIECE: usize = 8 << 20;

/// Lines with nothing but separators, which is how a spreadsheet writes a row with no cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EmptyRows {
    /// The number of the first one.
    pub(crate) first: u64,
    pub(crate) count: u64,
    /// Outside a tab-separated grid, a line of tabs is only a blank line.
    pub(crate) are_tabs: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) number: u64,
    /// The characters in the earlier pieces of a long line.
    pub(crate) columns_before: usize,
    /// Whether the line goes on in another piece.
    pub(crate) is_cut: bool,
    /// The blank lines, empty rows and code fences since the line before. Comments do not count.
    pub(crate) gap_above: u64,
    pub(crate) empty_rows_above: Option<EmptyRows>,
}

impl Line {
    /// Undoes what a page or a word processor adds: no-break spaces, and characters of no width.
    pub(crate) fn remove_invisibles(&mut self) {
        if !self.text.is_ascii() {
            self.text.retain(|it| !matches!(it, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}'));
            self.text = self.text.replace(['\u{A0}', '\u{2007}', '\u{202F}'], " ");
        }
    }

    /// The text before `part`, which is a slice of it.
    pub(crate) fn before(&self, part: &str) -> &str {
        let offset = part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        self.text.get(..offset).unwrap_or_default()
    }

    /// The empty slice after the last character.
    pub(crate) fn end(&self) -> &str {
        &self.text[self.text.len()..]
    }

    /// The white space that it starts with, in bytes.
    pub(crate) fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }

    /// Refuses a row of a grid that has an empty row between it and the row before.
    pub(crate) fn require_no_gap(&self) -> Result<(), ReadError> {
        match self.empty_rows_above {
            Some(rows) if !rows.are_tabs || self.text.trim().contains('\t') => Err(ReadError::on(
                &Self { number: rows.first, ..Self::default() },
                Cause::EmptyField,
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a line that came in pieces. Only a list has a reason to be so long.
    pub(crate) fn require_whole(&self) -> Result<(), ReadError> {
        if self.is_cut { Err(ReadError::on(self, Cause::LongLine)) } else { Ok(()) }
    }
}

/// Whether `text` is words, and not a mistyped row: it has two letters or more, and more letters
/// than cells.
pub(crate) fn is_words(text: &str, options: &ReadOptions) -> bool {
    let is_cell = |symbol: char| match symbol {
        _ if options.legend.has(symbol) => true,
        '2'..='9' => options.has_costs(),
        _ => Letters::of(symbol).is_some(),
    };
    // A title in a legacy encoding arrives as replacement characters.
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER;
    let letters = text.chars().filter(|&symbol| is_letter(symbol) && !is_cell(symbol)).count();
    letters > 1 && letters > text.chars().filter(|&symbol| is_cell(symbol)).count()
}

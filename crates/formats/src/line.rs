//! One line of text, and its place.

use crate::ReadError;

/// A line is handed out in pieces of this size. The widest row fits, with separators and quotes.
pub(crate) const LONGEST_PIECE: usize = 8 << 20;
const HEAD: usize = 256;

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
    /// The column of the first character: 1, except in a later piece of a long line.
    pub(crate) first_column: usize,
    /// Whether the line goes on in another piece.
    pub(crate) is_cut: bool,
    pub(crate) empty_rows_above: Option<EmptyRows>,
}

impl Line {
    /// Each character that takes up room, with its column.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        (self.first_column..).zip(self.text.chars()).filter(|&(_, symbol)| {
            !matches!(symbol, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
        })
    }

    /// The symbols that are not white space.
    pub(crate) fn visible(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        self.symbols().filter(|(_, symbol)| !symbol.is_whitespace())
    }

    /// What stands between the separators, without quotes.
    pub(crate) fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.text.split(separates).filter(|field| !field.is_empty())
    }

    /// As much of the line as an error about it shows.
    pub(crate) fn head(&self) -> Self {
        Self { text: self.text.chars().take(HEAD).collect(), ..*self }
    }

    /// The line from `column` on.
    pub(crate) fn rest(&self, column: usize) -> Self {
        let text = self.text.chars().skip(column - self.first_column).collect();
        Self { text, first_column: column, ..*self }
    }

    /// The column after the last character.
    pub(crate) fn end_column(&self) -> usize {
        self.first_column + self.text.chars().count()
    }

    /// Refuses a row of a grid that has an empty row between it and the row before.
    pub(crate) fn require_no_gap(&self, is_tab_separated: bool) -> Result<(), ReadError> {
        match self.empty_rows_above {
            Some(rows) if is_tab_separated || !rows.are_tabs => Err(ReadError::on(
                &Self { number: rows.first, ..Self::default() },
                "an empty field: this whole row is empty, inside the grid",
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a line that came in pieces. Only a bracketed matrix has a reason to be so long.
    pub(crate) fn require_whole(&self) -> Result<(), ReadError> {
        if self.is_cut {
            return Err(ReadError::on(
                self,
                format!("the line is too long: the limit is {} MiB", LONGEST_PIECE >> 20),
            ));
        }
        Ok(())
    }
}

/// Whether `symbol` may stand between two numbers or cells.
pub(crate) fn separates(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"')
}

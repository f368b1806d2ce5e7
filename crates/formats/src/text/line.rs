//! One line of text, and its place.

/// A line is handed out in pieces of this size. The widest row fits, with separators and quotes.
pub(crate) const LONGEST_PIECE: usize = 8 << 20;

/// The characters of a line that are kept for an error about it.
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
    /// The blank lines, empty rows and code fences since the line before. Comments do not count.
    pub(crate) gap_above: u64,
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

    /// As much of the line as an error shows, from where its `symbols` have got to.
    pub(crate) fn head(&self, symbols: impl Iterator<Item = (usize, char)> + Clone) -> Self {
        let first_column = symbols.clone().next().map_or(1, |(column, _)| column);
        let text =
            symbols.take(HEAD).map(|(_, symbol)| symbol).take_while(|&it| it != '\n').collect();
        Self { text, first_column, ..*self }
    }

    /// Whether commas, semicolons or tabs part its fields. A tab before or after them all does not.
    pub(crate) fn has_marks(&self) -> bool {
        self.text.trim().contains(is_mark) && self.columns(is_mark).nth(1).is_some()
    }

    /// The white space that it starts with, in characters.
    pub(crate) fn indent(&self) -> usize {
        self.text.chars().take_while(|symbol| symbol.is_whitespace()).count()
    }

    /// Its fields as a table has them: split at marks if `by_marks`, and else at white space. An empty
    /// one counts, and quotes and brackets hold one together. Each comes with the offset of the next.
    pub(crate) fn table_fields(&self, by_marks: bool) -> impl Iterator<Item = (&str, usize)> {
        let fields = self.columns(if by_marks { is_mark } else { char::is_whitespace });
        fields.filter(move |(field, _)| by_marks || !field.is_empty())
    }

    fn columns(&self, splits: fn(char) -> bool) -> impl Iterator<Item = (&str, usize)> {
        let (mut is_held, mut end) = (false, 0);
        let ends_field = move |symbol| {
            is_held ^= matches!(symbol, '"' | '[' | ']');
            !is_held && splits(symbol)
        };
        self.text.split(ends_field).map(move |field| {
            end += field.len();
            end += self.text[end..].chars().next().map_or(0, char::len_utf8);
            (field.trim(), end)
        })
    }

    /// Drops its first `count` fields, and says whether any are left.
    #[inline]
    pub(crate) fn drop_fields(&mut self, count: usize) -> bool {
        let Some(last) = count.checked_sub(1) else { return true };
        let length =
            self.table_fields(self.has_marks()).nth(last).map_or(self.text.len(), |(_, end)| end);
        self.first_column += self.text.drain(..length).count();
        !self.text.trim().is_empty()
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
}

fn is_mark(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

/// Whether `symbol` may stand between two numbers or cells.
pub(crate) fn separates(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '"')
}

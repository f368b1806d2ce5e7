//! One row of cells, a field at a time: the path for any row that is not clean.

use std::mem;

use gridbreak_core::words::counted;
use gridbreak_core::{Error, Size};

use crate::ReadError;
use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::field;
use crate::text::line::{Line, separates};

pub(crate) const EMPTY_FIELD: &str = "an empty field: every field must hold one cell";
pub(crate) const LONG_FIELD: &str = "a field is longer than one cell";

/// What stands between two fields. One row uses one kind throughout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Gap {
    #[default]
    Nothing,
    Blank,
    Mark(char),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    pub(crate) cells: usize,
    /// The kind that this row uses, once it is known.
    separator: Option<Gap>,
    /// What has come since the last cell.
    gap: Gap,
    tabs: usize,
    is_tab_separated: bool,
    starts_with_tab: bool,
    quote: Option<char>,
    is_bracketed: bool,
    /// The field that is being read, and its column.
    field: String,
    field_column: usize,
    /// The grid's width, if that is known. It tells whether a lone field is a cell or a bare row.
    width: Option<usize>,
    has_quotes: bool,
    /// The column of a separator after the last cell, or after a comma or semicolon, the next one.
    pub(crate) open_end: Option<usize>,
}

/// A column, and what is wrong there.
pub(crate) type Fault = (usize, String);

impl Row {
    /// A row in brackets, where cells are always separated and a tab is only white space.
    pub(crate) fn bracketed() -> Self {
        Self { is_bracketed: true, ..Self::default() }
    }

    /// Reads a whole line into `draft`. A header may have given its `width`.
    pub(crate) fn read(
        line: &Line,
        draft: &mut Draft,
        width: Option<usize>,
    ) -> Result<Self, ReadError> {
        Self { width, ..Self::default() }.fill(line, draft)
    }

    /// Reads a whole line into this row, which is empty, and into `draft`.
    #[inline(always)]
    pub(crate) fn fill(self, line: &Line, draft: &mut Draft) -> Result<Self, ReadError> {
        line.require_whole()?;
        let mut row = Self { field: mem::take(&mut draft.spare_field), ..self };
        row.field.clear();
        line.symbols()
            .try_for_each(|(column, symbol)| row.push(column, symbol, draft))
            .and_then(|()| row.finish(line.end_column(), draft))
            .map_err(|(column, cause)| ReadError::at(line, column, cause))?;
        draft.spare_field = mem::take(&mut row.field);
        Ok(row)
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        column: usize,
        symbol: char,
        draft: &mut Draft,
    ) -> Result<(), Fault> {
        // A page or a word processor may have turned a maze's spaces into no-break ones.
        let symbol = if symbol == '\u{A0}' { ' ' } else { symbol };
        let is_listed = draft.lists_a_separator
            && (!self.is_bracketed || self.quote.is_some_and(|quote| quote != symbol))
            && draft.legend().has(symbol);
        if !is_listed && !self.push_mark(symbol).map_err(|cause| (column, cause.into()))? {
            return Ok(());
        }
        if self.cells == 0 || self.gap != Gap::Nothing {
            self.end_field(draft)?;
            self.close_gap().map_err(|cause| (column, cause.into()))?;
            self.field_column = column;
            self.cells += 1;
        }
        self.field.push(symbol);
        let is_endless = self.field.len() > Size::MAX_SIDE * size_of::<char>();
        if is_endless { Err((column, Error::TooLarge.to_string())) } else { Ok(()) }
    }

    /// Adds the field as one cell.
    #[inline(always)]
    fn end_field(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let mut symbols = self.field.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => {}
            (Some(symbol), None) if symbol != '…' => {
                draft.push(symbol).map_err(|cause| (self.field_column, cause))?;
            }
            _ => self.end_long_field(draft)?,
        }
        self.field.clear();
        Ok(())
    }

    #[inline(never)]
    fn end_long_field(&self, draft: &mut Draft) -> Result<(), Fault> {
        let (field, column) = (self.field.as_str(), self.field_column);
        let may_be_number = draft.letters() == Letters::Costs || field::is_float(field);
        if let Some(number) = field::number(field).filter(|_| may_be_number) {
            return draft.push_number(field, number).map_err(|cause| (column, cause));
        }
        if field::is_ellipsis(field) && (self.is_bracketed || draft.letters() != Letters::Prison) {
            return Err((column, field::ELIDED.into()));
        }
        // A character that is no cell at all is the likelier cause.
        self.push_each_symbol(draft)?;
        Err((column + 1, LONG_FIELD.into()))
    }

    fn push_each_symbol(&self, draft: &mut Draft) -> Result<(), Fault> {
        if draft.push_clean(self.field.as_bytes()) {
            return Ok(());
        }
        (self.field_column..).zip(self.field.chars()).try_for_each(|(column, symbol)| {
            draft.push(symbol).map_err(|cause| match field::unreadable(&self.field) {
                Some(cause) => (self.field_column, cause.into()),
                None => (column, cause),
            })
        })
    }

    /// Whether the row's only field is one cell, and not a bare row with a cell for each character.
    fn is_one_cell(&self, letters: Letters) -> bool {
        let is_number = match (letters, self.width) {
            (Letters::Prison | Letters::Map, _) => false,
            (Letters::Costs, Some(1)) => true,
            (Letters::Costs, _)
                if self.has_quotes || self.open_end.is_some() || self.field.starts_with('-') =>
            {
                true
            }
            (_, None | Some(1)) => field::is_float(&self.field),
            _ => letters != Letters::Unknown && field::is_ellipsis(&self.field),
        };
        self.is_bracketed || is_number
    }

    /// Takes a quote or a separator, and says whether `symbol` is neither, and so part of a cell.
    #[inline(always)]
    fn push_mark(&mut self, symbol: char) -> Result<bool, &'static str> {
        let is_separator = symbol.is_whitespace() || matches!(symbol, ',' | ';');
        match symbol {
            '"' | '\'' if self.quote.is_none() => {
                (self.quote, self.has_quotes) = (Some(symbol), true);
            }
            _ if self.quote == Some(symbol) => self.quote = None,
            _ if is_separator && self.quote.is_some() => return Err(LONG_FIELD),
            ',' | ';' if self.cells == 0 || matches!(self.gap, Gap::Mark(_)) => {
                return Err(EMPTY_FIELD);
            }
            ',' | ';' => self.gap = Gap::Mark(symbol),
            _ if is_separator => {
                self.tabs += usize::from(symbol == '\t' && !self.is_bracketed);
                if self.gap == Gap::Nothing {
                    self.gap = Gap::Blank;
                }
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    #[inline(always)]
    fn close_gap(&mut self) -> Result<(), &'static str> {
        let (gap, tabs) = (mem::take(&mut self.gap), mem::take(&mut self.tabs));
        if self.cells == 0 {
            self.starts_with_tab = tabs > 0;
            return Ok(());
        }
        self.is_tab_separated |= gap == Gap::Blank && tabs > 0;
        match (*self.separator.get_or_insert(gap), gap) {
            (_, Gap::Blank) if tabs > 1 => Err(EMPTY_FIELD),
            (first, gap) if first == gap => Ok(()),
            (Gap::Mark(_), Gap::Mark(_)) => Err("the row mixes commas and semicolons"),
            _ => Err(LONG_FIELD),
        }
    }

    /// Ends the row at `column`.
    pub(crate) fn finish(&mut self, column: usize, draft: &mut Draft) -> Result<(), Fault> {
        self.open_end = match self.gap {
            Gap::Mark(_) => Some(column),
            _ => (self.is_tab_separated && self.tabs > 0).then(|| column - 1),
        };
        match self.gap {
            _ if self.quote.is_some() => Err((column, "a quote is not closed".into())),
            Gap::Blank if self.is_tab_separated && self.tabs > 1 => {
                Err((column - 1, EMPTY_FIELD.into()))
            }
            _ if self.cells > 1 || self.is_one_cell(draft.letters()) => self.end_field(draft),
            _ => {
                self.cells = self.field.chars().count();
                self.push_each_symbol(draft)
            }
        }
    }

    /// Refuses a row that has outgrown every grid.
    pub(crate) fn check_length(&self) -> Result<(), String> {
        Size::new(self.cells.max(1), 1).map(drop).map_err(|error| error.to_string())
    }

    pub(crate) fn starts_with_tab(&self) -> bool {
        self.starts_with_tab
    }

    pub(crate) fn is_separated(&self) -> bool {
        self.separator.is_some()
    }

    pub(crate) fn is_tab_separated(&self) -> bool {
        self.is_tab_separated
    }

    /// The column of a tab before the first cell or after the last. Between tab-separated cells
    /// that is how a spreadsheet writes a blank one.
    pub(crate) fn edge_tab(&self, line: &Line) -> Option<usize> {
        if self.starts_with_tab { Some(1) } else { (self.tabs > 0).then(|| line.end_column() - 1) }
    }

    /// Why this row does not fit a grid of `width`, which `source` (such as "the header says") gives.
    pub(crate) fn misfit(&self, width: usize, source: &str) -> String {
        let kind = if self.cells < width { "short" } else { "long" };
        format!(
            "the row is too {kind}: it has {}, but {source} {width}",
            counted(self.cells, "cell")
        )
    }

    /// The [`misfit`](Self::misfit) of the row on `line`.
    pub(crate) fn misfit_error(&self, line: &Line, width: usize, source: &str) -> ReadError {
        match self.open_end {
            Some(column) if self.cells < width => ReadError::at(line, column, EMPTY_FIELD),
            _ => ReadError::at(line, self.misfit_column(line, width), self.misfit(width, source)),
        }
    }

    /// The column of the first cell past `width`, or the end of a line that has too few.
    fn misfit_column(&self, line: &Line, width: usize) -> usize {
        if !self.is_separated() {
            return self.field_column + self.cells.min(width);
        }
        let mut is_in_field = false;
        let mut starts = line.symbols().filter(|&(_, symbol)| {
            !mem::replace(&mut is_in_field, !separates(symbol)) && is_in_field
        });
        starts.nth(width).map_or_else(|| line.end_column(), |(column, _)| column)
    }
}

//! One row of cells, a character at a time: the path for any row that is not clean.

use gridbreak_core::{Error, Size};

use crate::ReadError;
use crate::alphabet::{PRISONER, TERRAIN};
use crate::draft::Draft;
use crate::error::counted;
use crate::lines::Line;

pub(crate) const EMPTY_FIELD: &str = "an empty field: every field must hold one cell";
pub(crate) const LONG_FIELD: &str = "a field is longer than one cell";

/// What stands between two cells. One row uses one kind throughout.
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
    /// Where cells are numbers: the field that is being read, and its column.
    number: String,
    number_column: usize,
    /// Whether a lone field is one number, and not a bare row of digits.
    is_one_field: bool,
}

/// A column, and what is wrong there.
pub(crate) type Fault = (usize, String);

impl Row {
    /// A row in brackets, where cells are always separated and a tab is only white space.
    pub(crate) fn bracketed() -> Self {
        Self { is_bracketed: true, is_one_field: true, ..Self::default() }
    }

    /// Reads a whole line into `draft`. A header may have given its `width`.
    pub(crate) fn read(
        line: &Line,
        draft: &mut Draft,
        width: Option<usize>,
    ) -> Result<Self, ReadError> {
        line.require_whole()?;
        let mut row = Self { is_one_field: width == Some(1), ..Self::default() };
        line.symbols()
            .try_for_each(|(column, symbol)| row.push(column, symbol, draft))
            .and_then(|()| row.finish(line.end_column(), draft))
            .map_err(|(column, cause)| ReadError::at(line, column, cause))?;
        Ok(row)
    }

    pub(crate) fn push(
        &mut self,
        column: usize,
        symbol: char,
        draft: &mut Draft,
    ) -> Result<(), Fault> {
        let is_cell = self.push_mark(symbol).map_err(|cause| (column, cause.into()))?;
        if !is_cell {
            return Ok(());
        }
        if !draft.takes_numbers() {
            draft.push(symbol).map_err(|cause| (column, cause))?;
        } else if self.cells > 0 && self.gap == Gap::Nothing {
            self.number.push(symbol);
            let is_endless = self.number.len() > Size::MAX_SIDE;
            return if is_endless { Err((column, Error::TooLarge.to_string())) } else { Ok(()) };
        } else {
            self.end_number(draft)?;
            self.number.push(symbol);
            self.number_column = column;
            self.is_one_field |= self.quote.is_some() || symbol == '-';
        }
        self.close_gap().map_err(|cause| (column, cause.into()))?;
        self.cells += 1;
        Ok(())
    }

    fn end_number(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        if !self.number.is_empty() {
            draft.push_number(&self.number).map_err(|cause| (self.number_column, cause))?;
            self.number.clear();
        }
        Ok(())
    }

    /// Takes a quote or a separator, and says whether `symbol` is neither, and so part of a cell.
    fn push_mark(&mut self, symbol: char) -> Result<bool, &'static str> {
        let is_separator = symbol.is_whitespace() || matches!(symbol, ',' | ';');
        match symbol {
            '"' | '\'' if self.quote.is_none() => self.quote = Some(symbol),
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

    fn close_gap(&mut self) -> Result<(), &'static str> {
        let (gap, tabs) = (std::mem::take(&mut self.gap), std::mem::take(&mut self.tabs));
        if self.cells == 0 {
            self.starts_with_tab = tabs > 0;
            return Ok(());
        }
        self.is_tab_separated |= gap == Gap::Blank && tabs > 0;
        match (*self.separator.get_or_insert(gap), gap) {
            (_, Gap::Blank) if tabs > 1 => Err(EMPTY_FIELD),
            (_, Gap::Nothing) if self.is_bracketed => Err(LONG_FIELD),
            (first, gap) if first == gap => Ok(()),
            (Gap::Mark(_), Gap::Mark(_)) => Err("the row mixes commas and semicolons"),
            _ => Err(LONG_FIELD),
        }
    }

    /// Ends the row at `column`.
    pub(crate) fn finish(&mut self, column: usize, draft: &mut Draft) -> Result<(), Fault> {
        match self.gap {
            _ if self.quote.is_some() => Err((column, "a quote is not closed".into())),
            Gap::Mark(_) => Err((column, EMPTY_FIELD.into())),
            _ if self.cells > 1 || self.is_one_field || self.number.is_empty() => {
                self.end_number(draft)
            }
            _ => {
                self.cells = self.number.chars().count();
                (self.number_column..).zip(self.number.chars()).try_for_each(|(column, digit)| {
                    draft.push(digit).map_err(|cause| (column, cause))
                })
            }
        }
    }

    pub(crate) fn is_separated(&self) -> bool {
        self.separator.is_some_and(|gap| gap != Gap::Nothing)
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

    /// The column of the first cell past `width`, or the end of a line that has too few.
    pub(crate) fn misfit_column(&self, line: &Line, width: usize) -> usize {
        let mut is_in_cell = false;
        let mut starts = line.symbols().filter(|&(_, symbol)| {
            let is_cell = TERRAIN.contains(symbol) || [PRISONER, '-'].contains(&symbol);
            let goes_on = std::mem::replace(&mut is_in_cell, is_cell) && self.is_separated();
            is_cell && !goes_on
        });
        starts.nth(width).map_or_else(|| line.end_column(), |(column, _)| column)
    }
}

//! One row of cells, a character at a time: the path for any row that is not clean.

use crate::ReadError;
use crate::alphabet::Letters;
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
}

impl Row {
    /// A row in brackets, where cells are always separated and a tab is only white space.
    pub(crate) fn bracketed() -> Self {
        Self { is_bracketed: true, ..Self::default() }
    }

    /// Reads a whole line into `draft`.
    pub(crate) fn read(line: &Line, draft: &mut Draft) -> Result<Self, ReadError> {
        line.require_whole()?;
        let mut row = Self::default();
        for (column, symbol) in line.symbols() {
            row.push(symbol, draft).map_err(|cause| ReadError::at(line, column, cause))?;
        }
        row.finish().map_err(|cause| ReadError::at(line, line.end_column(), cause))?;
        Ok(row)
    }

    pub(crate) fn push(&mut self, symbol: char, draft: &mut Draft) -> Result<(), String> {
        let is_separator = symbol.is_whitespace() || matches!(symbol, ',' | ';');
        match symbol {
            '"' | '\'' if self.quote.is_none() => self.quote = Some(symbol),
            _ if self.quote == Some(symbol) => self.quote = None,
            _ if is_separator && self.quote.is_some() => return Err(LONG_FIELD.into()),
            ',' | ';' if self.cells == 0 || matches!(self.gap, Gap::Mark(_)) => {
                return Err(EMPTY_FIELD.into());
            }
            ',' | ';' => self.gap = Gap::Mark(symbol),
            _ if is_separator => {
                self.tabs += usize::from(symbol == '\t' && !self.is_bracketed);
                if self.gap == Gap::Nothing {
                    self.gap = Gap::Blank;
                }
            }
            _ => {
                draft.push(symbol)?;
                self.close_gap()?;
                self.cells += 1;
            }
        }
        Ok(())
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

    pub(crate) fn finish(&self) -> Result<(), &'static str> {
        match self.gap {
            _ if self.quote.is_some() => Err("a quote is not closed"),
            Gap::Mark(_) => Err(EMPTY_FIELD),
            _ => Ok(()),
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
}

/// The column of the first cell past `width`, or the end of a line that has too few.
pub(crate) fn misfit_column(line: &Line, width: usize) -> usize {
    let mut cells = line.visible().filter(|&(_, symbol)| {
        Letters::of([symbol]).is_some() || Letters::Map.code(symbol).is_some()
    });
    cells.nth(width).map_or_else(|| line.end_column(), |(column, _)| column)
}

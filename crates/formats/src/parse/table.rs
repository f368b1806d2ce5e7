//! One grid with no size above it, a row on each line.

use std::io::Read;

use gridbreak_core::Size;

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::number;
use crate::parse::doubts::{self, Evidence};
use crate::parse::headers::HeaderNumbers;
use crate::sniff::{IndexColumn, TableShape};
use crate::text::fields::{SeparatedRow, TextField, is_rule};
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Item, Note, ReadError, Separator, Setting};

struct Parser<'a> {
    table: TableShape,
    /// The fields that are dropped from each row.
    skipped: usize,
    draft: &'a mut Draft,
    evidence: Evidence,
}

pub(crate) fn read(
    lines: &mut LineReader<impl Read>,
    table: TableShape,
    draft: &mut Draft,
    note: &mut dyn FnMut(Note),
) -> Result<Item, ReadError> {
    let skipped = draft.options().skip_columns.unwrap_or(table.index.is_some().into());
    let mut parser = Parser { table, skipped, draft, evidence: Evidence::default() };
    if table.has_header {
        lines.next(parser.evidence.header.insert(Line::default()), true)?;
    }
    let mut top = Line::default();
    parser.next_row(lines, &mut top, 0)?;
    let size = parser.read_rows(lines, &top)?;
    let Parser { draft, evidence, .. } = parser;
    draft.grouping.check()?;
    let case = draft.finish(size).map_err(|cause| ReadError::on(&top, cause))?;
    doubts::check(&case, &top, table, &evidence, draft)?;

    let header = evidence.header.map(|it| Note::skipped("header", it.number, &it.text));
    let index = table.index.map(|_| Note::new(top.number, "skipped the first column, as an index"));
    [header, index, Note::of_empty_rows(&lines.here())].into_iter().flatten().for_each(note);
    Ok(case)
}

impl Parser<'_> {
    /// Fetches the line after this many `rows`, past a Markdown rule. Says whether there is one.
    fn next_row(
        &self,
        lines: &mut LineReader<impl Read>,
        line: &mut Line,
        rows: usize,
    ) -> Result<bool, ReadError> {
        let mut fetched = lines.next(line, true)?;
        let is_under_first_line = rows + usize::from(self.table.has_header) == 1;
        if is_under_first_line
            && fetched == Fetched::Line
            && is_rule(&line.text)
            && !self.draft.options().legend.has('-')
        {
            fetched = lines.next(line, true)?;
        }
        Ok(fetched == Fetched::Line)
    }

    fn read_rows(
        &mut self,
        lines: &mut LineReader<impl Read>,
        top: &Line,
    ) -> Result<Size, ReadError> {
        let has_spaced_commas = |field: TextField<'_>| {
            field.text.contains([' ', '\t'])
                && field.text.split_whitespace().all(|part| number::parse(part).is_some())
        };
        if self.table.separator == Separator::Comma
            && self.draft.options().separator.is_none()
            && self.draft.options().has_costs()
            && SeparatedRow::new(&top.text, Separator::Comma).fields().any(has_spaced_commas)
        {
            return Err(ReadError::on(top, Cause::MayBeDecimalCommas));
        }
        let width = self.read_row(top).map_err(|error| self.blame_top(error, top))?;
        let size = |height, line: &Line| {
            Size::new(width, height).map_err(|it| ReadError::on(line, it.into()))
        };
        let mut height = size(1, top)?.height();
        let top_is_open = SeparatedRow::new(&top.text, self.table.separator).is_open;

        // With no size, only the spacing can tell one double-spaced grid from two grids.
        let (mut spacing, mut line) = (None, Line::default());
        while self.next_row(lines, &mut line, height)? {
            line.require_no_gap()?;
            if *spacing.get_or_insert(line.gap_above) != line.gap_above {
                return Err(ReadError::on(&line, Cause::UnevenGaps));
            }
            let cells =
                self.read_row(&line).map_err(|error| self.blame_row(error, &line, top, height))?;
            if cells > width && top_is_open {
                return Err(ReadError::at(top, top.end(), Cause::EmptyField));
            } else if cells != width {
                let error = self.draft.wrong_width(
                    &line,
                    self.table.separator,
                    self.skipped,
                    cells,
                    (width, "the first row has"),
                );
                return Err(self.blame_row(error, &line, top, height));
            } else if !top_is_open && SeparatedRow::new(&line.text, self.table.separator).is_open {
                return Err(ReadError::at(&line, line.end(), Cause::EmptyField));
            }
            self.evidence.compare_spaces(top, &line, self.draft);
            height = size(height + 1, &line)?.height();
            if spacing == Some(0) && self.table.separator == Separator::None {
                let most = Size::MAX_SIDE.min(Size::MAX_CELLS / width) - height;
                height += lines
                    .take_clean(width, most, |row, onward| self.draft.push_clean_from(row, onward));
            }
        }
        size(height, top)
    }

    /// Adds the cells of `line`, and returns how many there are.
    fn read_row(&mut self, line: &Line) -> Result<usize, ReadError> {
        let TableShape { separator, index, .. } = self.table;
        if let Some(label) = SeparatedRow::new(&line.text, separator)
            .fields()
            .next()
            .filter(|_| separator != Separator::None)
        {
            let value = number::parse_loosely(label.text).unwrap_or(f64::NAN);
            let fits = match (index, self.evidence.first_column.last()) {
                (Some(IndexColumn::Quoted), _) => label.is_quoted,
                (Some(IndexColumn::Counting), Some(above)) => value == above + 1.0,
                _ => true,
            };
            if !fits {
                return Err(ReadError::on(line, Cause::MayBeIndex));
            }
            self.evidence.first_column.push(value);
        }
        self.draft.push_row(line, &line.text, separator, self.skipped)
    }

    /// Adds to an `error` in the first row that this may not be a row at all.
    fn blame_top(&self, error: ReadError, top: &Line) -> ReadError {
        let error = self.blame_column(self.draft.suspect_spaces(error, top), top);
        error.or("if this line is a title or a header", Setting::SkipRows(top.number))
    }

    /// Adds to an `error` on a later `line`, under this many `rows`, what else may be its cause.
    fn blame_row(&self, error: ReadError, line: &Line, top: &Line, rows: usize) -> ReadError {
        let spaced = if line.text.contains(' ') { line } else { top };
        let error = self.blame_column(self.draft.suspect_spaces(error, spaced), line);
        match (HeaderNumbers::of(&top.text), HeaderNumbers::of(&line.text)) {
            (HeaderNumbers::One(_), HeaderNumbers::One(_)) if self.draft.options().has_costs() => {
                error.or("if each line is one cost", Setting::Separator(Separator::Comma))
            }
            _ if rows > 1 || self.table.has_header => error,
            (HeaderNumbers::Other, _) if !matches!(error.cause(), Cause::WrongWidth { .. }) => {
                error
            }
            (HeaderNumbers::Other, _) => {
                error.or("if the first line is no row", Setting::SkipRows(top.number))
            }
            _ => error.or(
                "the first line looks like a size: if it is one",
                Setting::SkipRows(top.number),
            ),
        }
    }

    /// Adds to an `error` in the first field of `line` that this may be a label.
    fn blame_column(&self, error: ReadError, line: &Line) -> ReadError {
        let has_columns = self.table.separator != Separator::None
            && SeparatedRow::new(&line.text, self.table.separator).fields().nth(1).is_some();
        if has_columns
            && self.skipped == 0
            && !matches!(self.draft.letters(), Letters::Prison)
            && error.column() <= line.indent() + 2
            && !matches!(error.cause(), Cause::MayBeIndex)
        {
            error.or("if the first column is an index", Setting::SkipColumns(1))
        } else {
            error
        }
    }
}

//! What the first line of a table is: a header, a title or a row; and whether there is an index.

use std::collections::HashSet;

use crate::cells::alphabet::Letters;
use crate::cells::number;
use crate::text::fields::{SeparatedRow, TextField, bare, is_rule};
use crate::text::line::Line;
use crate::{Cause, ReadError, ReadOptions, Separator, Setting};

/// From this many numbers on, counting is no accident. From 0 it reaches 2, which no door costs.
const UNMISTAKABLE: usize = 3;
/// A heading such as `Sample Input 1` starts with one of these, and its number is no cell.
const HEADINGS: [&str; 6] = ["sample ", "example ", "input ", "test ", "case ", "level "];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableShape {
    pub(crate) separator: Separator,
    pub(crate) has_header: bool,
    pub(crate) index: Option<IndexColumn>,
}

/// How the first column is known to be an index. Every row must bear that out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IndexColumn {
    /// The header's corner is empty or missing.
    UnderCorner,
    /// The corner is missing, and that line could also be a title, so no label may repeat.
    UnderShortHeader,
    /// The corner is missing, and that line could also be a row that lacks a cell, so the labels must look like labels.
    UnderCells,
    /// It alone is quoted.
    Quoted,
    /// It counts up by one and reaches 2, which is no cell.
    Counting,
}

/// What the line above the rows is.
#[derive(Clone, Copy)]
enum Top {
    /// A title, or a row like the others.
    NoHeader,
    /// A header with a name for every column.
    FullHeader,
    /// A header with no name for the first column, which is therefore an index.
    HeaderOverIndex(IndexColumn),
}

/// The table that starts with the first of `lines`; or `None` if that line is a title.
pub(super) fn table(
    lines: &[Line],
    may_be_title: bool,
    options: &ReadOptions,
) -> Result<Option<TableShape>, ReadError> {
    let [top, below @ ..] = lines else { return Ok(None) };
    // Under a header, a line such as `,6,3` is a row whose skipped label is empty, and no second header.
    let is_over_empty_label = below.first().is_some_and(|row| {
        let pair = LinePair::new(top, row, Separator::of(&row.text, options), options);
        pair.cells.first().is_some_and(|it| it.is_blank())
            && matches!(pair.top(false), Ok(Top::FullHeader))
    });
    // Only the line next to the rows is their header.
    if may_be_title
        && !is_over_empty_label
        && table(below, false, options)?.is_some_and(|it| it.has_header)
    {
        return Ok(None);
    }
    let has_rule = below.first().is_some_and(|it| is_rule(&it.text)) && !options.legend.has('-');
    let rows = &below[usize::from(has_rule)..];
    if let Some(row) = rows.first().filter(|_| options.skip_rows != Some(0) && !top.is_cut) {
        let separator = Separator::of(&row.text, options);
        let pair = LinePair::new(top, row, separator, options);
        let under_header = |index: Option<IndexColumn>| {
            let index = index.filter(|_| options.skip_columns.is_none());
            Ok(Some(TableShape { separator, has_header: true, index }))
        };
        match pair.top(has_rule)? {
            Top::HeaderOverIndex(index) => return under_header(Some(index)),
            Top::FullHeader => return under_header(index_of(rows, separator, true, options)),
            Top::NoHeader if may_be_title && !pair.is_row() => return Ok(None),
            Top::NoHeader => {}
        }
    } else if may_be_title && Separator::of(&top.text, options).mark().is_none() {
        return Ok(None);
    }
    let separator = Separator::of(&top.text, options);
    let index =
        index_of(lines, separator, false, options).filter(|_| options.skip_columns.is_none());
    Ok(Some(TableShape { separator, has_header: false, index }))
}

/// The index that `rows` show by themselves.
fn index_of(
    rows: &[Line],
    separator: Separator,
    has_header: bool,
    options: &ReadOptions,
) -> Option<IndexColumn> {
    let fields = |row| SeparatedRow::new(row, separator).fields();
    let mut cells = fields(&rows.first()?.text);
    let label =
        cells.next().filter(|_| separator != Separator::None && cells.clone().next().is_some())?;
    let is_label = number::parse_loosely(label.text).is_some()
        || label.text.contains(char::is_alphabetic) && !is_symbol(label, options);
    if label.is_quoted
        && is_label
        && (has_header || rows.len() > 1)
        && cells.all(|cell| !cell.is_quoted)
    {
        return Some(IndexColumn::Quoted);
    }
    let first = values(rows.iter().filter_map(|row| fields(&row.text).next()));
    let counts =
        first.starts_with(&[0.0, 1.0, 2.0]) || has_header && first.starts_with(&[1.0, 2.0]);
    (counts && !options.two_is_a_cell()).then_some(IndexColumn::Counting)
}

/// A line, and the row under it, both split as that row is.
struct LinePair<'a> {
    top: &'a Line,
    row: &'a Line,
    separator: Separator,
    names: Vec<TextField<'a>>,
    cells: Vec<TextField<'a>>,
    options: &'a ReadOptions,
}

impl<'a> LinePair<'a> {
    fn new(top: &'a Line, row: &'a Line, separator: Separator, options: &'a ReadOptions) -> Self {
        let [names, cells] =
            [top, row].map(|line| SeparatedRow::new(&line.text, separator).fields().collect());
        Self { top, row, separator, names, cells, options }
    }

    /// What the top line is. A rule, as in a Markdown table, may lie under it.
    fn top(&self, has_rule: bool) -> Result<Top, ReadError> {
        let options = self.options;
        let width = self.cells.len();
        let skipped = options.skip_columns.unwrap_or(0);
        // Any first field may be a label.
        let cells = &self.cells[skipped.max(1).min(width - 1)..];
        let is_wide_and_bare =
            self.separator == Separator::None && bare(&self.row.text, options).chars().count() > 1;
        if is_wide_and_bare
            || skipped == 0 && self.cells[0].is_blank()
            || !cells.iter().all(|&it| is_cell(it, options))
        {
            return Ok(Top::NoHeader);
        }
        let [top_is_open, row_is_open] =
            [self.top, self.row].map(|it| SeparatedRow::new(&it.text, self.separator).is_open);
        if row_is_open && !top_is_open && self.names.len() == width + 1 {
            return Err(ReadError::at(self.row, self.row.end(), Cause::EmptyField));
        }
        let has_empty_corner = self.names.len() == width && self.names[0].is_blank();
        let is_one_short = self.names.len() + 1 == width && top_is_open == row_is_open;
        Ok(if has_empty_corner {
            let top = self.beside_corner(&self.names[1..], IndexColumn::UnderCorner);
            // A skipped column is never read, so its labels cannot bear the header out.
            let is_in_doubt = matches!(top, Top::HeaderOverIndex(IndexColumn::UnderCells))
                && skipped > 0
                && !looks_like_labels(&values(self.names[1..].iter().copied()));
            if is_in_doubt && options.skip_rows.is_none() {
                return Err(ReadError::may_be_header(self.top, "a header"));
            }
            if is_in_doubt { Top::NoHeader } else { top }
        } else if is_one_short && self.lacks_corner()? {
            self.beside_corner(&self.names, IndexColumn::UnderShortHeader)
        } else if self.names.len() == width
            && self.names_all_columns(&self.names[skipped.min(width)..], has_rule)?
        {
            Top::FullHeader
        } else {
            Top::NoHeader
        })
    }

    /// What a line is that has only these `names` beside a corner, which suggests this kind of `index`.
    fn beside_corner(&self, names: &[TextField<'_>], index: IndexColumn) -> Top {
        let may_be_cells = names.iter().any(|&name| !name.is_quoted && is_cell(name, self.options));
        let are_numbered =
            names.len() >= UNMISTAKABLE && looks_like_labels(&values(names.iter().copied()));
        if !are_names(names) {
            Top::NoHeader
        } else if may_be_cells && !are_numbered {
            Top::HeaderOverIndex(IndexColumn::UnderCells)
        } else {
            Top::HeaderOverIndex(index)
        }
    }

    /// Whether a top line that is one field short is set out as a header, and not as a title.
    fn lacks_corner(&self) -> Result<bool, ReadError> {
        let Self { top, row, names, cells, options, .. } = self;
        if names.iter().all(|name| name.is_quoted) && (names.len() > 1 || cells[0].is_quoted) {
            return Ok(true);
        }
        let are_words = names.iter().all(|&name| !is_cell(name, options));
        let are_numbered = counts_from_zero(&values(names.iter().copied()));
        if self.separator.mark().is_some() {
            let is_prose = top.text.contains(", ") != row.text.contains(", ");
            return Ok(names.len() > 1 && !is_prose && (are_words || are_numbered));
        }
        let end = |line: &Line| line.text.trim_end().chars().count();
        match (top.indent() > row.indent(), end(top) == end(row)) {
            (true, false) if are_words && options.skip_columns.is_none() => {
                Err(ReadError::on(top, Cause::MayBeCorner)
                    .or("for a header", Setting::SkipLabels(top.number))
                    .or("for a title", Setting::SkipRows(top.number)))
            }
            (is_indented, is_lined_up) => Ok(is_indented && (is_lined_up || are_numbered)),
        }
    }

    /// Whether `names`, one for each column of cells, are a header.
    fn names_all_columns(
        &self,
        names: &[TextField<'_>],
        has_rule: bool,
    ) -> Result<bool, ReadError> {
        let options = self.options;
        if names.iter().all(|&name| !is_cell(name, options)) {
            return Ok(are_names(names));
        }
        if options.skip_rows.is_some() {
            return Ok(false);
        }
        let are_quoted = names.iter().all(|&name| name.is_quoted && !is_symbol(name, options))
            && self.cells.last().is_some_and(|cell| !cell.is_quoted);
        let are_numbered =
            names.len() >= UNMISTAKABLE && counts_from_zero(&values(names.iter().copied()));
        if are_quoted || are_numbered && !options.two_is_a_cell() {
            return Ok(true);
        }
        let names_the_index = names.len() < self.names.len()
            && !is_cell(self.names[0], options)
            && is_cell(self.cells[0], options);
        if has_rule || names_the_index {
            return Err(ReadError::may_be_header(self.top, "a header"));
        }
        Ok(false)
    }

    /// Whether a top line that is words and no header is a row all the same: it is as wide as the
    /// row under it, and holds a cell, a missing value or one word again and again.
    fn is_row(&self) -> bool {
        let (options, text) = (self.options, self.top.text.trim_start().to_lowercase());
        if self.separator == Separator::Space && HEADINGS.iter().any(|word| text.starts_with(word))
        {
            return false;
        } else if self.separator == Separator::None {
            let [top, row] = [self.top, self.row].map(|line| bare(&line.text, options));
            let has_cell = top.contains(|it| options.legend.has(it) || Letters::of(it).is_some());
            let is_prose = top.contains(' ') && !options.legend.has(' ');
            let is_drawn = has_cell || top.chars().collect::<HashSet<_>>().len() <= 2;
            return number::stand_in(top).is_some()
                || top.chars().count() == row.chars().count() && !is_prose && is_drawn;
        }
        let names: Vec<_> = self.names.iter().copied().filter(|name| !name.is_blank()).collect();
        // To skip `,a,b` would leave an index to be read as cells.
        let has_corner =
            self.names[0].is_blank() && names.len() + 1 == self.names.len() && names.len() > 1;
        let is_open = SeparatedRow::new(&self.top.text, self.separator).is_open;
        let is_as_wide = self.names.len() == self.cells.len()
            || is_open && self.names.len() + 1 == self.cells.len();
        let is_rule = is_rule(&self.top.text);
        has_corner
            || is_as_wide
                && !is_rule
                && (!are_names(&names) || names.iter().any(|&name| is_cell(name, options)))
    }
}

impl ReadError {
    /// The first row, on `line`, may be `what`, or cells.
    pub(crate) fn may_be_header(line: &Line, what: &'static str) -> Self {
        Self::on(line, Cause::MayBeHeader(what))
            .or("if so", Setting::SkipRows(line.number))
            .or("if it is cells", Setting::SkipRows(line.number - 1))
    }
}

/// Names differ from each other, and none is empty or stands in for a cell, as `NA` and `#REF!` do.
fn are_names(names: &[TextField<'_>]) -> bool {
    let mut seen = HashSet::new();
    let is_fault = |text: &str| text.starts_with('#') && text.ends_with(['!', '?']);
    !names.is_empty()
        && names.iter().all(|name| {
            !name.is_blank()
                && number::stand_in(name.text).is_none()
                && !is_fault(name.text)
                && seen.insert(name.text)
        })
}

fn is_cell(field: TextField<'_>, options: &ReadOptions) -> bool {
    number::parse_loosely(field.text).is_some() || is_symbol(field, options)
}

/// Whether `field` is a cell that is not a number.
fn is_symbol(field: TextField<'_>, options: &ReadOptions) -> bool {
    field.text.parse().is_ok_and(|it: char| {
        !it.is_ascii_digit() && (options.legend.has(it) || Letters::of(it).is_some())
    })
}

/// The number in each field, or NaN.
fn values<'a>(fields: impl Iterator<Item = TextField<'a>>) -> Vec<f64> {
    fields.map(|field| number::parse_loosely(field.text).unwrap_or(f64::NAN)).collect()
}

/// Whether `values` are exactly 0, 1, 2 and on.
pub(crate) fn counts_from_zero(values: &[f64]) -> bool {
    values.iter().zip(0_u32..).all(|(&value, count)| value == f64::from(count))
}

/// Whether `values` go up by 1, or go by any one step through three or more.
pub(crate) fn looks_like_labels(values: &[f64]) -> bool {
    let [first, second, ..] = *values else { return false };
    let step = second - first;
    let is_even = values.windows(2).all(|pair| ((pair[1] - pair[0]) / step - 1.0).abs() < 1e-9);
    is_even && (step == 1.0 || values.len() >= UNMISTAKABLE)
}

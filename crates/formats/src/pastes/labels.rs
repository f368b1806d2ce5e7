//! The labels around a table: a header of names above it, and an index to its left.

use std::io::Read;

use gridbreak_core::Size;

use crate::cells::alphabet::Letters;
use crate::cells::field;
use crate::cells::row::EMPTY_FIELD;
use crate::text::line::Line;
use crate::text::line_reader::LineReader;
use crate::{Format, ReadError, ReadOptions};

/// From this many numbers on, counting up is no accident. It reaches 2, which no door costs.
pub(super) const UNMISTAKABLE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    /// The number of columns of cells that a header names.
    pub(crate) header: Option<usize>,
    pub(crate) has_index: bool,
}

/// What a first line holds, if it may be a header.
#[derive(Clone, Copy)]
enum Heading {
    /// `p,q,r`
    Words,
    /// `0,1,2`, as pandas numbers its columns, counting up from this number.
    Numbers(usize),
    /// `id,0,1`: the name of an index, and then such numbers.
    NamedIndex,
}

impl Heading {
    fn of(top: &Line, options: &ReadOptions) -> Option<Self> {
        let (names, is_word) = (names(top, top.has_marks()), |name| is_name(name, options));
        match names[..] {
            [] => None,
            _ if names.iter().copied().all(is_word) => {
                names.windows(2).all(|two| two[0] != two[1]).then_some(Self::Words)
            }
            [corner, _, _, ..] if is_word(corner) => {
                counts_up(&names[1..]).map(|_| Self::NamedIndex)
            }
            _ => counts_up(&names).map(Self::Numbers),
        }
    }
}

impl Labels {
    /// The labels of the table that starts at the next line, which is `top`.
    pub(crate) fn find(
        lines: &mut LineReader<impl Read>,
        top: &Line,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        if top.is_cut || top.text.contains("[[") {
            return Ok(Self::default());
        }
        if let Some(labels) = Self::with_header(lines, top, options)? {
            return Ok(labels);
        }
        // Without a header, an index has to differ from the cells in some way.
        let mut fields = top.table_fields(top.has_marks()).map(|(field, _)| field);
        let (first, is_plain) =
            (fields.next(), fields.next().is_some_and(|it| !it.starts_with('"')));
        let fewest_rows = match first.filter(|_| options.skip_columns == 0) {
            Some("\"1\"") if is_plain => UNMISTAKABLE - 1,
            Some("\"0\"") if is_plain => UNMISTAKABLE,
            Some("0" | "\"0\"") if !two_is_a_cell(options) => UNMISTAKABLE,
            _ => return Ok(Self::default()),
        };
        Ok(Self { header: None, has_index: counted_rows(lines, 0)? >= fewest_rows })
    }

    /// The labels, if `top` is a header.
    fn with_header(
        lines: &mut LineReader<impl Read>,
        top: &Line,
        options: &ReadOptions,
    ) -> Result<Option<Self>, ReadError> {
        let Some(heading) = Heading::of(top, options) else { return Ok(None) };
        let is_row = |row: &&Line| {
            !row.fields().skip(1).any(|it| it.contains('[') || is_name(it, options))
                && (top.has_marks() == row.has_marks() || top.text.starts_with('\t'))
        };
        let Some(row) = lines.peek(1)?.filter(is_row).cloned() else { return Ok(None) };
        // A separator may follow every row, but not in place of a cell that the header names.
        let is_padded = top.text.trim_end_matches(' ').ends_with([',', ';', '\t']);
        let cells = row.table_fields(row.has_marks()).filter(|it| !is_padded || !it.0.is_empty());
        let (columns, width) = (names(top, row.has_marks()).len(), cells.count());
        let is_title = is_prose(top, &row) || is_padded && columns == 1;

        // How many of the row's fields have no name, if the first of them may be an index.
        let unnamed = width.checked_sub(columns).filter(|_| options.skip_columns == 0);
        let counted = if matches!(unnamed, Some(0 | 1)) { counted_rows(lines, 1)? } else { 0 };
        let is_long_count = matches!(heading, Heading::Numbers(0)) && columns >= UNMISTAKABLE;
        let has_row_name = columns > 1 && row.fields().take(1).all(|it| is_name(it, options));
        let has_corner = top.text.starts_with([',', ';']) || top.indent() > row.indent();
        let has_index = match (heading, unnamed) {
            (Heading::NamedIndex, Some(0)) => !is_title,
            (Heading::Numbers(0), Some(1)) if has_corner && counted == 1 && !is_long_count => {
                let hint = "; if it is a header's corner, pass --skip-rows 1 --skip-columns 1";
                if row.has_marks() {
                    return Err(ReadError::at(top, 1, EMPTY_FIELD).with_hint(hint));
                }
                true
            }
            (Heading::Numbers(first), Some(1)) => is_long_count || counted >= 2 && columns > first,
            (Heading::Words, Some(1)) if !is_title || has_row_name => true,
            (Heading::Words, _) => counted >= UNMISTAKABLE,
            _ => false,
        };
        let names_only_cells = match heading {
            Heading::Words if width != columns => false,
            // A longer word above one column is skipped as a title, which leaves bare rows bare.
            Heading::Words if width == 1 => {
                top.visible().count() == 1 && field::number(row.text.trim()).is_some()
            }
            Heading::Words => !is_title || options.format == Some(Format::Costs),
            _ => is_long_count && !two_is_a_cell(options),
        };
        let header = Some(if has_index { width - 1 } else { columns });
        Ok((has_index || names_only_cells).then_some(Self { header, has_index }))
    }
}

fn two_is_a_cell(options: &ReadOptions) -> bool {
    options.format == Some(Format::Costs) || options.legend.has('2')
}

/// Whether the words on `top` are more likely a title than names, as they are not set out like the
/// `row` below: by the same marks, in quotes, or lined up beside an empty corner.
fn is_prose(top: &Line, row: &Line) -> bool {
    if top.has_marks() {
        return top.text.contains(", ") && !row.text.contains(", ");
    }
    let end = |line: &Line| line.text.trim_end().chars().count();
    let has_corner = top.indent() > row.indent() && (end(top) == end(row) || row.has_marks());
    !has_corner && ![top, row].iter().all(|line| line.text.starts_with('"'))
}

/// The fields of `line` without their quotes, and without an empty one at either end.
fn names(line: &Line, by_marks: bool) -> Vec<&str> {
    let mut names: Vec<_> =
        line.table_fields(by_marks).map(|(field, _)| field.trim_matches('"')).collect();
    names.drain(..usize::from(names.first() == Some(&"")));
    names.pop_if(|last| last.is_empty());
    names
}

/// Whether `field` is a word or R's `[,1]`, and not a cell, even a missing one.
fn is_name(field: &str, options: &ReadOptions) -> bool {
    let is_cell = |symbol| options.legend.has(symbol) || Letters::of(symbol).is_some();
    let has_letter = field.contains(|symbol: char| symbol.is_alphabetic() && !is_cell(symbol));
    field.starts_with("[,")
        || has_letter
            && !field.contains(['[', '='])
            && field::unreadable(field).is_none()
            && field::number(field).is_none()
}

/// The first of `numbers`, if they count up from 0 or 1.
fn counts_up(numbers: &[&str]) -> Option<usize> {
    (0..=1).find(|&first| {
        numbers.iter().zip(first..).all(|(text, number)| *text == number.to_string())
    })
}

/// The number of lines from `top` on, if their first fields count up to the very last, and else 0.
fn counted_rows(lines: &mut LineReader<impl Read>, top: usize) -> Result<usize, ReadError> {
    let mut first = None;
    for row in 0..Size::MAX_SIDE {
        let Some(mut fields) = lines.peek(top + row)?.map(Line::fields) else { return Ok(row) };
        let label = fields.next().unwrap_or_default();
        first = first.or(counts_up(&[label]));
        if first.is_none_or(|first| label != (first + row).to_string()) || fields.next().is_none() {
            return Ok(0);
        }
    }
    Ok(Size::MAX_SIDE)
}

//! The labels around a table: a header of names above it, and an index to its left.

use std::io::Read;

use gridbreak_core::Size;

use crate::cells::alphabet::Letters;
use crate::cells::field;
use crate::text::line::Line;
use crate::text::line_reader::LineReader;
use crate::{Format, ReadError, ReadOptions};

/// From this many numbers on, counting up is no accident. It reaches 2, which no door costs.
const UNMISTAKABLE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    /// The number of columns of cells that a header names.
    pub(crate) header: Option<usize>,
    pub(crate) has_index: bool,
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
        let two_is_a_cell = options.format == Some(Format::Costs) || options.legend.has('2');
        let may_have_index = options.skip_columns == 0;
        let is_plausible = |field: &&str| is_name(field, options) || field::number(field).is_some();
        if names(top, top.has_marks()).iter().all(is_plausible)
            && let Some(labels) = Self::under(lines, top, options, two_is_a_cell)?
        {
            return Ok(labels);
        }
        // Without a header, an index has to differ from the cells in some way.
        let mut fields = top.table_fields(top.has_marks()).map(|(field, _)| field);
        let (first, is_plain) =
            (fields.next(), fields.next().is_some_and(|it| !it.starts_with('"')));
        let fewest_rows = match first {
            Some("\"1\"") if is_plain => Some(UNMISTAKABLE - 1),
            Some("\"0\"") if is_plain => Some(UNMISTAKABLE),
            Some("0" | "\"0\"") if !two_is_a_cell => Some(UNMISTAKABLE),
            _ => None,
        };
        let has_index = match fewest_rows.filter(|_| may_have_index) {
            Some(fewest) => counted_rows(lines, 0)? >= fewest,
            None => false,
        };
        Ok(Self { header: None, has_index })
    }

    /// The labels, if `top` is a header.
    fn under(
        lines: &mut LineReader<impl Read>,
        top: &Line,
        options: &ReadOptions,
        two_is_a_cell: bool,
    ) -> Result<Option<Self>, ReadError> {
        let own = names(top, top.has_marks());
        let is_named = own.iter().all(|name| is_name(name, options))
            && own.windows(2).all(|two| two[0] != two[1]);
        // pandas numbers the columns, and may still name the index.
        let corner = usize::from(own.len() > 2 && is_name(own[0], options));
        let first_number = counts_up(own[corner.min(own.len())..].iter().copied());
        if own.is_empty() || !is_named && first_number.is_none() {
            return Ok(None);
        }
        let is_row =
            |row: &&Line| !row.fields().skip(1).any(|it| it.contains('[') || is_name(it, options));
        let Some(row) = lines.peek(1)?.filter(is_row).cloned() else { return Ok(None) };
        let by_marks = row.has_marks();
        if top.has_marks() != by_marks && !top.text.starts_with('\t') {
            return Ok(None);
        }
        let columns = names(top, by_marks).len();
        // A separator may follow every row, but not in place of a cell that the header names.
        let is_padded = top.text.trim_end_matches(' ').ends_with([',', ';', '\t']);
        let width =
            row.table_fields(by_marks).filter(|(field, _)| !is_padded || !field.is_empty()).count();
        let is_one_short = width == columns + 1 && options.skip_columns == 0;
        let may_count = options.skip_columns == 0 && width == columns || is_one_short;
        let counted = if may_count { counted_rows(lines, 1)? } else { 0 };
        let is_prose = is_prose(top, &row) || is_padded && columns == 1;
        let has_index = match first_number {
            _ if corner == 1 && !is_named => may_count && width == columns && !is_prose,
            Some(first) => {
                is_one_short
                    && (counted >= 2 && columns > first || first == 0 && columns >= UNMISTAKABLE)
            }
            None if is_one_short
                && (!is_prose
                    || row.fields().next().is_some_and(|it| is_name(it, options))
                        && columns > 1) =>
            {
                true
            }
            None => counted >= UNMISTAKABLE,
        };
        let is_header = has_index
            || match first_number {
                Some(first) => {
                    corner == 0 && first == 0 && columns >= UNMISTAKABLE && !two_is_a_cell
                }
                None => {
                    width == columns
                        && width > 1
                        && (!is_prose || options.format == Some(Format::Costs))
                }
            };
        let header = Some(if has_index { width - 1 } else { columns });
        Ok(is_header.then_some(Self { header, has_index }))
    }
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
fn counts_up<'a>(mut numbers: impl Iterator<Item = &'a str>) -> Option<usize> {
    let first: usize = numbers.next()?.parse().ok().filter(|&first| first <= 1)?;
    numbers.zip(first + 1..).all(|(text, number)| text == number.to_string()).then_some(first)
}

/// The number of lines from `top` on, if their first fields count up to the very last, and else 0.
fn counted_rows(lines: &mut LineReader<impl Read>, top: usize) -> Result<usize, ReadError> {
    let mut first = None;
    for row in 0..Size::MAX_SIDE {
        let Some(mut fields) = lines.peek(top + row)?.map(Line::fields) else { return Ok(row) };
        let label = fields.next().unwrap_or_default();
        first = first.or(counts_up([label].into_iter()));
        if first.is_none_or(|first| label != (first + row).to_string()) || fields.next().is_none() {
            return Ok(0);
        }
    }
    Ok(Size::MAX_SIDE)
}

/// Remarks on whatever may be labels, among the `costs` of a table that had none.
pub(crate) fn doubts(
    costs: &[u8],
    width: usize,
    labels: Labels,
    options: &ReadOptions,
) -> impl Iterator<Item = &'static str> {
    let height = costs.len() / width;
    let counts_up = |step: usize, count: usize| {
        let mut numbers = costs.iter().step_by(step).take(count).zip(usize::from(costs[0])..);
        let fewest = if costs[0] == 0 { 1 } else { UNMISTAKABLE };
        costs[0] <= 1 && count >= fewest && numbers.all(|(&cost, number)| number == cost.into())
    };
    let is_size = width <= 2
        && height > 1
        && usize::from(costs[0]) * usize::from(costs[1]).pow(width as u32 - 1)
            == (height - 1) * width
        && costs[..width].iter().any(|&it| usize::from(it) == height - 1);
    let has_no_header = labels.header.is_none() && options.skip_rows == 0 && height > 1;
    let has_no_index = !labels.has_index && options.skip_columns == 0 && width > 1;
    [
        (has_no_header && counts_up(1, width), "the first row counts up, and was read as costs; if it is a header, pass --skip-rows 1"),
        (has_no_header && is_size, "the first row equals the size of the rest, and was read as costs; if it is a header, pass --skip-rows 1"),
        (has_no_index && counts_up(width, if height > UNMISTAKABLE { UNMISTAKABLE } else { height }), "the first column counts up, and was read as costs; if it is an index, pass --skip-columns 1"),
    ]
    .into_iter()
    .filter_map(|(applies, remark)| applies.then_some(remark))
}

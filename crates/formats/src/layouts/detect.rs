//! Telling the formats apart from the first two lines below the preamble, which stay unread.

use std::io::Read;

use crate::cells::alphabet::{COSTS_HINT, Letters};
use crate::cells::legend::Legend;
use crate::cells::numbers::{self, Number, Numbers};
use crate::layouts::map_header;
use crate::pastes::statement::{Kind, Statement};
use crate::text::line::{Line, separates};
use crate::text::line_reader::LineReader;
use crate::{Format, ReadError, ReadOptions};

/// A `u64` has at most this many digits, so a longer line is no count.
const LONGEST_COUNT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Judge { has_count: bool },
    Map,
    Rows,
    Lists,
}

/// The layout of the text that starts at the next line, and its format.
pub(crate) fn detect(
    lines: &mut LineReader<impl Read>,
    options: &ReadOptions,
) -> Result<(Layout, Format), ReadError> {
    let first = lines.peek(0)?.cloned().unwrap_or_default();
    let (numbers, legend) = (Numbers::of(&first), &options.legend);
    let has_count = matches!(numbers, Numbers::One(_));
    let is_list =
        matches!(Statement::at_top(&first, legend), Kind::List(_) | Kind::Label | Kind::Parameter);
    let matrix = if is_list { Layout::Lists } else { Layout::Rows };
    Ok(match options.format {
        Some(format @ (Format::Matrix | Format::Costs)) => (matrix, format),
        Some(Format::MovingAi) => (Layout::Map, Format::MovingAi),
        Some(format) => {
            (Layout::Judge { has_count: has_count && format != Format::Square }, format)
        }
        None if map_header::opens(lines)? => (Layout::Map, Format::MovingAi),
        None if first.is_cut || starts_a_matrix(lines, &first, numbers, legend)? => {
            (matrix, Format::Matrix)
        }
        None => (Layout::Judge { has_count }, judge(lines, usize::from(has_count))?),
    })
}

/// Whether `line` is a row, and not a count or a header. It may look at the line below.
///
/// The rows of a matrix are all bare or all separated, whereas a count (bare) has a header
/// (separated) under it, and the header `1 1` a single cell. So two lines settle every valid text,
/// and the other rules only choose the error that names the likelier cause.
fn starts_a_matrix(
    lines: &mut LineReader<impl Read>,
    line: &Line,
    numbers: Numbers,
    legend: &Legend,
) -> Result<bool, ReadError> {
    match numbers {
        Numbers::One(number) => is_row_not_count(line, number, lines.peek(1)?, legend),
        Numbers::Two(a, b) if is_all_cells(line, legend) => {
            is_row_not_header(lines, line, [a, b], legend)
        }
        Numbers::Two(..) => Ok(false),
        Numbers::Other => Ok(true),
    }
}

/// For a `line` that is one `number`.
fn is_row_not_count(
    line: &Line,
    number: Number,
    below: Option<&Line>,
    legend: &Legend,
) -> Result<bool, ReadError> {
    let may_be_row = is_all_cells(line, legend);
    let Some(below) = below else {
        let may_be_count =
            number.digits <= LONGEST_COUNT && !has_leading_zero(line, number) && !has_commas(line);
        return if may_be_row && may_be_count {
            Err(ambiguous(line, "a count with no cases"))
        } else {
            Ok(may_be_row)
        };
    };
    let row_follows = is_all_cells(below, legend);
    if !may_be_row && !row_follows && has_as_many_digits(below, number) {
        return Err(ReadError::on(line, format!("these rows hold digits above 1{COSTS_HINT}")));
    }
    Ok(if let Numbers::Two(a, b) = Numbers::of(below) {
        // A header follows, unless this is a table whose first row lacks a cell.
        has_commas(line) && a.digits + b.digits == 2 && row_follows
    } else if may_be_row {
        row_follows || !is_separated(below)
    } else {
        // A row with a wrong digit in it, above one that is as long.
        number.digits > 1 && row_follows && below.visible().count() == number.digits
    })
}

/// For a `line` of two numbers that are made of cells, such as `1 1` or `10 1`.
fn is_row_not_header(
    lines: &mut LineReader<impl Read>,
    line: &Line,
    [a, b]: [Number; 2],
    legend: &Legend,
) -> Result<bool, ReadError> {
    let (are_two_cells, has_zero) = (a.digits + b.digits == 2, a.is_zero() || b.is_zero());
    if has_zero && has_commas(line) {
        return Ok(true);
    }
    if !are_two_cells {
        // A header that is too large is refused at once, so do not wait for a line under it.
        let may_be_header = has_zero || numbers::size(line, a, b).is_ok();
        let is_alike = |below: &Line| {
            matches!(Numbers::of(below), Numbers::Two(..)) && is_all_cells(below, legend)
        };
        return Ok(may_be_header && lines.peek(1)?.is_some_and(is_alike));
    }
    let header = if has_zero { "a header whose size is zero" } else { "a header with no rows" };
    let below = lines.peek(1)?.ok_or_else(|| ambiguous(line, header))?;
    Ok(is_separated(below) || line.text.trim().contains('\t') && below.text.contains('\t'))
}

fn is_all_cells(line: &Line, legend: &Legend) -> bool {
    line.symbols().all(|(_, it)| matches!(it, '0' | '1') || separates(it) || legend.has(it))
}

fn ambiguous(line: &Line, other: &str) -> ReadError {
    ReadError::on(
        line,
        format!(
            "this lone line could be {other}, or a grid of one row: for the grid, pass --format matrix"
        ),
    )
}

/// Whether `line` is one run of digits, as long as `number` and longer than one.
fn has_as_many_digits(line: &Line, number: Number) -> bool {
    matches!(Numbers::of(line), Numbers::One(other) if other.digits == number.digits && other.digits > 1)
}

/// The judge whose alphabet the row under the `header` line uses.
fn judge(lines: &mut LineReader<impl Read>, header: usize) -> Result<Format, ReadError> {
    // A bad header is refused at once, so do not wait for a row under it.
    let is_valid = lines.peek(header)?.is_some_and(
        |line| matches!(Numbers::of(line), Numbers::Two(a, b) if numbers::size(line, a, b).is_ok()),
    );
    let row = if is_valid { lines.peek(header + 1)? } else { None };
    Ok(match row.and_then(|row| row.text.chars().find_map(Letters::of)) {
        Some(Letters::Prison) => Format::Jailbreak,
        _ => Format::Algospot,
    })
}

/// Or semicolons. Unlike a tab, neither can stand in a judge's header.
fn has_commas(line: &Line) -> bool {
    line.text.contains([',', ';'])
}

fn is_separated(line: &Line) -> bool {
    has_commas(line)
        || line
            .fields()
            .filter(|field| field.contains(|it: char| it.is_ascii_graphic()))
            .nth(1)
            .is_some()
}

fn has_leading_zero(line: &Line, number: Number) -> bool {
    number.digits > 1 && line.visible().next().is_some_and(|(_, symbol)| symbol == '0')
}

//! Telling the formats apart from the first two lines below the preamble, which stay unread.

use std::io::Read;

use crate::alphabet::{COSTS_HINT, Letters};
use crate::legend::Legend;
use crate::line::{Line, separates};
use crate::lines::Lines;
use crate::numbers::{self, Number, Numbers};
use crate::statement::{Kind, Statement};
use crate::{Format, ReadError, ReadOptions, map_header};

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
    lines: &mut Lines<impl Read>,
    options: &ReadOptions,
) -> Result<(Layout, Format), ReadError> {
    let first = lines.peek(0)?.cloned().unwrap_or_default();
    let (numbers, legend) = (Numbers::of(&first), &options.legend);
    let has_count = matches!(numbers, Numbers::One(_));
    let is_list = !legend.has('[') && {
        let statement = Statement::of(first.symbols());
        statement.is_assignment() || statement.kind == Kind::Parameter
    };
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
    lines: &mut Lines<impl Read>,
    line: &Line,
    numbers: Numbers,
    legend: &Legend,
) -> Result<bool, ReadError> {
    let is_all_cells = |line: &Line| {
        line.symbols().all(|(_, it)| matches!(it, '0' | '1') || separates(it) || legend.has(it))
    };
    let ambiguous = |other: &str| {
        ReadError::on(
            line,
            format!(
                "this lone line could be {other}, or a grid of one row: for the grid, pass --format matrix"
            ),
        )
    };
    match numbers {
        Numbers::Other => Ok(true),
        Numbers::Two(..) if !is_all_cells(line) => Ok(false),
        Numbers::One(count) => match lines.peek(1)? {
            None if !is_all_cells(line) => Ok(false),
            None if count.digits > LONGEST_COUNT
                || has_leading_zero(line, count)
                || has_marks(line) =>
            {
                Ok(true)
            }
            None => Err(ambiguous("a count with no cases")),
            Some(next)
                if has_as_many_digits(next, count)
                    && !is_all_cells(line)
                    && !is_all_cells(next) =>
            {
                Err(ReadError::on(line, format!("these rows hold digits above 1{COSTS_HINT}")))
            }
            Some(next) => Ok(match Numbers::of(next) {
                Numbers::Two(a, b) => {
                    has_marks(line) && a.digits + b.digits == 2 && is_all_cells(next)
                }
                _ if is_all_cells(line) => is_all_cells(next) || !is_separated(next),
                _ => {
                    count.digits > 1 && is_all_cells(next) && next.visible().count() == count.digits
                }
            }),
        },
        Numbers::Two(a, b) => {
            let (are_cells, has_zero) = (a.digits + b.digits == 2, a.is_zero() || b.is_zero());
            if has_zero && has_marks(line) {
                return Ok(true);
            }
            if !are_cells && !has_zero && numbers::size(line, a, b).is_err() {
                return Ok(false);
            }
            match lines.peek(1)? {
                None if are_cells => Err(ambiguous(if has_zero {
                    "a header whose size is zero"
                } else {
                    "a header with no rows"
                })),
                None => Ok(false),
                Some(next) if are_cells => Ok(is_separated(next)
                    || line.text.trim().contains('\t') && next.text.contains('\t')),
                Some(next) => {
                    Ok(matches!(Numbers::of(next), Numbers::Two(..)) && is_all_cells(next))
                }
            }
        }
    }
}

/// Whether `line` is one run of digits, as long as `number` and longer than one.
fn has_as_many_digits(line: &Line, number: Number) -> bool {
    matches!(Numbers::of(line), Numbers::One(other) if other.digits == number.digits && other.digits > 1)
}

/// The judge whose alphabet the row under the `header` line uses.
fn judge(lines: &mut Lines<impl Read>, header: usize) -> Result<Format, ReadError> {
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

fn has_marks(line: &Line) -> bool {
    line.text.contains([',', ';'])
}

fn is_separated(line: &Line) -> bool {
    has_marks(line)
        || line
            .fields()
            .filter(|field| field.contains(|it: char| it.is_ascii_graphic()))
            .nth(1)
            .is_some()
}

fn has_leading_zero(line: &Line, number: Number) -> bool {
    number.digits > 1 && line.visible().next().is_some_and(|(_, symbol)| symbol == '0')
}

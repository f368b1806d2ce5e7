//! Telling the formats apart from the first few lines, which stay unread.

use std::io::Read;

use crate::alphabet::{COSTS_HINT, Letters};
use crate::lines::{Line, Lines};
use crate::numbers::{self, Number, Numbers};
use crate::{Format, ReadError, brackets, map_header};

/// The most lines of title above a count or header.
const MOST_TITLES: usize = 3;
/// A `u64` has at most this many digits, so a longer line is no count.
const LONGEST_COUNT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Judge { has_count: bool },
    Map,
    Rows,
    Brackets,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Detected {
    pub(crate) layout: Layout,
    pub(crate) format: Format,
    pub(crate) letters: Letters,
    /// The lines to skip first.
    pub(crate) titles: usize,
}

pub(crate) fn detect(
    lines: &mut Lines<impl Read>,
    wanted: Option<Format>,
) -> Result<Detected, ReadError> {
    let Some(first) = peek(lines, 0)? else {
        return Err(ReadError::on(&Line { number: 1, ..Line::default() }, "the input is empty"));
    };
    let may_be_matrix = matches!(wanted, None | Some(Format::Matrix | Format::Costs));
    let (layout, titles) = if may_be_matrix && brackets::opens(&first) {
        (Layout::Brackets, 0)
    } else if may_be_matrix && wanted.is_some() {
        (Layout::Rows, 0)
    } else {
        below_titles(lines, &first, wanted)?
    };
    let (format, letters) = match (layout, wanted) {
        (Layout::Map, _) => (Format::MovingAi, Letters::Map),
        (_, Some(Format::Algospot)) => (Format::Algospot, Letters::Digits),
        (_, Some(Format::Jailbreak)) => (Format::Jailbreak, Letters::Prison),
        (_, Some(format @ (Format::Costs | Format::Square))) => (format, Letters::Costs),
        (Layout::Judge { has_count }, _) => judge(lines, titles + usize::from(has_count))?,
        (Layout::Rows, _) => match Letters::of(first.text.chars()) {
            Some(letters) => (Format::Matrix, letters),
            None => return Err(unrecognised(&first)),
        },
        (Layout::Brackets, _) => (Format::Matrix, brackets::letters(lines)?),
    };
    Ok(Detected { layout, format, letters, titles })
}

/// Words, and not a mistyped row: it has more letters than cells.
pub(crate) fn is_title(line: &Line) -> bool {
    // A title in a legacy encoding arrives as replacement characters.
    let letters = line
        .text
        .chars()
        .filter(|&symbol| symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER)
        .count();
    let cells = line.text.chars().filter(|&symbol| Letters::of([symbol]).is_some()).count();
    !line.is_cut && letters > cells.max(1)
}

fn peek(lines: &mut Lines<impl Read>, ahead: usize) -> Result<Option<Line>, ReadError> {
    let line = lines.peek(ahead)?;
    match line.and_then(|line| Some((line, line.symbols().find(|&(_, symbol)| symbol == '\0')?))) {
        Some((line, (column, _))) => Err(ReadError::at(
            line,
            column,
            "the input is binary, not text (UTF-16 needs its byte-order mark)",
        )),
        None => Ok(line.cloned()),
    }
}

fn unrecognised(first: &Line) -> ReadError {
    if first.text.contains(char::REPLACEMENT_CHARACTER) {
        return ReadError::on(
            first,
            "the input is binary, or in an encoding other than UTF-8 and UTF-16",
        );
    }
    let (column, symbol) =
        first.visible().find(|&(_, symbol)| Letters::of([symbol]).is_none()).unwrap_or((1, ' '));
    let hint = if may_be_costs(first) { COSTS_HINT } else { "" };
    ReadError::at(
        first,
        column,
        format!(
            "unexpected character {symbol:?}: this is not a count, a header or a row, nor a title above a count or header{hint}"
        ),
    )
}

/// The layout that starts after any titles, and their number.
fn below_titles(
    lines: &mut Lines<impl Read>,
    first: &Line,
    wanted: Option<Format>,
) -> Result<(Layout, usize), ReadError> {
    for titles in 0..=MOST_TITLES {
        let Some(line) = peek(lines, titles)? else { break };
        line.require_whole()?;
        if map_header::opens(&line) && matches!(wanted, None | Some(Format::MovingAi)) {
            return Ok((Layout::Map, titles));
        }
        if is_title(&line) {
            continue;
        }
        let numbers = Numbers::of(&line);
        let has_count = matches!(numbers, Numbers::One(_)) && wanted != Some(Format::Square);
        let judge = Layout::Judge { has_count };
        let layout = match wanted {
            Some(Format::MovingAi) => return Ok((Layout::Map, 0)),
            None if starts_a_matrix(lines, &line, numbers, titles + 1)? => Layout::Rows,
            _ => judge,
        };
        if titles == 0 || layout == judge && !matches!(numbers, Numbers::Other) {
            return Ok((layout, titles));
        }
        break;
    }
    Err(unrecognised(first))
}

/// Whether `line` is a row, and not a count or a header. It may look at the line `below`.
///
/// The rows of a matrix are all bare or all separated, whereas a count (bare) has a header
/// (separated) under it, and the header `1 1` a single cell. So two lines settle every valid text,
/// and the other rules only choose the error that names the likelier cause.
fn starts_a_matrix(
    lines: &mut Lines<impl Read>,
    line: &Line,
    numbers: Numbers,
    below: usize,
) -> Result<bool, ReadError> {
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
        Numbers::Two(..) if !is_all_digit_cells(line) => Ok(false),
        Numbers::One(count) => match peek(lines, below)? {
            None if !is_all_digit_cells(line) => Ok(false),
            None if count.digits > LONGEST_COUNT
                || has_leading_zero(line, count)
                || has_marks(line) =>
            {
                Ok(true)
            }
            None => Err(ambiguous("a count with no cases")),
            Some(next) if is_bare_costs([line, &next], count) => {
                Err(ReadError::on(line, format!("these rows hold digits above 1{COSTS_HINT}")))
            }
            Some(next) => Ok(match Numbers::of(&next) {
                Numbers::Two(a, b) => {
                    has_marks(line) && a.digits + b.digits == 2 && is_all_digit_cells(&next)
                }
                _ if is_all_digit_cells(line) => is_all_digit_cells(&next) || !is_separated(&next),
                _ => {
                    count.digits > 1
                        && is_all_digit_cells(&next)
                        && next.visible().count() == count.digits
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
            match peek(lines, below)? {
                None if are_cells => Err(ambiguous(if has_zero {
                    "a header whose size is zero"
                } else {
                    "a header with no rows"
                })),
                None => Ok(false),
                Some(next) if are_cells => Ok(is_separated(&next)
                    || line.text.trim().contains('\t') && next.text.contains('\t')),
                Some(next) => {
                    Ok(matches!(Numbers::of(&next), Numbers::Two(..)) && is_all_digit_cells(&next))
                }
            }
        }
    }
}

/// Whether two `lines` are equally long runs of digits, with some above 1 in each.
fn is_bare_costs(lines: [&Line; 2], first: Number) -> bool {
    matches!(Numbers::of(lines[1]), Numbers::One(next) if next.digits == first.digits && first.digits > 1)
        && !is_all_digit_cells(lines[0])
        && !is_all_digit_cells(lines[1])
}

/// The judge whose alphabet the row under the `header` line uses.
fn judge(lines: &mut Lines<impl Read>, header: usize) -> Result<(Format, Letters), ReadError> {
    // A bad header is refused at once, so do not wait for a row under it.
    let is_valid = peek(lines, header)?.is_some_and(|line| matches!(Numbers::of(&line), Numbers::Two(a, b) if numbers::size(&line, a, b).is_ok()));
    let row = if is_valid { peek(lines, header + 1)? } else { None };
    Ok(match row.and_then(|row| Letters::of(row.text.chars())) {
        Some(Letters::Prison) => (Format::Jailbreak, Letters::Prison),
        _ => (Format::Algospot, Letters::Digits),
    })
}

/// Whether `line` holds nothing but what a row of costs does.
pub(crate) fn may_be_costs(line: &Line) -> bool {
    line.visible().all(|(_, symbol)| symbol.is_ascii_digit() || "-*,;\"".contains(symbol))
}

fn is_all_digit_cells(line: &Line) -> bool {
    line.visible().all(|(_, symbol)| matches!(symbol, '0' | '1' | ',' | ';' | '"'))
}

fn has_marks(line: &Line) -> bool {
    line.text.contains([',', ';'])
}

fn is_separated(line: &Line) -> bool {
    let from_first_cell =
        line.symbols().map(|(_, symbol)| symbol).skip_while(|symbol| symbol.is_whitespace());
    has_marks(line)
        || from_first_cell
            .skip_while(|symbol| !symbol.is_whitespace())
            .any(|symbol| !symbol.is_whitespace())
}

fn has_leading_zero(line: &Line, number: Number) -> bool {
    number.digits > 1 && line.visible().next().is_some_and(|(_, symbol)| symbol == '0')
}

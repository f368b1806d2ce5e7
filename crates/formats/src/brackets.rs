//! One grid as a list of lists, `[[0,1],[1,0]]`, over any number of lines.

use std::io::Read;

use gridbreak_core::{Case, Size};

use crate::ReadError;
use crate::alphabet::Letters;
use crate::draft::Draft;
use crate::lines::{Fetched, Line, Lines};
use crate::row::{Fault, Row};

/// The first cell comes within this many lines: a label, `[`, `[`, the cell.
const LINES_TO_FIRST_CELL: usize = 4;
/// The most characters in a label such as `Input: grid =`.
const LONGEST_LABEL: usize = 64;

/// The number of visible characters in the label, if `line` starts a list or is only its label.
fn label_length(line: &Line) -> Option<usize> {
    let label: String = line
        .visible()
        .map(|(_, symbol)| symbol)
        .take_while(|&symbol| symbol != '[')
        .take(LONGEST_LABEL)
        .collect();
    let is_assignment = label.starts_with(char::is_alphabetic) && label.ends_with('=');
    let is_label = is_assignment || label.eq_ignore_ascii_case("input:") && line.text.contains('[');
    (is_label || label.is_empty() && line.text.contains('[')).then(|| label.chars().count())
}

/// Whether `line` starts a list. A title such as `[Sample 1]` does not.
pub(crate) fn opens(line: &Line) -> bool {
    label_length(line).is_some_and(|label| {
        line.visible().nth(label + 1).is_none_or(|(_, symbol)| !symbol.is_alphabetic())
    })
}

/// The alphabet of the list that the next line opens.
pub(crate) fn letters(lines: &mut Lines<impl Read>) -> Result<Letters, ReadError> {
    for ahead in 0..LINES_TO_FIRST_CELL {
        let Some(line) = lines.peek(ahead)? else { break };
        let label = if ahead == 0 { label_length(line).unwrap_or(0) } else { 0 };
        if let Some(letters) = Letters::of(line.visible().skip(label).map(|(_, symbol)| symbol)) {
            return Ok(letters);
        }
    }
    Ok(Letters::Digits)
}

#[derive(Debug)]
enum Place {
    Before,
    /// Inside the outer brackets. The flag says whether a comma may come.
    BetweenRows(bool),
    InRow(Row),
    After,
}

struct List {
    place: Place,
    size: Option<Size>,
}

pub(crate) fn read(lines: &mut Lines<impl Read>, draft: &mut Draft) -> Result<Case, ReadError> {
    let mut list = List { place: Place::Before, size: None };
    let (mut line, mut first_line) = (Line::default(), None);
    while lines.next(&mut line, true)? == Fetched::Line {
        let label = if first_line.is_none() { label_length(&line).unwrap_or(0) } else { 0 };
        let start = line.visible().nth(label).map_or(usize::MAX, |(column, _)| column);
        let line_end = (!line.is_cut).then(|| (line.end_column(), '\n'));
        for (column, symbol) in
            line.symbols().filter(|&(column, _)| label == 0 || column >= start).chain(line_end)
        {
            list.push(column, symbol, draft)
                .map_err(|(column, cause)| ReadError::at(&line, column, cause))?;
        }
        first_line.get_or_insert_with(|| line.clone());
    }
    let first_line = first_line.unwrap_or_default();
    match (list.place, list.size) {
        (Place::After, Some(size)) => draft.finish(size, false, &first_line),
        (Place::After, None) => {
            Err(ReadError::on(&first_line, "the size is zero: the list has no rows"))
        }
        _ => {
            Err(ReadError::at(&line, line.end_column(), "the input ends before the brackets close"))
        }
    }
}

impl List {
    fn push(&mut self, column: usize, symbol: char, draft: &mut Draft) -> Result<(), Fault> {
        match (&mut self.place, symbol) {
            (Place::InRow(row), ']') => row.finish(column, draft)?,
            (Place::InRow(row), _) if symbol != '[' => row.push(column, symbol, draft)?,
            _ => {}
        }
        self.follow(symbol).map_err(|cause| (column, cause))
    }

    /// Keeps track of the brackets, and of the size.
    fn follow(&mut self, symbol: char) -> Result<(), String> {
        self.place = match (&mut self.place, symbol) {
            (Place::InRow(_), '[') => {
                return Err("the brackets nest too deeply: a grid is a list of rows".into());
            }
            (Place::InRow(row), ']') => {
                let (width, height) =
                    self.size.map_or((row.cells, 0), |size| (size.width(), size.height()));
                if row.cells != width {
                    return Err(row.misfit(width, "the first row has"));
                }
                self.size = Some(Size::new(width, height + 1).map_err(|error| error.to_string())?);
                Place::BetweenRows(true)
            }
            (Place::InRow(row), _) => {
                return Size::new(row.cells.max(1), 1).map(drop).map_err(|error| error.to_string());
            }
            _ if symbol.is_whitespace() => return Ok(()),
            (Place::Before, '[') | (Place::BetweenRows(true), ',') => Place::BetweenRows(false),
            (Place::BetweenRows(_), '[') => Place::InRow(Row::bracketed()),
            (Place::BetweenRows(_), ']') => Place::After,
            (Place::After, ';' | ',') => Place::After,
            (Place::After, _) => {
                return Err(format!(
                    "unexpected character {symbol:?} after the grid: a matrix is one grid, with nothing after it"
                ));
            }
            _ => {
                return Err(format!(
                    "unexpected character {symbol:?}: expected [, as in [[0,1],[1,0]]"
                ));
            }
        };
        Ok(())
    }
}

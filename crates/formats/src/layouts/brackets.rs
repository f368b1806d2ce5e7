//! One list of lists or of strings, a character at a time, over any number of lines.

use gridbreak_core::{Case, Size};

use crate::ReadError;
use crate::cells::draft::Draft;
use crate::cells::field;
use crate::cells::row::{Fault, Row};
use crate::text::line::Line;

#[derive(Debug)]
enum Place {
    Before,
    /// Inside the outer brackets. The flag says whether a comma may come.
    BetweenRows(bool),
    InRow(Row),
    /// In a row that is a string: its quote, and its cells so far.
    InString(char, Row),
    After,
}

#[derive(Debug)]
pub(crate) struct Brackets {
    place: Place,
    size: Option<Size>,
    /// The parentheses that are open around it, as in `array([[0]], dtype=uint8)`.
    calls: usize,
}

impl Brackets {
    pub(crate) fn within(calls: usize) -> Self {
        Self { place: Place::Before, size: None, calls }
    }

    pub(crate) fn has_begun_a_row(&self) -> bool {
        self.size.is_some() || matches!(self.place, Place::InRow(_))
    }

    pub(crate) fn is_closed(&self) -> bool {
        matches!(self.place, Place::After) && self.calls == 0
    }

    pub(crate) fn finish(self, draft: &mut Draft, first_line: &Line) -> Result<Case, ReadError> {
        match self.size {
            Some(size) => draft.finish(size, false, first_line),
            None => Err(ReadError::on(first_line, "the size is zero: the list has no rows")),
        }
    }

    pub(crate) fn push(
        &mut self,
        column: usize,
        symbol: char,
        draft: &mut Draft,
    ) -> Result<(), Fault> {
        match (&mut self.place, symbol) {
            (Place::InRow(row), ']') => row.finish(column, draft)?,
            (Place::InRow(row), _) if symbol != '[' => row.push(column, symbol, draft)?,
            (Place::InString(quote, row), _) if symbol != *quote => {
                draft.push(symbol).map_err(|cause| (column, cause))?;
                row.cells += 1;
            }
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
            (Place::InString(quote, row), _) if symbol != *quote => return row.check_length(),
            (Place::InRow(row), ']') | (Place::InString(_, row), _) => {
                let (width, height) =
                    self.size.map_or((row.cells, 0), |size| (size.width(), size.height()));
                if row.cells != width {
                    return Err(row.misfit(width, "the first row has"));
                }
                self.size = Some(Size::new(width, height + 1).map_err(|error| error.to_string())?);
                Place::BetweenRows(true)
            }
            (Place::InRow(row), _) => return row.check_length(),
            (Place::After, '[') => return Err("unexpected character '[': expected )".into()),
            (Place::After, _) => {
                self.calls = self.calls + usize::from(symbol == '(') - usize::from(symbol == ')');
                Place::After
            }
            _ if symbol.is_whitespace() => return Ok(()),
            (Place::Before, '[') | (Place::BetweenRows(true), ',') => Place::BetweenRows(false),
            (Place::BetweenRows(_), '[') => Place::InRow(Row::bracketed()),
            (Place::BetweenRows(_), '"' | '\'') => Place::InString(symbol, Row::default()),
            (Place::BetweenRows(_), ']') => Place::After,
            (_, '.' | '…') if self.size.is_some() => return Err(field::ELIDED.into()),
            _ => {
                return Err(format!(
                    "unexpected character {symbol:?}: expected [, as in [[0,1],[1,0]]"
                ));
            }
        };
        Ok(())
    }
}

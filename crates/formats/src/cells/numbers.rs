//! Lines of one or two integers: counts and headers.

use gridbreak_core::{Error, Size};

use crate::ReadError;
use crate::text::line::{Line, separates};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Number {
    /// `None` if it overflows.
    magnitude: Option<u64>,
    is_negative: bool,
    pub(crate) digits: usize,
    column: usize,
}

impl Number {
    /// Its value, or why it cannot be a `what`.
    pub(crate) fn value(self, line: &Line, what: &str) -> Result<u64, ReadError> {
        match self.magnitude {
            _ if self.is_negative => {
                Err(ReadError::at(line, self.column, format!("the {what} is negative")))
            }
            None => Err(ReadError::at(
                line,
                self.column,
                format!("the {what} is too large: it overflows 64 bits"),
            )),
            Some(value) => Ok(value),
        }
    }

    /// Its value as the width or height of a grid.
    pub(crate) fn side(self, line: &Line) -> Result<usize, ReadError> {
        let side = usize::try_from(self.value(line, "size")?).unwrap_or(usize::MAX);
        Size::new(side, 1).map(Size::width).map_err(|error| size_error(line, self.column, &error))
    }

    pub(crate) fn is_zero(self) -> bool {
        self.magnitude == Some(0)
    }
}

pub(crate) fn size_error(line: &Line, column: usize, error: &Error) -> ReadError {
    let cause = if *error == Error::Empty {
        format!("the size is zero: {error}")
    } else {
        error.to_string()
    };
    ReadError::at(line, column, cause)
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Numbers {
    One(Number),
    Two(Number, Number),
    Other,
}

impl Numbers {
    pub(crate) fn of(line: &Line) -> Self {
        Self::among(line.symbols())
    }

    /// Commas and semicolons separate too: a spreadsheet pads a header out to the widest row.
    pub(crate) fn among(symbols: impl Iterator<Item = (usize, char)>) -> Self {
        let mut symbols = symbols.peekable();
        let mut found = None;
        loop {
            while symbols.next_if(|&(_, symbol)| separates(symbol)).is_some() {}
            let Some(&(column, _)) = symbols.peek() else {
                return found.unwrap_or(Self::Other);
            };
            let is_negative = symbols.next_if(|&(_, symbol)| symbol == '-').is_some();
            let mut number = Number { magnitude: Some(0), is_negative, digits: 0, column };
            while let Some((_, symbol)) = symbols.next_if(|&(_, symbol)| !separates(symbol)) {
                let Some(digit) = symbol.to_digit(10) else {
                    return Self::Other;
                };
                number.magnitude = number
                    .magnitude
                    .and_then(|value| value.checked_mul(10)?.checked_add(digit.into()));
                number.digits += 1;
            }
            found = match found {
                None if number.digits > 0 => Some(Self::One(number)),
                Some(Self::One(first)) if number.digits > 0 => Some(Self::Two(first, number)),
                _ => return Self::Other,
            };
        }
    }
}

/// The size that a header gives.
pub(crate) fn size(line: &Line, width: Number, height: Number) -> Result<Size, ReadError> {
    Size::new(width.side(line)?, height.side(line)?)
        .map_err(|error| ReadError::on(line, error.to_string()))
}

//! One row, a cell at a time: the path for any row that is not clean.

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::number;
use crate::text::fields::{Row, bare};
use crate::text::line::Line;
use crate::{Cause, ReadError, Separator, Setting};

/// The width that a row must have, and what gave it, as in "the header says".
type Width = (usize, &'static str);

impl Draft {
    /// Adds the cells of `text`, which is a row on `line`, after `skipped` fields. Returns how many.
    pub(crate) fn push_row(
        &mut self,
        line: &Line,
        text: &str,
        separator: Separator,
        skipped: usize,
    ) -> Result<usize, ReadError> {
        line.require_whole()?;
        let before = self.len();
        if separator != Separator::None {
            for field in Row::new(text, separator).fields().skip(skipped) {
                let pushed =
                    if separator == Separator::Semicolon && self.letters() == Letters::Costs {
                        self.push_decimal(field.text)
                    } else {
                        self.push_field(field.text)
                    };
                pushed.map_err(|it| ReadError::at(line, field.text, it))?;
            }
        } else if skipped == 0 {
            self.push_bare(line, bare(text, self.options()))?;
        }
        if self.len() == before {
            return Err(ReadError::on(
                line,
                Cause::Expected("cells, and skipping columns leaves nothing".into()),
            ));
        }
        Ok(self.len() - before)
    }

    /// Adds a `field` that stands between semicolons, where a comma is the decimal mark.
    fn push_decimal(&mut self, field: &str) -> Result<(), Cause> {
        let marks = field.chars().filter(|it| matches!(it, ',' | '.') && field.len() > 1);
        for mark in marks {
            if *self.decimal_mark.get_or_insert(mark) != mark {
                return Err(Cause::TwoDecimalMarks);
            }
        }
        match field.contains(',').then(|| number::parse_loosely(field)) {
            Some(Some(value)) => self.push_number(value),
            _ => self.push_field(field),
        }
    }

    /// Adds a cell for each character of `text`, which is a slice of `line`.
    pub(crate) fn push_bare(&mut self, line: &Line, text: &str) -> Result<(), ReadError> {
        if self.push_clean(text.as_bytes()) {
            return Ok(());
        }
        text.char_indices().try_for_each(|(at, symbol)| {
            self.push_symbol(symbol).map_err(|cause| match number::stand_in(text) {
                Some(cause) => ReadError::at(line, text, cause),
                None => ReadError::at(line, &text[at..], cause),
            })
        })
    }

    /// The error for a row on `line` that has this many `cells`, and not the `width`.
    pub(crate) fn misfit(
        &self,
        line: &Line,
        separator: Separator,
        skipped: usize,
        cells: usize,
        (width, known_from): Width,
    ) -> ReadError {
        let row = Row::new(&line.text, separator);
        if cells < width
            && (row.is_open || line.text.starts_with('\t') && separator == Separator::Tab)
        {
            return ReadError::at(line, line.end(), Cause::EmptyField);
        }
        let first_too_many = if separator == Separator::None {
            let text = bare(&line.text, self.options());
            text.char_indices().nth(width).map(|(at, _)| &text[at..])
        } else {
            row.fields().nth(skipped.saturating_add(width)).map(|field| field.text)
        };
        let cause = Cause::Misfit { cells, width, known_from };
        ReadError::at(line, first_too_many.unwrap_or(line.end()), cause)
    }

    /// Adds to an `error` on `line` that its spaces may be a maze's floor, if they may.
    pub(crate) fn suspect_spaces(&self, error: ReadError, line: &Line) -> ReadError {
        let is_drawn = matches!(self.letters(), Letters::Prison | Letters::Unknown);
        let has_spaces = line.text.contains(' ') && !line.text.contains([',', ';']);
        if is_drawn && has_spaces && !self.options().legend.has(' ') {
            error.or("if spaces are floor", Setting::SpacesAreFloor)
        } else {
            error
        }
    }
}

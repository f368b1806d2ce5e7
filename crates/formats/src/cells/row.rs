//! One row, a cell at a time: the path for any row that is not clean.

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::grouping::Grouping;
use crate::cells::number;
use crate::text::fields::{SeparatedRow, bare};
use crate::text::line::Line;
use crate::{Cause, Decimal, Format, ReadError, Separator, Setting};

/// The width that a row must have, and what gave it, as in "the header says".
type KnownWidth = (usize, &'static str);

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
            for field in SeparatedRow::new(text, separator).fields().skip(skipped) {
                self.push_separated(line, field.text, separator)?;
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

    /// Adds a `field` of `line`, which stands between these separators.
    #[inline]
    pub(crate) fn push_separated(
        &mut self,
        line: &Line,
        field: &str,
        separator: Separator,
    ) -> Result<(), ReadError> {
        let options = self.options();
        let doubtful_mark = match separator {
            Separator::Semicolon => Some('.'),
            Separator::Tab => Some(','),
            _ if options.format == Some(Format::Raster) => Some(','),
            _ => None,
        };
        let may_have_commas = options.decimal.is_some() || doubtful_mark.is_some();
        if may_have_commas
            && field.len() > 1
            && self.letters() == Letters::Costs
            && field.contains([',', '.'])
        {
            if let (Some(mark), None) = (doubtful_mark, options.decimal) {
                self.note_grouping(line, field, mark);
            }
            self.push_decimal(field)
        } else {
            self.push_field(field)
        }
        .map_err(|cause| ReadError::at(line, field, cause))
    }

    /// Adds a `field` that holds a comma or a point. Unless the options say, the first such mark is the decimal one.
    fn push_decimal(&mut self, field: &str) -> Result<(), Cause> {
        let own = if field.contains(',') { Decimal::Comma } else { Decimal::Point };
        let given = self.options().decimal;
        let decimal = match given {
            Some(given) => given,
            None if field.contains(',') && field.contains('.')
                || *self.decimal.get_or_insert(own) != own =>
            {
                return Err(Cause::TwoDecimalMarks);
            }
            None => own,
        };
        match number::parse_with(field, decimal) {
            Some(value) => self.push_number(value),
            None if number::parse_loosely(field).is_some() => Err(Cause::WrongDecimalMark),
            None => self.push_field(field),
        }
    }

    /// Between semicolons a comma is the usual decimal mark, and between tabs or in a raster a point. The other `mark` is in doubt
    /// until some number settles it.
    fn note_grouping(&mut self, line: &Line, field: &str, mark: char) {
        let may_group = number::is_grouped(field, mark);
        match self.grouping {
            _ if !may_group => self.grouping = Grouping::Settled,
            Grouping::NoMarkYet => {
                self.grouping = Grouping::InDoubt(ReadError::at(
                    line,
                    field,
                    Cause::MayGroupThousands(if mark == '.' { "point" } else { "comma" }),
                ))
            }
            _ => {}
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
    pub(crate) fn wrong_width(
        &self,
        line: &Line,
        separator: Separator,
        skipped: usize,
        cells: usize,
        (width, known_from): KnownWidth,
    ) -> ReadError {
        let row = SeparatedRow::new(&line.text, separator);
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
        let cause = Cause::WrongWidth { cells, width, known_from };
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

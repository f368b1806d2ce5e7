//! The labels that pandas writes around a table: a header and an index, each 0, 1, 2 and so on.

use std::io::Read;

use crate::ReadError;
use crate::line::{Line, separates};
use crate::lines::Lines;

/// From this many labels on, one of them is a 2, which no grid of 0 and 1 holds.
const UNMISTAKABLE: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Labels {
    /// The number of columns that a header names.
    pub(crate) header: Option<usize>,
    pub(crate) has_index: bool,
}

impl Labels {
    /// The labels of the table that starts at the next line. If `two_is_a_cell`, labels could be
    /// cells, and count only where the header is one field shorter than the rows.
    pub(crate) fn find(
        lines: &mut Lines<impl Read>,
        two_is_a_cell: bool,
    ) -> Result<Self, ReadError> {
        let columns = lines.peek(0)?.and_then(|line| counts_up(line.fields()));
        if let Some(columns) = columns
            && let Some(fields) = lines.peek(1)?.map(|row| row.fields().count())
        {
            let is_wide = columns >= UNMISTAKABLE;
            let has_index = fields == columns + 1 && (is_wide || is_indexed(lines, 1, 2)?);
            if has_index || is_wide && !two_is_a_cell {
                return Ok(Self { header: Some(columns), has_index });
            }
        }
        Ok(Self { header: None, has_index: !two_is_a_cell && is_indexed(lines, 0, UNMISTAKABLE)? })
    }

    /// Takes the index, if there is one, off the `line` that holds row number `row`.
    pub(crate) fn strip(self, line: &mut Line, row: usize) -> Result<(), ReadError> {
        if !self.has_index {
            return Ok(());
        }
        let rest = line.text.trim_start_matches([' ', '"']).strip_prefix(&row.to_string());
        let rest = rest.and_then(|rest| rest.trim_start_matches('"').strip_prefix(separates));
        let Some(rest) = rest else {
            let cause =
                format!("expected {row} in the first column: an index must be 0, 1, 2 and so on");
            return Err(ReadError::on(line, cause));
        };
        let length = line.text.len() - rest.len();
        line.first_column += line.text.drain(..length).count();
        Ok(())
    }
}

/// The number of `fields`, if they are 0, 1, 2 and so on.
fn counts_up<'a>(mut fields: impl Iterator<Item = &'a str>) -> Option<usize> {
    fields.try_fold(0, |count: usize, field| (field == count.to_string()).then_some(count + 1))
}

/// Whether the `rows` lines from `first` on each have their number, and then some cells.
fn is_indexed(lines: &mut Lines<impl Read>, first: usize, rows: usize) -> Result<bool, ReadError> {
    for row in 0..rows {
        let Some(mut fields) = lines.peek(first + row)?.map(Line::fields) else { return Ok(false) };
        if fields.next() != Some(&row.to_string()) || fields.next().is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether the first row or column of a grid that was read whole could have been labels.
pub(crate) fn may_be_among(codes: &[u8], width: usize) -> bool {
    let are_labels = |step: usize, count: usize| {
        let mut codes = codes.iter().step_by(step).take(count).enumerate();
        count >= UNMISTAKABLE && codes.all(|(index, &code)| index == code.into())
    };
    are_labels(1, width) || are_labels(width, codes.len() / width)
}

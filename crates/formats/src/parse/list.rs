//! One grid in brackets, over any number of lines: a list of lists, of tuples or of strings, or
//! MATLAB's rows.

use gridbreak_core::Size;

use crate::cells::draft::Draft;
use crate::cells::number;
use crate::parse::statement::{self, OPENERS};
use crate::text::fields::TextField;
use crate::text::line::Line;
use crate::{Cause, ReadError};

const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Debug, Default)]
pub(super) struct List {
    place: ListPosition,
    /// The size so far.
    size: Option<Size>,
    /// Whether an item has come since the last comma.
    is_after_item: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum ListPosition {
    #[default]
    Before,
    BetweenRows,
    InRow,
    /// Among cells that stand right inside the outer brackets. A semicolon or a line end ends a row.
    InMatlabRow,
}

pub(super) enum ListProgress {
    /// The list goes on in the next line.
    Open,
    Grid(Size),
    /// It is one flat list of values, and no grid.
    Flat,
    /// The brace opened a JSON object.
    Object,
}

impl List {
    /// Reads on from `rest`, which is the unread part of `line`.
    pub(super) fn read(
        &mut self,
        line: &Line,
        rest: &mut &str,
        draft: &mut Draft,
    ) -> Result<ListProgress, ReadError> {
        loop {
            let text = rest.trim_start();
            let refuse = |cause| ReadError::at(line, text, cause);
            let Some(first) = text.chars().next() else {
                if self.place == ListPosition::InMatlabRow && self.is_after_item && !line.is_cut {
                    self.end_row(draft).map_err(refuse)?;
                }
                return Ok(ListProgress::Open);
            };
            if self.place == ListPosition::BetweenRows
                && self.size.is_none()
                && statement::member(text).is_some()
            {
                return Ok(ListProgress::Object);
            }
            let (token, after) = text.split_at(token_length(text, first));
            *rest = after;
            if self.place == ListPosition::BetweenRows
                && token.len() > 1
                && matches!(first, '"' | '\'')
            {
                draft.push_bare(line, TextField::new(token).text)?;
                self.end_row(draft).map_err(refuse)?;
                self.is_after_item = true;
            } else if let Some(progress) = self.take(token, first, draft).map_err(refuse)? {
                return Ok(progress);
            }
        }
    }

    /// Takes a `token` that is not a whole row. Returns what the list was, if that closed it.
    #[inline]
    fn take(
        &mut self,
        token: &str,
        first: char,
        draft: &mut Draft,
    ) -> Result<Option<ListProgress>, Cause> {
        let (opens, closes) = (OPENERS.contains(&first), CLOSERS.contains(&first));
        match self.place {
            _ if first == ',' && !self.is_after_item => return Err(Cause::EmptyField),
            _ if first == ',' => {}
            ListPosition::Before => self.place = ListPosition::BetweenRows,
            ListPosition::BetweenRows if opens => self.place = ListPosition::InRow,
            _ if opens => return Err(Cause::TooDeep),
            ListPosition::InRow if closes => {
                self.end_row(draft)?;
                self.place = ListPosition::BetweenRows;
            }
            ListPosition::BetweenRows if closes => {
                return Ok(Some(ListProgress::Grid(
                    self.size.ok_or(gridbreak_core::Error::Empty)?,
                )));
            }
            ListPosition::InMatlabRow if closes || first == ';' => {
                if self.cells_in_row(draft) > 0 {
                    self.end_row(draft)?;
                }
                let grid = self.size.filter(|size| size.height() > 1).map(ListProgress::Grid);
                self.is_after_item = false;
                return Ok(closes.then(|| grid.unwrap_or(ListProgress::Flat)));
            }
            ListPosition::BetweenRows if self.size.is_some() => {
                return Err(number::stand_in(token)
                    .unwrap_or(Cause::Expected("a row, as in [[0,1],[1,0]]".into())));
            }
            place => {
                self.place =
                    if place == ListPosition::InRow { place } else { ListPosition::InMatlabRow };
                draft.push_field(TextField::new(scalar(token)).text)?;
                Size::new(self.cells_in_row(draft), 1)?;
            }
        }
        self.is_after_item = first != ',' && !opens;
        Ok(None)
    }

    fn cells_in_row(&self, draft: &Draft) -> usize {
        draft.len() - self.size.map_or(0, Size::cells)
    }

    fn end_row(&mut self, draft: &Draft) -> Result<(), Cause> {
        let cells = self.cells_in_row(draft);
        let (width, height) = self.size.map_or((cells, 0), |size| (size.width(), size.height()));
        if cells != width {
            return Err(Cause::WrongWidth { cells, width, known_from: "the first row has" });
        }
        (self.size, self.is_after_item) = (Some(Size::new(width, height + 1)?), false);
        Ok(())
    }
}

/// The bytes of the token that `text` starts with: a sign, a string, or a word.
#[inline]
fn token_length(text: &str, first: char) -> usize {
    let ends_word = |it: char| {
        it.is_whitespace() || matches!(it, ',' | ';' | '[' | ']' | '{' | '}' | '(' | ')')
    };
    let end = match first {
        '"' | '\'' => Some(text[1..].find(first).map_or(1, |length| length + 2)),
        'n' if text.starts_with("np.") => statement::head(text).find(')').map(|close| close + 1),
        _ => text.find(ends_word).map(|end| end.max(1)),
    };
    end.unwrap_or(text.len())
}

/// The `0` of `np.int64(0)`, which is how NumPy prints a number in a list.
#[inline]
fn scalar(token: &str) -> &str {
    let call = token.strip_prefix("np.").and_then(|call| call.strip_suffix(')')?.split_once('('));
    call.map_or(token, |(_, value)| value)
}

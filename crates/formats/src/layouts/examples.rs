//! Grids as lists of lists, `[[0,1],[1,0]]`, a case each, among the text of a pasted example.

use std::collections::VecDeque;
use std::io::Read;

use gridbreak_core::Case;

use crate::cells::draft::Draft;
use crate::layouts::brackets::Brackets;
use crate::pastes::preamble::is_title;
use crate::pastes::statement::{Kind, Statement};
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Note, ReadError};

#[derive(Debug, Default)]
pub(crate) struct Examples {
    line: Line,
    open: Option<(Brackets, Line)>,
    /// A grid's answer would be wrong if a further parameter followed, so the last one read is held
    /// until the next grid or commentary starts.
    held: Option<Case>,
    ready: VecDeque<Result<Case, ReadError>>,
    done: u64,
    /// The error to give if the value of the last name turns out not to be a grid.
    doubt: Option<ReadError>,
    /// The label of the last grid. In commentary, only that or `Input` starts another.
    label: String,
    is_in_commentary: bool,
}

impl Examples {
    /// Starts below `titles`, which were passed over before the text was known to hold lists.
    pub(crate) fn below(titles: &[Line]) -> Result<Self, ReadError> {
        let parameter = titles.iter().find_map(|title| {
            Some(ReadError::on(title, Statement::of(title.symbols()).as_parameter()?))
        });
        parameter.map_or_else(|| Ok(Self::default()), Err)
    }

    /// The next case; or `None` at the end, or if it is not all here and the caller would not `wait`.
    pub(crate) fn next(
        &mut self,
        lines: &mut LineReader<impl Read>,
        draft: &mut Draft,
        wait: bool,
        note: &mut dyn FnMut(Note),
    ) -> Result<Option<Case>, ReadError> {
        let mut line = std::mem::take(&mut self.line);
        while self.ready.is_empty() {
            let outcome = match lines.next(&mut line, wait) {
                Ok(Fetched::NotYet) => break,
                Ok(Fetched::Line) => self.read_line(&line, draft, note),
                Ok(Fetched::End) if self.open.is_some() => Err(ReadError::at(
                    &line,
                    line.end_column(),
                    "the input ends before the brackets close",
                )),
                Ok(Fetched::End) if self.doubt.is_some() => self.doubt.take().map_or(Ok(()), Err),
                Ok(Fetched::End) => {
                    self.release();
                    break;
                }
                Err(error) => Err(error),
            };
            self.ready.extend(outcome.err().map(|error| Err(error.in_case(self.done + 1))));
        }
        self.line = line;
        self.ready.pop_front().transpose()
    }

    fn release(&mut self) {
        self.done += u64::from(self.held.is_some());
        self.ready.extend(self.held.take().map(Ok));
    }

    fn read_line(
        &mut self,
        line: &Line,
        draft: &mut Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<(), ReadError> {
        let line_end = (!line.is_cut).then(|| (line.end_column(), '\n'));
        let mut symbols = line.symbols().chain(line_end).peekable();
        while let Some(&(column, symbol)) = symbols.peek() {
            if let Some((list, _)) = &mut self.open {
                symbols.next();
                let pushed = list.push(column, symbol, draft);
                let (is_grid, is_closed) = (list.has_begun_a_row(), list.is_closed());
                if is_grid && (self.held.is_some() || self.doubt.is_some()) {
                    self.doubt = None;
                    self.release();
                }
                pushed.map_err(|(column, cause)| {
                    self.doubt.take().unwrap_or_else(|| ReadError::at(line, column, cause))
                })?;
                if is_closed && let Some((list, first_line)) = self.open.take() {
                    self.held = Some(list.finish(draft, &first_line)?);
                }
            } else if symbol.is_whitespace() || matches!(symbol, ',' | ';') {
                symbols.next();
            } else {
                // Errors quote this, since to seek a place in the whole line each time would be quadratic.
                let (statement, here) =
                    (Statement::of(symbols.clone()), line.head(symbols.clone()));
                let Some(bracket) = self.read_statement(statement, line, &here, draft, note)?
                else {
                    break;
                };
                while symbols.next_if(|&(column, _)| column < bracket).is_some() {}
                let calls = usize::from(self.label.ends_with('('));
                self.open = Some((Brackets::within(calls), here));
                draft.begin();
            }
        }
        Ok(())
    }

    /// Takes the text that starts `here`. Returns the column at which it opens a list, or
    /// `None` if the rest of the line is not to be read.
    fn read_statement(
        &mut self,
        statement: Statement,
        line: &Line,
        here: &Line,
        draft: &Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<Option<usize>, ReadError> {
        let (column, symbol) = here.symbols().next().unwrap_or_default();
        let refuse = |cause: String| ReadError::on(here, cause);
        let is_input = statement.label.starts_with("input") || statement.label.contains("input:");
        self.is_in_commentary = statement.kind == Kind::Commentary
            || self.is_in_commentary
                && !is_input
                && !(statement.is_assignment() && statement.label == self.label);
        let parameter = statement.as_parameter().map(refuse);
        match statement.kind {
            _ if self.is_in_commentary => {}
            Kind::List(bracket) => {
                if parameter.is_some() || self.doubt.is_none() {
                    (self.doubt, self.label) = (parameter, statement.label);
                }
                return Ok(Some(bracket));
            }
            Kind::Label if self.doubt.is_none() => {
                (self.doubt, self.label) = (parameter, statement.label);
                return Ok(None);
            }
            _ => {
                if let Some(error) = self.doubt.take().or(parameter) {
                    return Err(error);
                }
                if !is_title(line, draft.options()) {
                    return Err(refuse(if symbol.is_ascii_digit() {
                        "a number after the grid is a parameter of another problem: only grids can be read".into()
                    } else {
                        format!("unexpected character {symbol:?} after the grid")
                    }));
                }
            }
        }
        self.release();
        let rest = line.rest(column);
        if rest.text.split_once("Input").is_some_and(|(_, after)| after.contains("[[")) {
            return Err(refuse(
                "another example follows on this line: start a new line at `Input`".into(),
            ));
        }
        note(Note::skipped("text", &rest));
        Ok(None)
    }
}

//! Grids in brackets, a case each, among the text of a pasted example or the members of an object.

use std::collections::VecDeque;
use std::io::Read;

use crate::cells::draft::Draft;
use crate::parse::list::{List, Progress};
use crate::parse::statement;
use crate::text::line::{Line, is_words};
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Item, Note, ReadError};

/// The words that start LeetCode's commentary.
const COMMENTARY: [&str; 4] = ["output", "expected", "explanation", "constraints"];
/// The members of an object that only describe its grid. Any other may change the question.
const DESCRIPTIONS: [&str; 9] =
    ["name", "title", "id", "description", "width", "height", "rows", "cols", "columns"];

#[derive(Debug, Default)]
pub(crate) struct Lists {
    line: Line,
    open: Option<List>,
    /// The parentheses that are open around it, as in `array([[0]], dtype=uint8)`.
    calls: usize,
    /// The JSON objects that are open around it.
    objects: usize,
    /// The name whose value comes next. It is a parameter unless that is a grid.
    name: Option<String>,
    /// The label of the last grid. In commentary, only that or `Input` starts another.
    label: String,
    is_in_commentary: bool,
    /// A grid's answer would be wrong if a parameter followed, so the last one read is held back
    /// until something else does.
    held: Option<Item>,
    ready: VecDeque<Result<Item, ReadError>>,
    done: u64,
}

impl Lists {
    /// The next case; or `None` at the end, or if it is not all here and the caller would not `wait`.
    pub(crate) fn next(
        &mut self,
        lines: &mut LineReader<impl Read>,
        draft: &mut Draft,
        wait: bool,
        note: &mut dyn FnMut(Note),
    ) -> Result<Option<Item>, ReadError> {
        let mut line = std::mem::take(&mut self.line);
        while self.ready.is_empty() {
            let outcome = match lines.next(&mut line, wait) {
                Ok(Fetched::NotYet) => break,
                Ok(Fetched::Line) => self.read_line(&line, draft, note),
                Ok(Fetched::End) if self.open.is_some() || self.calls + self.objects > 0 => {
                    Err(ReadError::at(&line, line.end(), Cause::Unclosed))
                }
                Ok(Fetched::End) if self.name.is_some() => {
                    Err(ReadError::on(&lines.here(), self.parameter(None)))
                }
                Ok(Fetched::End) => {
                    self.release();
                    break;
                }
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                if !matches!(error.cause(), Cause::Parameter(_)) {
                    self.release();
                }
                self.ready.push_back(Err(error.in_case(self.done + 1)));
            }
        }
        self.line = line;
        self.ready.pop_front().transpose()
    }

    fn release(&mut self) {
        self.done += u64::from(self.held.is_some());
        self.ready.extend(self.held.take().map(Ok));
    }

    fn parameter(&self, name: Option<&str>) -> Cause {
        Cause::Parameter(match self.name.as_deref().or(name) {
            Some(name) => format!("`{}`", name.escape_debug()),
            None => "a value beside the grid".into(),
        })
    }

    fn read_line(
        &mut self,
        line: &Line,
        draft: &mut Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<(), ReadError> {
        let mut rest = &line.text[..];
        loop {
            if let Some(list) = &mut self.open {
                let progress = list.read(line, &mut rest, draft)?;
                let refuse = |cause| ReadError::at(line, rest, cause);
                match progress {
                    Progress::Open => return Ok(()),
                    Progress::Object => self.objects += 1,
                    Progress::Flat if self.held.is_some() => {
                        return Err(refuse(self.parameter(None)));
                    }
                    Progress::Flat => {
                        return Err(refuse(Cause::Expected(
                            "a list of rows, as in [[0,1],[1,0]], and not one flat list".into(),
                        )));
                    }
                    Progress::Grid(size) => {
                        self.release();
                        self.held = Some(draft.finish(size).map_err(refuse)?);
                    }
                }
                (self.open, self.name) = (None, None);
            }
            rest = rest.trim_start_matches(|symbol| self.passes_over(symbol));
            if rest.is_empty() {
                return Ok(());
            }
            rest = self
                .read_text(line, rest, draft, note)
                .map_err(|cause| ReadError::at(line, rest, cause))?;
        }
    }

    /// Whether `symbol` is part of what stands around a list, and says nothing.
    fn passes_over(&mut self, symbol: char) -> bool {
        match symbol {
            '(' if self.calls > 0 => self.calls += 1,
            ')' if self.calls > 0 => self.calls -= 1,
            '}' if self.objects > 0 => self.objects -= 1,
            _ => {
                return self.calls > 0 && symbol != '['
                    || symbol.is_whitespace()
                    || matches!(symbol, ',' | ';');
            }
        }
        true
    }

    /// Takes the statement that `text` starts with, and returns what is left of the `line`.
    fn read_text<'a>(
        &mut self,
        line: &Line,
        text: &'a str,
        draft: &mut Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<&'a str, Cause> {
        if let Some((key, value)) = statement::member(text).filter(|_| self.objects > 0) {
            if DESCRIPTIONS.contains(&key) && statement::opening(value.trim_start()) != Some(0) {
                note(Note::skipped("member", line.number, key));
                return Ok(after_value(value));
            }
            self.name = Some(key.into());
            return Ok(value);
        }
        let opening = statement::opening(text);
        let label = opening.map_or(statement::head(text), |at| &text[..at]);
        let plain = label.split_whitespace().collect::<String>().to_lowercase();
        let is_assignment = opening.is_some() || plain.ends_with('=');
        let starts_example = plain.starts_with("input")
            || plain.contains("input:")
            || is_assignment && plain == self.label;
        self.is_in_commentary = COMMENTARY.iter().any(|word| plain.starts_with(word))
            || self.is_in_commentary && !starts_example;
        let name = statement::assigned_name(label);

        if self.is_in_commentary {
            if text.split_once("Input").is_some_and(|(_, after)| after.contains("[[")) {
                return Err(Cause::Expected(
                    "one example on a line: start a new line at `Input`".into(),
                ));
            }
        } else if is_assignment
            && self.calls == 0
            && plain.matches('=').count() <= 1
            && self.name.as_ref().and(name).is_none()
        {
            self.calls = usize::from(plain.ends_with('('));
            if self.name.is_none() {
                (self.name, self.label) = (name.map(String::from), plain);
            }
            self.open = opening.map(|_| List::default());
            draft.begin();
            return Ok(&text[label.len()..]);
        } else if self.name.is_some()
            || name.is_some()
            || text.starts_with(|it: char| it.is_ascii_digit())
        {
            return Err(self.parameter(name));
        } else if !is_words(text, draft.options()) || text.contains("[[") {
            return Err(Cause::Expected("another list, or nothing, after the grid".into()));
        }
        self.release();
        note(Note::skipped(
            if self.is_in_commentary { "text" } else { "title" },
            line.number,
            text,
        ));
        Ok("")
    }
}

/// What follows the number or the string that `text` starts with.
fn after_value(text: &str) -> &str {
    let text = text.trim_start();
    let rest = &text[statement::string_length(text).unwrap_or(0)..];
    &rest[rest.find([',', '}']).unwrap_or(rest.len())..]
}

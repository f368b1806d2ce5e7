//! Grids in brackets, a case each, among the text of a pasted example or the members of an object.

use std::collections::VecDeque;
use std::io::Read;

use crate::cells::draft::Draft;
use crate::parse::list::{List, ListProgress};
use crate::parse::statement;
use crate::text::line::{Line, is_words};
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Item, Note, ReadError};

/// The words that start LeetCode's commentary.
const COMMENTARY: [&str; 4] = ["output", "expected", "explanation", "constraints"];
/// The members of an object that only describe its grid. Any other may change the question.
const DESCRIPTIONS: [&str; 9] =
    ["name", "title", "id", "description", "width", "height", "rows", "cols", "columns"];

/// What a statement says before its list or its value, such as `Input: grid = `.
struct Label<'a> {
    /// Its bytes in the statement.
    length: usize,
    /// Its text in lower case, with no spaces.
    plain: String,
    /// The name that it assigns to.
    name: Option<&'a str>,
    /// Whether a list opens right after it.
    has_list: bool,
}

impl<'a> Label<'a> {
    fn of(statement: &'a str) -> Self {
        let opening = statement::opening(statement);
        let text = opening.map_or(statement::head(statement), |at| &statement[..at]);
        Self {
            length: text.len(),
            plain: text.split_whitespace().collect::<String>().to_lowercase(),
            name: statement::assigned_name(text),
            has_list: opening.is_some(),
        }
    }

    fn is_assignment(&self) -> bool {
        self.has_list || self.plain.ends_with('=')
    }

    fn says_input(&self) -> bool {
        self.plain.starts_with("input") || self.plain.contains("input:")
    }

    fn starts_commentary(&self) -> bool {
        COMMENTARY.iter().any(|word| self.plain.starts_with(word))
    }
}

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
    last_label: String,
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
                Ok(Fetched::End) if self.is_inside_brackets() => {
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

    fn is_inside_brackets(&self) -> bool {
        self.open.is_some() || self.calls > 0 || self.objects > 0
    }

    /// Hands on the grid that was held back.
    fn release(&mut self) {
        self.done += u64::from(self.held.is_some());
        self.ready.extend(self.held.take().map(Ok));
    }

    /// The refusal of a value that is no grid, under the name that waits for it or else this `name`.
    fn parameter(&self, name: Option<&str>) -> Cause {
        Cause::Parameter(match self.name.as_deref().or(name) {
            Some(name) => format!("`{}`", name.escape_debug()),
            None => "a value beside the grid".into(),
        })
    }

    /// Reads a `line` alternately as part of a list, and as the text between two lists.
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
                self.follow(progress, draft).map_err(|cause| ReadError::at(line, rest, cause))?;
                if self.open.is_some() {
                    return Ok(());
                }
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

    /// Acts on what the open list has turned out to be, and closes it unless it goes on.
    fn follow(&mut self, progress: ListProgress, draft: &mut Draft) -> Result<(), Cause> {
        match progress {
            ListProgress::Open => return Ok(()),
            ListProgress::Object => self.objects += 1,
            ListProgress::Flat if self.held.is_some() => return Err(self.parameter(None)),
            ListProgress::Flat => {
                return Err(Cause::Expected(
                    "a list of rows, as in [[0,1],[1,0]], and not one flat list".into(),
                ));
            }
            ListProgress::Grid(size) => {
                self.release();
                self.held = Some(draft.finish(size)?);
            }
        }
        self.open = None;
        self.name = None;
        Ok(())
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
        let label = Label::of(text);
        let repeats_last_label = label.is_assignment() && label.plain == self.last_label;
        if label.starts_commentary() {
            self.is_in_commentary = true;
        } else if label.says_input() || repeats_last_label {
            self.is_in_commentary = false;
        }

        let skipped_as = if self.is_in_commentary {
            check_commentary(text)?;
            "text"
        } else if self.may_name_a_grid(&label) {
            let rest = &text[label.length..];
            self.expect_grid(label, draft);
            return Ok(rest);
        } else if self.name.is_some()
            || label.name.is_some()
            || text.starts_with(|it: char| it.is_ascii_digit())
        {
            return Err(self.parameter(label.name));
        } else if !is_words(text, draft.options()) || text.contains("[[") {
            return Err(Cause::Expected("another list, or nothing, after the grid".into()));
        } else {
            "title"
        };
        self.release();
        note(Note::skipped(skipped_as, line.number, text));
        Ok("")
    }

    /// Whether a `label` assigns one value, and no earlier name or call is still waiting for its own.
    fn may_name_a_grid(&self, label: &Label<'_>) -> bool {
        let is_second_name = self.name.is_some() && label.name.is_some();
        let assigns_twice = label.plain.matches('=').count() > 1;
        label.is_assignment() && self.calls == 0 && !assigns_twice && !is_second_name
    }

    /// Gets ready for the list that follows a `label`, on this line or a later one.
    fn expect_grid(&mut self, label: Label<'_>, draft: &mut Draft) {
        self.calls = usize::from(label.plain.ends_with('('));
        self.open = label.has_list.then(List::default);
        if self.name.is_none() {
            self.name = label.name.map(String::from);
            self.last_label = label.plain;
        }
        draft.begin();
    }
}

/// Commentary is skipped to the end of its line, so it must not hide the next example.
fn check_commentary(text: &str) -> Result<(), Cause> {
    match text.split_once("Input") {
        Some((_, after)) if after.contains("[[") => {
            Err(Cause::Expected("one example on a line: start a new line at `Input`".into()))
        }
        _ => Ok(()),
    }
}

/// What follows the number or the string that `text` starts with.
fn after_value(text: &str) -> &str {
    let text = text.trim_start();
    let rest = &text[statement::string_length(text).unwrap_or(0)..];
    &rest[rest.find([',', '}']).unwrap_or(rest.len())..]
}

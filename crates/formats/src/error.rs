//! Errors and notes, each with its place.

use std::fmt;

use gridbreak_core::words::counted;

use crate::text::line::{EmptyRows, Line};
use crate::{Cause, Remedy, Setting};

/// The characters of a line that an excerpt shows.
pub(crate) const EXCERPT: usize = 32;

/// Text that does not name a [`Format`](crate::Format) or [`Symbols`](crate::Symbols).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(pub(crate) String);

/// Why reading stopped. It prints as `line:column: cause (case 1, at "excerpt")`.
#[derive(Debug)]
pub struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    line: u64,
    column: usize,
    case: u64,
    cause: Cause,
    remedies: Vec<Remedy>,
    excerpt: String,
}

impl ReadError {
    /// An error where `part` starts, which is a slice of the `line`'s text.
    #[cold]
    pub(crate) fn at(line: &Line, part: &str, cause: Cause) -> Self {
        let before = line.before(part).chars().count();
        let remedies = cause.remedies().into_iter().map(|(when, setting)| Remedy { when, setting });
        Self(Box::new(Details {
            line: line.number,
            column: line.columns_before + before + 1,
            case: 1,
            remedies: remedies.collect(),
            cause,
            excerpt: excerpt(&line.text, before),
        }))
    }

    /// An error about a line as a whole.
    pub(crate) fn on(line: &Line, cause: Cause) -> Self {
        Self::at(line, line.text.trim_start(), cause)
    }

    /// An error about the input as a whole.
    pub(crate) fn of_input(cause: Cause) -> Self {
        Self::on(&Line { number: 1, ..Line::default() }, cause)
    }

    pub(crate) fn in_case(mut self, case: u64) -> Self {
        self.0.case = case;
        self
    }

    /// Adds a remedy.
    pub(crate) fn or(mut self, when: &'static str, setting: Setting) -> Self {
        self.0.remedies.push(Remedy { when, setting });
        self
    }

    /// The line, from 1.
    pub fn line(&self) -> u64 {
        self.0.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The case that was being read, from 1.
    pub fn case(&self) -> u64 {
        self.0.case
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// A setting for each reading that the input may have been meant to have.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The message, in which `how` words each remedy's setting, as a program's flag for example.
    pub fn explain(&self, how: impl Fn(Setting) -> String) -> String {
        let Details { line, column, case, cause, remedies, excerpt } = &*self.0;
        let advice = remedies.iter().map(|it| format!("; {}, {}", it.when, how(it.setting)));
        let place = if excerpt.is_empty() { String::new() } else { format!(", at \"{excerpt}\"") };
        format!("{line}:{column}: {cause}{} (case {case}{place})", advice.collect::<String>())
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.explain(|setting| format!("set {setting:?}")))
    }
}

impl std::error::Error for ReadError {}

/// Something that was passed over, and that a user should hear of. It prints as
/// `line:column: note: ...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    line: u64,
    text: String,
}

impl Note {
    pub(crate) fn new(line: u64, text: &str) -> Self {
        Self { line, text: text.into() }
    }

    /// That `text` was skipped on this `line`, as `what`, such as "title".
    pub(crate) fn skipped(what: &str, line: u64, text: &str) -> Self {
        Self { line, text: format!("skipped the {what} \"{}\"", excerpt(text, 0)) }
    }

    /// That there were empty rows above `line`, if there were.
    pub(crate) fn of_empty_rows(line: &Line) -> Option<Self> {
        let EmptyRows { first, count, .. } = line.empty_rows_above?;
        Some(Self { line: first, text: format!("skipped {}", counted(count, "empty row")) })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:1: note: {}", self.line, self.text)
    }
}

/// The text around the character at `focus`, with whatever could act on a terminal escaped.
fn excerpt(text: &str, focus: usize) -> String {
    let skipped = if focus < EXCERPT { 0 } else { focus - EXCERPT / 2 };
    let mut rest = text.chars().skip(skipped);
    let escape = |symbol: char| match symbol {
        '"' | '\'' => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    };
    let shown: String = rest.by_ref().take(EXCERPT).map(escape).collect();
    let dots = |wanted| if wanted { "…" } else { "" };
    format!("{}{shown}{}", dots(skipped > 0), dots(rest.next().is_some()))
}

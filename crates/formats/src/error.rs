use std::{fmt, io};

use gridbreak_core::words::counted;

use crate::text::line::{EmptyRows, LONGEST_PIECE, Line};

/// The characters of a line that an excerpt shows.
const EXCERPT: usize = 32;

/// Text that does not name a [`Format`](crate::Format), a [`Solid`](crate::Solid) or
/// [`Symbols`](crate::Symbols).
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
    cause: String,
    excerpt: String,
    io: Option<io::Error>,
}

impl ReadError {
    #[cold]
    pub(crate) fn at(line: &Line, column: usize, cause: impl Into<String>) -> Self {
        let excerpt = excerpt(&line.text, column.saturating_sub(line.first_column));
        Self(Box::new(Details {
            line: line.number,
            column,
            case: 1,
            cause: cause.into(),
            excerpt,
            io: None,
        }))
    }

    /// An error about a line as a whole.
    pub(crate) fn on(line: &Line, cause: impl Into<String>) -> Self {
        Self::at(line, line.visible().next().map_or(1, |(column, _)| column), cause)
    }

    /// An error in a binary input, which has no lines. Its cause names the place.
    pub(crate) fn in_array(cause: impl Into<String>) -> Self {
        Self::on(&Line { number: 1, ..Line::default() }, cause)
    }

    pub(crate) fn io(line: &Line, error: io::Error) -> Self {
        let mut this = Self::on(line, format!("cannot read: {error}"));
        this.0.io = Some(error);
        this
    }

    pub(crate) fn in_case(mut self, case: u64) -> Self {
        self.0.case = case;
        self
    }

    /// Adds `hint` to the cause.
    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.0.cause += hint;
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

    /// The failure of the input itself, if that is the cause and the text is not.
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.io.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { line, column, case, cause, excerpt, .. } = &*self.0;
        write!(f, "{line}:{column}: {cause} (case {case}")?;
        if !excerpt.is_empty() {
            write!(f, ", at \"{excerpt}\"")?;
        }
        f.write_str(")")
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
    pub(crate) fn new(line: &Line, text: String) -> Self {
        Self { line: line.number, text }
    }

    /// That `line` was skipped as `what`, such as "title".
    pub(crate) fn skipped(what: &str, line: &Line) -> Self {
        Self::new(line, format!("skipped the {what} \"{}\"", excerpt(&line.text, 0)))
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
    let shown: String = rest.by_ref().take(EXCERPT).flat_map(char::escape_debug).collect();
    let dots = |wanted| if wanted { "…" } else { "" };
    format!("{}{shown}{}", dots(skipped > 0), dots(rest.next().is_some()))
}

impl Line {
    /// Refuses a row of a grid that has an empty row between it and the row before.
    pub(crate) fn require_no_gap(&self, is_tab_separated: bool) -> Result<(), ReadError> {
        match self.empty_rows_above {
            Some(rows) if is_tab_separated || !rows.are_tabs => Err(ReadError::on(
                &Self { number: rows.first, ..Self::default() },
                "an empty field: this whole row is empty, inside the grid",
            )),
            _ => Ok(()),
        }
    }

    /// Refuses a line that came in pieces. Only a bracketed matrix has a reason to be so long.
    pub(crate) fn require_whole(&self) -> Result<(), ReadError> {
        if self.is_cut {
            return Err(ReadError::on(
                self,
                format!("the line is too long: the limit is {} MiB", LONGEST_PIECE >> 20),
            ));
        }
        Ok(())
    }
}

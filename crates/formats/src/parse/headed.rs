//! Cases whose size is given ahead of their rows: the judges' formats, and maps.
//!
//! This is a state machine, so that it can stop wherever the buffered input does and go on later.

use std::io::Read;
use std::mem;

use gridbreak_core::Size;
use gridbreak_core::words::counted;

use crate::cells::draft::Draft;
use crate::parse::headers::{self, HeaderNumbers};
use crate::text::line::{Line, is_words};
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Cause, Format, Item, Note, ReadError, Separator};

#[derive(Debug)]
pub(crate) struct Headed {
    format: Format,
    /// The number of cases promised, if any was.
    count: Option<u64>,
    done: u64,
    /// The size of the case being read, and its rows so far.
    open: Option<(Size, usize)>,
    header: Line,
    /// A title between cases, which is one only if a header follows.
    title: Option<Line>,
    /// The error for a first row that has the header's other number of cells, and the rows like it
    /// so far. If there are enough of them, the header was in the wrong order.
    swapped: Option<(ReadError, usize)>,
    line: Line,
}

impl Headed {
    pub(crate) fn judge(
        format: Format,
        has_count: bool,
        lines: &mut LineReader<impl Read>,
    ) -> Result<Self, ReadError> {
        let mut this = Self::new(format);
        if has_count
            && lines.next(&mut this.line, true)? == Fetched::Line
            && let HeaderNumbers::One(count) = HeaderNumbers::of(&this.line.text)
        {
            this.count = Some(headers::count(&this.line, count, "count")?);
        }
        Ok(this)
    }

    /// One grid, whose `header` has been read.
    pub(crate) fn single(format: Format, (size, header): (Size, Line)) -> Self {
        Self { open: Some((size, 0)), header, ..Self::new(format) }
    }

    fn new(format: Format) -> Self {
        let (header, line) = Default::default();
        Self { format, count: None, done: 0, open: None, header, title: None, swapped: None, line }
    }

    fn is_single(&self) -> bool {
        self.format == Format::MovingAi
    }

    /// The next case; or `None` at the end, or if it is not all here and the caller would not `wait`.
    pub(crate) fn next(
        &mut self,
        lines: &mut LineReader<impl Read>,
        draft: &mut Draft,
        wait: bool,
        note: &mut dyn FnMut(Note),
    ) -> Result<Option<Item>, ReadError> {
        let options = draft.options();
        let may_be_bare = options.skip_columns.unwrap_or(0) == 0 && options.separator.is_none();
        self.take_clean_header(lines, draft);
        loop {
            if let (Some((size, rows)), None) = (&mut self.open, &self.swapped) {
                // A lone number is one cost, and not a bare row.
                if may_be_bare && (size.width() > 1 || self.format != Format::Square) {
                    *rows +=
                        lines.take_clean(size.width(), size.height() - *rows, |row, onward| {
                            draft.push_clean_from(row, onward)
                        });
                }
                if *rows == size.height() {
                    draft.grouping.check()?;
                    let case = draft.finish(*size).map_err(|it| ReadError::on(&self.header, it))?;
                    (self.open, self.done) = (None, self.done + 1);
                    return Ok(Some(case));
                }
            }
            let fetched = lines.next(&mut self.line, wait)?;
            if fetched == Fetched::Line && self.open.is_none_or(|(_, rows)| rows == 0) {
                Note::of_empty_rows(&self.line).into_iter().for_each(&mut *note);
            }
            match (fetched, self.open) {
                (Fetched::NotYet, _) => return Ok(None),
                (Fetched::End, _) => {
                    self.check_end(&lines.here())?;
                    Note::of_empty_rows(&lines.here()).into_iter().for_each(note);
                    return Ok(None);
                }
                (Fetched::Line, None) => self.read_header(draft, note)?,
                (Fetched::Line, Some((size, rows))) => self.read_row(size, rows, draft)?,
            }
        }
    }

    /// The number of the case that an error belongs to.
    pub(crate) fn case(&self) -> u64 {
        if self.is_single() { 1 } else { self.done + 1 }
    }

    /// Opens the next case if its header is as a judge writes it. Any other, and the first, is left to
    /// [`read_header`](Self::read_header), which takes as long as the search of a 10x10 grid.
    #[inline]
    fn take_clean_header(&mut self, lines: &mut LineReader<impl Read>, draft: &mut Draft) {
        if self.open.is_some()
            || self.title.is_some()
            || self.done == 0
            || self.count == Some(self.done)
        {
            return;
        }
        let format = self.format;
        let size = lines.take_two_numbers(&mut self.header, |first, second| match format {
            Format::Algospot => Size::new(first, second).ok(),
            Format::Jailbreak => Size::new(second, first).ok(),
            _ => None,
        });
        if let Some(size) = size {
            self.open = Some((size, 0));
            draft.begin();
        }
    }

    fn read_header(
        &mut self,
        draft: &mut Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<(), ReadError> {
        let line = &self.line;
        line.require_whole()?;
        let (width, height) = match (self.format, HeaderNumbers::of(&line.text)) {
            _ if self.is_single() || self.format == Format::Square && self.count.is_some() => {
                return Err(self.not_a_header(line));
            }
            (Format::Square, HeaderNumbers::One("0")) => {
                self.count = Some(self.done);
                return Ok(());
            }
            (Format::Square, HeaderNumbers::One(side)) => (side, side),
            (Format::Algospot, HeaderNumbers::Two(width, height))
            | (Format::Jailbreak, HeaderNumbers::Two(height, width)) => (width, height),
            _ if self.title.is_none() && is_words(&line.text, draft.options()) => {
                self.title = Some(line.clone());
                return Ok(());
            }
            _ => return Err(self.not_a_header(self.title.as_ref().unwrap_or(line))),
        };
        if self.count == Some(self.done) {
            return Err(ReadError::on(line, Cause::MoreCases(self.done)));
        }
        self.open = Some((headers::size(line, width, height)?, 0));
        if let Some(title) = self.title.take() {
            note(Note::skipped("title", title.number, &title.text));
        }
        mem::swap(&mut self.header, &mut self.line);
        draft.begin();
        Ok(())
    }

    fn not_a_header(&self, line: &Line) -> ReadError {
        let mut expected = match (self.format, self.count) {
            _ if self.is_single() => "the end of the input".into(),
            (Format::Square, Some(_)) => "the end of the input after the line 0".into(),
            (_, Some(count)) if count == self.done => {
                format!("the end of the input after the count of {}", counted(count, "case"))
            }
            (Format::Algospot, _) => "a header, WIDTH HEIGHT".into(),
            (Format::Square, _) => "a header, the side N".into(),
            _ => "a header, HEIGHT WIDTH".into(),
        };
        if self.done > 0
            && (self.is_single() || line.text.chars().all(|it| "01.#*$,; \t".contains(it)))
        {
            expected += &format!(": case {} may have more rows than its header says", self.done);
        }
        ReadError::on(line, Cause::Expected(expected))
    }

    fn read_row(&mut self, size: Size, rows: usize, draft: &mut Draft) -> Result<(), ReadError> {
        let line = &self.line;
        if rows > 0 {
            line.require_no_gap()?;
        }
        let separator = match Separator::of(&line.text, draft.options()) {
            Separator::None if self.format == Format::Square && size.width() == 1 => {
                Separator::Space
            }
            separator => separator,
        };
        // The header confirms the width, so separators around the cells are only padding.
        let padding: &[char] =
            if separator == Separator::None { &[] } else { &[' ', '\t', ',', ';'] };
        let text = line.text.trim_start_matches('\t').trim_end_matches(padding);
        let skipped = draft.options().skip_columns.unwrap_or(0);
        let cells = draft.push_row(line, text, separator, skipped);
        if let Some((error, alike)) = self.swapped.take() {
            let fits = cells.is_ok_and(|cells| cells == size.height());
            return if fits { self.suspect_header(size, error, alike + 1) } else { Err(error) };
        }
        let error = match cells {
            Ok(cells) if cells == size.width() => {
                self.open = Some((size, rows + 1));
                return Ok(());
            }
            Ok(cells) => {
                let error = draft.wrong_width(
                    line,
                    separator,
                    skipped,
                    cells,
                    (size.width(), "the header says"),
                );
                if rows == 0 && cells == size.height() {
                    return self.suspect_header(size, draft.suspect_spaces(error, line), 1);
                }
                error
            }
            Err(_) if rows > 0 && !draft.options().has_costs() && is_plainly_a_header(line) => {
                too_few_rows(line, "a header comes", rows, size)
            }
            Err(error) => error,
        };
        Err(draft.suspect_spaces(error, line))
    }

    /// Keeps `error` back while the rows still fit the header read the other way round.
    fn suspect_header(
        &mut self,
        size: Size,
        error: ReadError,
        alike: usize,
    ) -> Result<(), ReadError> {
        let (first, fit) = match self.format {
            Format::Algospot => ("width", [size.height(), size.width()]),
            Format::Jailbreak => ("height", [size.width(), size.height()]),
            _ => return Err(error),
        };
        if alike < size.width() {
            self.swapped = Some((error, alike));
            return Ok(());
        }
        Err(ReadError::on(&self.header, Cause::SwappedSides { first, fit }))
    }

    fn check_end(&mut self, end: &Line) -> Result<(), ReadError> {
        match (self.swapped.take(), self.open, &self.title, self.count) {
            (Some((error, _)), ..) => Err(error),
            (_, Some((size, rows)), ..) => Err(too_few_rows(end, "the input ends", rows, size)),
            (.., Some(title), _) => Err(self.not_a_header(title)),
            (.., Some(count)) if count > self.done => {
                Err(ReadError::on(end, Cause::FewerCases { count, found: self.done }))
            }
            _ => Ok(()),
        }
    }
}

/// Two numbers that are not just a row with a slip in it, as `0 10` or `0 2` would be.
fn is_plainly_a_header(line: &Line) -> bool {
    let HeaderNumbers::Two(a, b) = HeaderNumbers::of(&line.text) else { return false };
    let has_other_digits = line.text.contains(|symbol| ('2'..='9').contains(&symbol));
    headers::size(line, a, b).is_ok() && (has_other_digits || a.len().min(b.len()) > 1)
}

fn too_few_rows(line: &Line, event: &'static str, rows: usize, size: Size) -> ReadError {
    ReadError::on(line, Cause::TooFewRows { event, rows, height: size.height() })
}

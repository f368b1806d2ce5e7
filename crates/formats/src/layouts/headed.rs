//! Cases whose size is given ahead of their rows: the judges' formats, and maps.
//!
//! This is a state machine, so that it can stop wherever the buffered input does and go on later.

use std::io::Read;
use std::mem;

use gridbreak_core::words::counted;
use gridbreak_core::{Case, Size};

use crate::cells::alphabet::COSTS_HINT;
use crate::cells::draft::Draft;
use crate::cells::numbers::{self, Numbers};
use crate::cells::row::{EMPTY_FIELD, Row};
use crate::cells::spaces;
use crate::layouts::map_header;
use crate::pastes::preamble::is_title;
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::{Format, Note, ReadError};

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
    doubt: Option<(ReadError, usize)>,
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
            && let Numbers::One(count) = Numbers::of(&this.line)
        {
            this.count = Some(count.value(&this.line, "count")?);
        }
        Ok(this)
    }

    pub(crate) fn map(
        lines: &mut LineReader<impl Read>,
        note: &mut dyn FnMut(Note),
    ) -> Result<Self, ReadError> {
        let (size, header) = map_header::read(lines, note)?;
        Ok(Self { open: Some((size, 0)), header, ..Self::new(Format::MovingAi) })
    }

    fn new(format: Format) -> Self {
        Self {
            format,
            count: None,
            done: 0,
            open: None,
            header: Line::default(),
            title: None,
            doubt: None,
            line: Line::default(),
        }
    }

    /// The next case; or `None` at the end, or if it is not all here and the caller would not `wait`.
    pub(crate) fn next(
        &mut self,
        lines: &mut LineReader<impl Read>,
        draft: &mut Draft,
        wait: bool,
        note: &mut dyn FnMut(Note),
    ) -> Result<Option<Case>, ReadError> {
        loop {
            if let Some((size, rows)) = &mut self.open
                && self.doubt.is_none()
            {
                *rows += lines
                    .take_clean(size.width(), size.height() - *rows, |row| draft.push_clean(row));
                if *rows == size.height() {
                    let case =
                        draft.finish(*size, self.format == Format::Jailbreak, &self.header)?;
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
        if self.format == Format::MovingAi { 1 } else { self.done + 1 }
    }

    fn read_header(
        &mut self,
        draft: &mut Draft,
        note: &mut dyn FnMut(Note),
    ) -> Result<(), ReadError> {
        self.line.require_whole()?;
        if self.format == Format::MovingAi {
            return Err(ReadError::on(&self.line, "the map has more rows than its height"));
        }
        let sides = match (self.format, Numbers::of(&self.line)) {
            (Format::Square, _) if self.count.is_some() => {
                return Err(ReadError::on(
                    &self.line,
                    "expected the end of the input after the line 0",
                ));
            }
            (Format::Square, Numbers::One(side)) if side.is_zero() && side.digits == 1 => {
                self.count = Some(self.done);
                return Ok(());
            }
            (Format::Square, Numbers::One(side)) => Some((side, side)),
            (Format::Algospot | Format::Jailbreak, Numbers::Two(first, second)) => {
                Some((first, second))
            }
            _ => None,
        };
        let Some((first, second)) = sides else {
            if self.title.is_none() && is_title(&self.line, draft.options()) {
                self.title = Some(self.line.clone());
                return Ok(());
            }
            return Err(self.not_a_header(self.title.as_ref().unwrap_or(&self.line)));
        };
        if self.count == Some(self.done) {
            return Err(ReadError::on(
                &self.line,
                format!("there are more cases than the count of {}", self.done),
            ));
        }
        let (width, height) =
            if self.format == Format::Algospot { (first, second) } else { (second, first) };
        self.open = Some((numbers::size(&self.line, width, height)?, 0));
        if let Some(title) = self.title.take() {
            note(Note::skipped("title", &title));
        }
        mem::swap(&mut self.header, &mut self.line);
        draft.begin();
        Ok(())
    }

    fn not_a_header(&self, line: &Line) -> ReadError {
        let expected = match self.format {
            _ if self.count == Some(self.done) => {
                format!("the end of the input after the count of {}", counted(self.done, "case"))
            }
            Format::Algospot => "a header, WIDTH HEIGHT".into(),
            Format::Square => "a header, the side N".into(),
            _ => "a header, HEIGHT WIDTH".into(),
        };
        let is_row = self.done > 0 && line.visible().all(|(_, symbol)| "01.#*$,;".contains(symbol));
        let hint = if is_row {
            format!(": case {} may have more rows than its header says", self.done)
        } else if self.done == 0 && self.format != Format::Square && may_be_costs(line) {
            COSTS_HINT.into()
        } else {
            String::new()
        };
        ReadError::on(line, format!("expected {expected}{hint}"))
    }

    fn read_row(&mut self, size: Size, rows: usize, draft: &mut Draft) -> Result<(), ReadError> {
        if rows > 0 {
            self.line.require_no_gap(self.line.text.trim().contains('\t'))?;
        }
        let row = Row::read(&self.line, draft, Some(size.width()));
        if let Some((error, alike)) = self.doubt.take() {
            return match row {
                Ok(row) if row.cells == size.height() => {
                    self.suspect_header(size, error, alike + 1)
                }
                _ => Err(error),
            };
        }
        let line = &self.line;
        let row = match row {
            Err(_) if rows > 0 && self.format != Format::Square && is_plainly_a_header(line) => {
                return Err(too_few_rows(line, "a header comes", rows, size));
            }
            row => row.map_err(|error| spaces::explain(error, line, draft))?,
        };
        if row.cells == size.width() {
            self.open = Some((size, rows + 1));
            return Ok(());
        }
        let error = match row.edge_tab(line) {
            Some(column) if row.is_tab_separated() && row.cells < size.width() => {
                ReadError::at(line, column, EMPTY_FIELD)
            }
            _ => row.misfit_error(line, size.width(), "the header says"),
        };
        let error = spaces::explain(error, line, draft);
        if rows == 0 && row.cells == size.height() {
            self.suspect_header(size, error, 1)
        } else {
            Err(error)
        }
    }

    /// Keeps `error` back while the rows still fit the header read the other way round.
    fn suspect_header(
        &mut self,
        size: Size,
        error: ReadError,
        alike: usize,
    ) -> Result<(), ReadError> {
        let (width, height) = (size.height(), size.width());
        if alike < height {
            self.doubt = Some((error, alike));
            return Ok(());
        }
        let cause = match self.format {
            Format::Algospot => {
                format!("this format is width first; these rows fit {width} {height}")
            }
            Format::Jailbreak => {
                format!("this format is height first; these rows fit {height} {width}")
            }
            _ => format!("these rows fit height {height} and width {width}"),
        };
        Err(ReadError::on(&self.header, format!("the header is in the wrong order: {cause}")))
    }

    fn check_end(&mut self, end: &Line) -> Result<(), ReadError> {
        if let Some((error, _)) = self.doubt.take() {
            return Err(error);
        }
        match (self.open, &self.title, self.count) {
            (Some((size, rows)), ..) => Err(too_few_rows(end, "the input ends", rows, size)),
            (_, Some(title), _) => Err(self.not_a_header(title)),
            (.., Some(count)) if count > self.done => Err(ReadError::on(
                end,
                format!(
                    "there are fewer cases than the count of {count}: the input ends after {}",
                    self.done
                ),
            )),
            _ => Ok(()),
        }
    }
}

/// Whether `line` holds nothing but what a row of costs does.
fn may_be_costs(line: &Line) -> bool {
    line.visible().all(|(_, symbol)| symbol.is_ascii_digit() || "-*,;\"".contains(symbol))
}

/// Two numbers that are not just a row with a slip in it, as `0 10` or `0 2` would be.
fn is_plainly_a_header(line: &Line) -> bool {
    let Numbers::Two(a, b) = Numbers::of(line) else { return false };
    let has_other_digits = line.text.contains(|symbol| ('2'..='9').contains(&symbol));
    numbers::size(line, a, b).is_ok() && (has_other_digits || a.digits.min(b.digits) > 1)
}

fn too_few_rows(line: &Line, event: &str, rows: usize, size: Size) -> ReadError {
    ReadError::on(
        line,
        format!("too few rows: {event} after {rows} of {}", counted(size.height(), "row")),
    )
}

use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use gridbreak_core::{Case, Grid};

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::layouts::detect::{self, Layout};
use crate::layouts::examples::Examples;
use crate::layouts::headed::Headed;
use crate::layouts::matrix;
use crate::pastes::labels::Labels;
use crate::pastes::preamble::Preamble;
use crate::text::line::Line;
use crate::text::line_reader::LineReader;
use crate::{Format, Note, ReadError, ReadOptions};

/// The cases of a text, in order. An error is the last item.
///
/// It does its own buffering, and yields a case as soon as the last row has arrived.
pub struct Reader<R> {
    lines: LineReader<R>,
    options: ReadOptions,
    on_note: Box<dyn FnMut(Note) + Send>,
    format: Option<Format>,
    state: State,
}

enum State {
    Unread,
    Cases(Box<(Cases, Draft)>),
    /// An error that waits until the cases before it have been handed out.
    Failed(ReadError),
    Done,
}

enum Cases {
    Headed(Headed),
    Examples(Examples),
    /// The one grid of a matrix, until it has been read.
    Rows(Option<Labels>),
}

impl<R: Read> Reader<R> {
    /// Reads `input` with the default options.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// Reads `input` as `options` say.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self {
            lines: LineReader::new(input, options.clone()),
            options,
            on_note: Box::new(drop),
            format: None,
            state: State::Unread,
        }
    }

    /// Calls `on_note` for whatever is passed over, such as a title.
    #[must_use]
    pub fn on_note(self, on_note: impl FnMut(Note) + Send + 'static) -> Self {
        Self { on_note: Box::new(on_note), ..self }
    }

    /// The format, once reading has begun.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Replaces `cases` with the next ones: it waits for one, and adds all that have arrived with
    /// it. At the end of the input it leaves `cases` empty.
    ///
    /// The memory of the old cases is reused, so a loop over this stops allocating.
    ///
    /// # Errors
    /// At the first fault, once every case before it has been handed out.
    pub fn read_batch(&mut self, cases: &mut Vec<Case>) -> Result<(), ReadError> {
        if let State::Cases(open) = &mut self.state {
            open.1.recycle(cases);
        }
        cases.clear();
        loop {
            match self.read(cases.is_empty()) {
                Ok(Some(case)) => cases.push(case),
                Ok(None) => return Ok(()),
                Err(error) if cases.is_empty() => return Err(error),
                Err(error) => {
                    self.state = State::Failed(error);
                    return Ok(());
                }
            }
        }
    }

    /// Every way out but one leaves the state at `Done`, so nothing follows an error or the end.
    fn read(&mut self, wait: bool) -> Result<Option<Case>, ReadError> {
        match std::mem::replace(&mut self.state, State::Done) {
            State::Done => Ok(None),
            State::Failed(error) => Err(error),
            State::Unread => self.begin(),
            State::Cases(mut open) => {
                let ((cases, draft), lines, note) =
                    (&mut *open, &mut self.lines, &mut *self.on_note);
                let case = match cases {
                    Cases::Headed(headed) => headed
                        .next(lines, draft, wait, note)
                        .map_err(|error| error.in_case(headed.case()))?,
                    Cases::Examples(lists) => lists.next(lines, draft, wait, note)?,
                    Cases::Rows(unread) => unread
                        .take()
                        .map(|labels| matrix::read(lines, labels, draft, note))
                        .transpose()?,
                };
                lines.comment.take().into_iter().for_each(note);
                if case.is_some() || !wait {
                    self.state = State::Cases(open);
                }
                Ok(case)
            }
        }
    }

    /// Settles the format, and reads the first case.
    fn begin(&mut self) -> Result<Option<Case>, ReadError> {
        let top = Line { number: 1, ..Line::default() };
        self.options.legend.check().map_err(|cause| ReadError::on(&top, cause))?;
        if self.lines.starts_with(b"\x93NUMPY")? {
            self.format = Some(Format::Costs);
            #[cfg(feature = "npy")]
            return crate::layouts::npy::read(self.lines.bytes(), &self.options).map(Some);
            #[cfg(not(feature = "npy"))]
            return Err(ReadError::in_array(
                "this is a NumPy array, and this build cannot read one",
            ));
        }
        let Preamble { titles, labels, notes } = Preamble::skip(&mut self.lines, &self.options)?;
        let (layout, format) = if !labels.has_index && self.options.skip_columns == 0 {
            detect::detect(&mut self.lines, &self.options)?
        } else {
            (Layout::Rows, self.options.format.unwrap_or(Format::Matrix))
        };
        self.format = Some(format);
        let cases = match layout {
            Layout::Rows => Cases::Rows(Some(labels)),
            Layout::Lists => Cases::Examples(Examples::below(&titles)?),
            Layout::Map => Cases::Headed(Headed::map(&mut self.lines, &mut self.on_note)?),
            Layout::Judge { has_count } => {
                Cases::Headed(Headed::judge(format, has_count, &mut self.lines)?)
            }
        };
        notes.into_iter().for_each(&mut self.on_note);
        let draft = Draft::new(Letters::for_format(format), self.options.clone());
        self.state = State::Cases(Box::new((cases, draft)));
        let case = self.read(true)?;
        if let (Some(case), State::Cases(open)) = (&case, &self.state) {
            idle_solids(case, &open.1).for_each(|text| (self.on_note)(Note::new(&top, text)));
        }
        Ok(case)
    }
}

/// A remark on each solid character that is foreign to the format, if `case` has no wall at all.
fn idle_solids(case: &Case, draft: &Draft) -> impl Iterator<Item = String> {
    let foreign = draft.legend().solid.0.chars().filter(|&it| draft.letters().code(it).is_none());
    foreign.filter(|_| !case.grid().as_bytes().contains(&Grid::WALL)).map(|symbol| {
        format!("{symbol:?} is listed as solid, but is not a cell of this input's format")
    })
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true).transpose()
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.options)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

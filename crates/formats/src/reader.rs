use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;

use gridbreak_core::Case;

use crate::detect::{self, Layout};
use crate::draft::Draft;
use crate::headed::Headed;
use crate::lines::{Line, Lines};
use crate::{Format, Note, ReadError, ReadOptions, brackets, matrix};

/// The cases of a text, in order. An error is the last item.
///
/// It does its own buffering, and yields a case as soon as the last row has arrived.
pub struct Reader<R> {
    lines: Lines<R>,
    options: ReadOptions,
    on_note: Box<dyn FnMut(Note) + Send>,
    format: Option<Format>,
    state: State,
}

enum State {
    Unread,
    Cases(Box<(Headed, Draft)>),
    /// An error that waits until the cases before it have been handed out.
    Failed(ReadError),
    Done,
}

impl<R: Read> Reader<R> {
    /// Reads `input` with the default options.
    pub fn new(input: R) -> Self {
        Self::with_options(input, ReadOptions::new())
    }

    /// Reads `input` as `options` say.
    pub fn with_options(input: R, options: ReadOptions) -> Self {
        Self {
            lines: Lines::new(input),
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
                let (headed, draft) = &mut *open;
                let case = headed
                    .next(&mut self.lines, draft, wait, &mut self.on_note)
                    .map_err(|error| error.in_case(headed.case()))?;
                if case.is_some() || !wait {
                    self.state = State::Cases(open);
                }
                Ok(case)
            }
        }
    }

    /// Settles the format, and reads the first case.
    fn begin(&mut self) -> Result<Option<Case>, ReadError> {
        let found = detect::detect(&mut self.lines, self.options.format)?;
        self.format = Some(found.format);
        let mut line = Line { number: 1, ..Line::default() };
        for (symbol, _, name) in self.options.legend() {
            let mut lists = self.options.legend().filter(|&(listed, ..)| listed == symbol);
            if let Some((.., other)) = lists.find(|&(.., other)| other != name) {
                return Err(ReadError::on(
                    &line,
                    format!("{symbol:?} is listed both as {name} and as {other}"),
                ));
            }
            if found.letters.code(symbol).is_none() {
                let text = format!(
                    "{symbol:?} is listed as {name}, but is not a cell of this input's format"
                );
                (self.on_note)(Note::new(&line, text));
            }
        }
        for _ in 0..found.titles {
            self.lines.next(&mut line, true)?;
            (self.on_note)(Note::skipped_title(&line));
        }
        let mut draft = Draft::new(found.letters, self.options.clone());
        let headed = match found.layout {
            Layout::Rows => return matrix::read(&mut self.lines, &mut draft).map(Some),
            Layout::Brackets => return brackets::read(&mut self.lines, &mut draft).map(Some),
            Layout::Map => Headed::map(&mut self.lines)?,
            Layout::Judge { has_count } => Headed::judge(found.format, has_count, &mut self.lines)?,
        };
        self.state = State::Cases(Box::new((headed, draft)));
        self.read(true)
    }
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

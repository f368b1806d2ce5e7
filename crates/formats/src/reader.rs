use std::fmt;
use std::io::Read;
use std::iter::FusedIterator;
use std::marker::PhantomData;

use gridbreak_core::Case;
use gridbreak_surface::Rules;

use crate::cells::draft::Draft;
use crate::parse::headed::Headed;
use crate::parse::lists::Lists;
use crate::parse::{headers, raster, table};
use crate::sniff::{Dialect, TableShape, TextLayout, sniff};
use crate::text::line::Line;
use crate::text::line_reader::LineReader;
use crate::{Cause, Format, Item, Note, Placement, ReadError, ReadOptions, Readable, other_kinds};

/// The cases of a text, in order. An error is the last item.
///
/// It does its own buffering, and yields a case as soon as the last row has arrived. A cost that no
/// grid can hold is an error, unless it reads [`with_surfaces`](Self::with_surfaces).
pub struct Reader<R, T = Case> {
    lines: LineReader<R>,
    options: ReadOptions,
    on_note: Box<dyn FnMut(Note) + Send>,
    format: Option<Format>,
    placement: Option<Placement>,
    state: ReaderState,
    yields: PhantomData<T>,
}

enum ReaderState {
    Unread,
    Cases(Box<(Cases, Draft)>),
    /// An error that waits until the cases before it have been handed out.
    Failed(ReadError),
    Done,
}

enum Cases {
    Headed(Headed),
    Lists(Lists),
    /// The one grid of a table, until it has been read.
    Table(Option<TableShape>),
    Raster(Option<raster::RasterHeader>),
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
            placement: None,
            state: ReaderState::Unread,
            yields: PhantomData,
        }
    }

    /// Makes a new reader yield a surface for each case whose costs, size or `rules` call for one.
    pub fn with_surfaces(self, rules: Rules) -> Reader<R, Item> {
        let Self { lines, options, on_note, format, placement, state, .. } = self;
        let options = ReadOptions { rules: Some(rules), ..options };
        Reader { lines, options, on_note, format, placement, state, yields: PhantomData }
    }
}

impl<R: Read, T: Readable> Reader<R, T> {
    /// Calls `on_note` for whatever is passed over, such as a title.
    #[must_use]
    pub fn on_note(self, on_note: impl FnMut(Note) + Send + 'static) -> Self {
        Self { on_note: Box::new(on_note), ..self }
    }

    /// The format, once reading has begun.
    pub fn format(&self) -> Option<Format> {
        self.format
    }

    /// Where the input lies on its map, if it is a raster and reading has begun.
    pub fn placement(&self) -> Option<Placement> {
        self.placement
    }

    /// Replaces `cases` with the next ones: it waits for one, and adds all that have arrived with
    /// it. At the end of the input it leaves `cases` empty.
    ///
    /// The memory of the old cases is reused, so a loop over this stops allocating.
    ///
    /// # Errors
    /// At the first fault, once every case before it has been handed out.
    pub fn read_batch(&mut self, cases: &mut Vec<T>) -> Result<(), ReadError> {
        if let ReaderState::Cases(open) = &mut self.state {
            open.1.recycle(cases.drain(..).filter_map(|it| Case::of(it.into())));
        }
        cases.clear();
        loop {
            match self.read(cases.is_empty()) {
                Ok(Some(case)) => cases.push(case),
                Ok(None) => return Ok(()),
                Err(error) if cases.is_empty() => return Err(error),
                Err(error) => {
                    self.state = ReaderState::Failed(error);
                    return Ok(());
                }
            }
        }
    }

    fn read(&mut self, wait: bool) -> Result<Option<T>, ReadError> {
        let Some(item) = self.read_item(wait)? else { return Ok(None) };
        let Some(rules) = self.options.rules.filter(|&rules| rules != Rules::default()) else {
            return Ok(T::of(item));
        };
        item.under(rules).map(T::of).map_err(|cause| {
            self.state = ReaderState::Done;
            ReadError::of_input(cause)
        })
    }

    /// Every way out but one leaves the state at `Done`, so nothing follows an error or the end.
    fn read_item(&mut self, wait: bool) -> Result<Option<Item>, ReadError> {
        match std::mem::replace(&mut self.state, ReaderState::Done) {
            ReaderState::Done => Ok(None),
            ReaderState::Failed(error) => Err(error),
            ReaderState::Unread => self.begin(),
            ReaderState::Cases(mut open) => {
                let ((cases, draft), lines, note) =
                    (&mut *open, &mut self.lines, &mut *self.on_note);
                let case = match cases {
                    Cases::Headed(headed) => headed
                        .next(lines, draft, wait, note)
                        .map_err(|error| error.in_case(headed.case()))?,
                    Cases::Lists(lists) => lists.next(lines, draft, wait, note)?,
                    Cases::Raster(unread) => unread
                        .take()
                        .map(|header| raster::read(lines, &header, draft))
                        .transpose()?,
                    Cases::Table(unread) => unread
                        .take()
                        .map(|table| table::read(lines, table, draft, note))
                        .transpose()?,
                };
                lines.comments.note.take().into_iter().for_each(note);
                if case.is_some() || !wait {
                    self.state = ReaderState::Cases(open);
                }
                Ok(case)
            }
        }
    }

    /// Settles the dialect, and reads the first case.
    fn begin(&mut self) -> Result<Option<Item>, ReadError> {
        self.options.legend.check().map_err(ReadError::of_input)?;
        let lists_walls = self.options.legend.has_walls();
        if let Some(cause) = other_kinds::recognise(|signature| self.lines.starts_with(signature))?
        {
            return Err(ReadError::of_input(cause));
        }
        let case = if self.lines.starts_with(b"\x93NUMPY")? {
            Some(self.read_array().map_err(ReadError::of_input)?)
        } else {
            let cases = self.open_text()?;
            self.state = ReaderState::Cases(Box::new((cases, self.draft())));
            self.read_item(true)?
        };
        let is_open =
            |it: &Item| (0..it.cells()).all(|index| it.cost(it.extent().point(index)).is_some());
        if lists_walls && case.as_ref().is_some_and(is_open) {
            (self.on_note)(Note::new(
                1,
                "no cell of the first case is among those listed as solid",
            ));
        }
        Ok(case)
    }

    fn draft(&self) -> Draft {
        Draft::new(self.options.clone().format(self.format))
    }

    fn read_array(&mut self) -> Result<Item, Cause> {
        if self.options.skip_rows.unwrap_or(0) > 0 || self.options.skip_columns.unwrap_or(0) > 0 {
            return Err(Cause::Array(
                "only text has rows and columns to skip: slice the array".into(),
            ));
        }
        self.format = Some(Format::Costs);
        #[cfg(feature = "npy")]
        {
            let mut draft = self.draft();
            crate::parse::npy::read(self.lines.bytes(), &mut draft)
        }
        #[cfg(not(feature = "npy"))]
        Err(Cause::Array("this is a NumPy array, and this build cannot read one".into()))
    }

    /// Reads past whatever stands above the first case, and returns the parser for the rest.
    fn open_text(&mut self) -> Result<Cases, ReadError> {
        self.skip_rows()?;
        let Dialect { titles, layout } = sniff(&mut self.lines, &self.options)?;
        let (lines, note) = (&mut self.lines, &mut *self.on_note);
        // A title above lists may be a parameter, which only their parser can tell.
        let (titles, mut title) =
            (if layout == TextLayout::Lists { 0 } else { titles }, Line::default());
        for _ in 0..titles {
            lines.next(&mut title, true)?;
            Note::of_empty_rows(&title).into_iter().for_each(&mut *note);
            note(Note::skipped("title", title.number, &title.text));
        }
        if !matches!(layout, TextLayout::Judge { has_count: false, .. }) {
            lines.peek(0)?.and_then(Note::of_empty_rows).into_iter().for_each(&mut *note);
        }
        let own_format = self.options.format.unwrap_or(Format::Matrix);
        let (format, cases) = match layout {
            TextLayout::Table(table) => (own_format, Cases::Table(Some(table))),
            TextLayout::Lists if self.options.skip_columns.unwrap_or(0) > 0 => {
                return Err(ReadError::of_input(Cause::Expected(
                    "a table: a list has no columns to skip".into(),
                )));
            }
            TextLayout::Lists => (own_format, Cases::Lists(Lists::default())),
            TextLayout::Judge { format, has_count } => {
                (format, Cases::Headed(Headed::judge(format, has_count, lines)?))
            }
            TextLayout::Map => (
                Format::MovingAi,
                Cases::Headed(Headed::single(Format::MovingAi, headers::map(lines, note)?)),
            ),
            TextLayout::Raster => {
                let header = raster::header(lines, &mut self.options)?;
                self.placement = Some(header.placement);
                self.skip_rows()?;
                (Format::Raster, Cases::Raster(Some(header)))
            }
        };
        self.format = Some(format);
        Ok(cases)
    }

    /// Drops the lines that the options say, but stops at a raster's header: it tells of walls.
    fn skip_rows(&mut self) -> Result<(), ReadError> {
        let (last, mut dropped) = (self.options.skip_rows.unwrap_or(0), Line::default());
        while self.lines.peek(0)?.is_some_and(|line| line.number <= last)
            && !raster::opens(&mut self.lines, 0)?
        {
            self.lines.next(&mut dropped, true)?;
        }
        Ok(())
    }
}

impl<R: Read, T: Readable> Iterator for Reader<R, T> {
    type Item = Result<T, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true).transpose()
    }
}

impl<R: Read, T: Readable> FusedIterator for Reader<R, T> {}

impl<R, T> fmt::Debug for Reader<R, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.options)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

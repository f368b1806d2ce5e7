//! Bytes to lines that are not blank or empty rows, whatever the encoding and the line ends.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use crate::text::decode::{Decoder, decoder};
use crate::text::line::{EmptyRows, LONGEST_PIECE, Line, separates};
use crate::text::markup::{self, Kind};
use crate::{Format, Note, ReadError, ReadOptions};

/// The buffer starts small, for small inputs, and doubles while reads keep filling it.
const FIRST_BUFFER: usize = 16 << 10;
/// It stops at a size that stays in the cache, unless one line needs more.
const FULL_BUFFER: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fetched {
    Line,
    End,
    /// The next line is not here yet, and the caller would not wait.
    NotYet,
}

pub(crate) struct LineReader<R> {
    input: Decoder<R>,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is unread, and its first `searched` bytes hold no line end.
    start: usize,
    end: usize,
    searched: usize,
    has_ended: bool,
    /// A carriage return ends a line at once. A line feed that follows it is then skipped.
    after_return: bool,
    /// Where `buffer[start]` is.
    number: u64,
    column: usize,
    peeked: VecDeque<Line>,
    /// Those since the last line that was handed out.
    empty_rows: Option<EmptyRows>,
    /// The lines since then that count toward [`Line::gap_above`].
    gap: u64,
    /// A note on the first comment, until it is taken. Later ones get none.
    pub(crate) comment: Option<Note>,
    has_had_a_comment: bool,
    options: ReadOptions,
}

impl<R: Read> LineReader<R> {
    pub(crate) fn new(input: R, options: ReadOptions) -> Self {
        Self {
            input: decoder(input),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            searched: 0,
            has_ended: false,
            after_return: false,
            number: 1,
            column: 1,
            peeked: VecDeque::new(),
            empty_rows: None,
            gap: 0,
            comment: None,
            has_had_a_comment: false,
            options,
        }
    }

    /// Whether the input, of which nothing has been taken, starts with `magic`.
    pub(crate) fn starts_with(&mut self, magic: &[u8]) -> Result<bool, ReadError> {
        while self.end < magic.len()
            && magic.starts_with(&self.buffer[..self.end])
            && !self.has_ended
        {
            self.fill()?;
        }
        Ok(self.buffer[..self.end].starts_with(magic))
    }

    /// The rest of the input, which is not text.
    #[cfg(feature = "npy")]
    pub(crate) fn bytes(&mut self) -> impl Read {
        self.buffer[self.start..self.end].chain(&mut self.input)
    }

    /// Tells of `line`, if it is the first comment.
    pub(crate) fn skip_comment(&mut self, line: &Line) {
        if !std::mem::replace(&mut self.has_had_a_comment, true) {
            self.comment = Some(Note::skipped("comments, from", line));
        }
    }

    /// Puts the next line into `line`, reusing its memory.
    pub(crate) fn next(&mut self, line: &mut Line, wait: bool) -> Result<Fetched, ReadError> {
        match self.peeked.pop_front() {
            Some(peeked) => {
                *line = peeked;
                Ok(Fetched::Line)
            }
            None => self.fetch(line, wait),
        }
    }

    /// Waits for the line that is `ahead` of the next one, and leaves it unread.
    pub(crate) fn peek(&mut self, ahead: usize) -> Result<Option<&Line>, ReadError> {
        while self.peeked.len() <= ahead {
            let mut line = Line::default();
            if self.fetch(&mut line, true)? == Fetched::End {
                return Ok(None);
            }
            self.peeked.push_back(line);
        }
        Ok(self.peeked.get(ahead))
    }

    /// Like [`peek`](Self::peek) for the next line, but only the copy tells of the empty rows above.
    pub(crate) fn peek_past_empty_rows(&mut self) -> Result<Option<Line>, ReadError> {
        let line = self.peek(0)?.cloned();
        self.peeked.iter_mut().take(1).for_each(|line| line.empty_rows_above = None);
        Ok(line)
    }

    /// The fast path. Offers `take` up to `most` buffered lines of exactly `width` bytes, until it
    /// declines one, and returns how many it took. It must decline bytes that hold a line end.
    #[inline]
    pub(crate) fn take_clean(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        if !self.peeked.is_empty() || self.empty_rows.is_some() || self.options.skip_columns > 0 {
            return 0;
        }
        self.skip_line_feed();
        let (mut unread, mut taken) = (&self.buffer[self.start..self.end], 0);
        while taken < most {
            match unread.split_at_checked(width) {
                Some((row, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) if take(row) => {
                    unread = rest
                }
                _ => break,
            }
            taken += 1;
        }
        if taken > 0 {
            (self.start, self.searched) = (self.end - unread.len(), 0);
            self.number += taken as u64;
        }
        taken
    }

    /// An empty line that stands for the place where reading has got to.
    pub(crate) fn here(&self) -> Line {
        let (number, first_column, empty_rows_above) = (self.number, self.column, self.empty_rows);
        Line { number, first_column, empty_rows_above, ..Line::default() }
    }

    fn fetch(&mut self, line: &mut Line, wait: bool) -> Result<Fetched, ReadError> {
        loop {
            self.skip_line_feed();
            let unread = &self.buffer[self.start..self.end];
            // The longest piece, and the byte after it, which may end the line.
            let piece = &unread[..unread.len().min(LONGEST_PIECE + 1)];
            let line_end =
                memchr::memchr2(b'\n', b'\r', &piece[self.searched..]).map(|at| self.searched + at);
            let is_cut = line_end.is_none() && unread.len() > LONGEST_PIECE;
            let length = match line_end {
                Some(length) => length,
                None if is_cut => character_start(unread, LONGEST_PIECE),
                None if self.has_ended && unread.is_empty() => return Ok(Fetched::End),
                None if self.has_ended => unread.len(),
                None => {
                    self.searched = piece.len();
                    if !wait {
                        return Ok(Fetched::NotYet);
                    }
                    self.fill()?;
                    continue;
                }
            };
            line.text.clear();
            // The strict check is several times as fast as the lossy one.
            match str::from_utf8(&unread[..length]) {
                Ok(text) => line.text.push_str(text),
                Err(_) => line.text.push_str(&String::from_utf8_lossy(&unread[..length])),
            }
            (line.number, line.first_column, line.is_cut) = (self.number, self.column, is_cut);
            self.after_return = line_end.is_some_and(|at| unread[at] == b'\r');
            (self.start, self.searched) =
                (self.start + length + usize::from(line_end.is_some()), 0);
            (self.number, self.column) =
                if is_cut { (self.number, line.end_column()) } else { (self.number + 1, 1) };
            if line.number > self.options.skip_rows && self.keeps(line)? {
                return Ok(Fetched::Line);
            }
        }
    }

    /// Cleans `line`, and says whether anything is left to read in it.
    fn keeps(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        let are_numbers = matches!(self.options.format, Some(Format::Costs | Format::Square));
        let kind = markup::strip(line, &self.options.legend, are_numbers);
        if kind == Kind::Comment {
            line.require_whole()?;
            self.skip_comment(line);
        }
        if kind != Kind::Text {
            return Ok(false);
        }
        // A line of spaces is a row if the legend has the space.
        let is_content = |(_, symbol)| !separates(symbol) || self.options.legend.has(symbol);
        if line.is_cut || line.first_column > 1 || line.symbols().any(is_content) {
            (line.empty_rows_above, line.gap_above) =
                (self.empty_rows.take(), std::mem::take(&mut self.gap));
            let cause = "--skip-columns leaves nothing of this line; --skip-rows drops a title";
            return if line.drop_fields(self.options.skip_columns) {
                Ok(true)
            } else {
                Err(ReadError::on(line, cause))
            };
        }
        self.gap += 1;
        let is_blank = line.visible().next().is_none();
        if !is_blank || line.text.contains('\t') {
            let none = EmptyRows { first: line.number, count: 0, are_tabs: true };
            let rows = self.empty_rows.get_or_insert(none);
            rows.count += 1;
            rows.are_tabs &= is_blank;
        }
        Ok(false)
    }

    fn skip_line_feed(&mut self) {
        if self.after_return && self.start < self.end {
            self.start += usize::from(self.buffer[self.start] == b'\n');
            self.after_return = false;
        }
    }

    /// Reads once, so that it waits no longer than the input makes it.
    fn fill(&mut self) -> Result<(), ReadError> {
        let was_full = self.end == self.buffer.len();
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if was_full && (self.buffer.len() < FULL_BUFFER || self.end == self.buffer.len()) {
            self.buffer.resize((2 * self.buffer.len()).max(FIRST_BUFFER), 0);
        }
        let room = self.buffer.len().min(self.end + FULL_BUFFER);
        match self.input.read(&mut self.buffer[self.end..room]) {
            Ok(0) => self.has_ended = true,
            Ok(count) => self.end += count,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(ReadError::io(&self.here(), error)),
        }
        Ok(())
    }
}

/// The start of the UTF-8 character that holds `bytes[at]`.
fn character_start(bytes: &[u8], at: usize) -> usize {
    (at - 3..=at).rfind(|&index| bytes[index] & 0xC0 != 0x80).unwrap_or(at)
}

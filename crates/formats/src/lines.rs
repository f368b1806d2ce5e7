//! Bytes to lines that are not blank, whatever the encoding and the line ends.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use crate::ReadError;
use crate::decode::{Decoder, decoder};

/// The buffer starts small, for small inputs, and doubles while reads keep filling it.
const FIRST_BUFFER: usize = 16 << 10;
/// It stops at a size that stays in the cache, unless one line needs more.
const FULL_BUFFER: usize = 256 << 10;
/// A line is handed out in pieces of this size. The widest row fits, with separators and quotes.
const LONGEST_PIECE: usize = 8 << 20;

#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) number: u64,
    /// The column of the first character: 1, except in a later piece of a long line.
    pub(crate) first_column: usize,
    /// Whether the line goes on in another piece.
    pub(crate) is_cut: bool,
}

impl Line {
    /// Each character that takes up room, with its column.
    pub(crate) fn symbols(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        (self.first_column..).zip(self.text.chars()).filter(|&(_, symbol)| {
            !matches!(symbol, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
        })
    }

    /// The symbols that are not white space.
    pub(crate) fn visible(&self) -> impl Iterator<Item = (usize, char)> + Clone {
        self.symbols().filter(|(_, symbol)| !symbol.is_whitespace())
    }

    /// The column after the last character.
    pub(crate) fn end_column(&self) -> usize {
        self.first_column + self.text.chars().count()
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fetched {
    Line,
    End,
    /// The next line is not here yet, and the caller would not wait.
    NotYet,
}

pub(crate) struct Lines<R> {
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
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(input: R) -> Self {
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

    /// The fast path. Offers `take` up to `most` buffered lines of exactly `width` bytes, until it
    /// declines one, and returns how many it took. It must decline bytes that hold a line end.
    #[inline]
    pub(crate) fn take_clean(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(&[u8]) -> bool,
    ) -> usize {
        if !self.peeked.is_empty() {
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
        Line { number: self.number, first_column: self.column, ..Line::default() }
    }

    fn fetch(&mut self, line: &mut Line, wait: bool) -> Result<Fetched, ReadError> {
        loop {
            self.skip_line_feed();
            let unread = &self.buffer[self.start..self.end];
            let piece = &unread[..unread.len().min(LONGEST_PIECE)];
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
            line.text.push_str(&String::from_utf8_lossy(&unread[..length]));
            (line.number, line.first_column, line.is_cut) = (self.number, self.column, is_cut);
            self.after_return = line_end.is_some_and(|at| unread[at] == b'\r');
            (self.start, self.searched) =
                (self.start + length + usize::from(line_end.is_some()), 0);
            (self.number, self.column) =
                if is_cut { (self.number, line.end_column()) } else { (self.number + 1, 1) };
            if is_cut || line.visible().next().is_some() {
                return Ok(Fetched::Line);
            }
        }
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

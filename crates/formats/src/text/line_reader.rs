//! Bytes to lines that are not blank or empty rows, whatever the encoding and the line ends.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use crate::text::comments::Comments;
use crate::text::decode::{Decoder, decoder};
use crate::text::line::{EmptyRows, LONGEST_PIECE, Line};
use crate::{Cause, ReadError, ReadOptions};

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
    columns_before: usize,
    peeked: VecDeque<Line>,
    /// Those since the last line that was handed out.
    empty_rows: Option<EmptyRows>,
    /// The lines since then that count toward [`Line::gap_above`].
    gap: u64,
    pub(crate) comments: Comments,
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
            columns_before: 0,
            peeked: VecDeque::new(),
            empty_rows: None,
            gap: 0,
            comments: Comments::default(),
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
    /// declines one, and returns how many it took. It must decline bytes that hold a line end. It is
    /// also given all that is buffered from the start of that line on.
    #[inline]
    pub(crate) fn take_clean(
        &mut self,
        width: usize,
        most: usize,
        mut take: impl FnMut(&[u8], &[u8]) -> bool,
    ) -> usize {
        if !self.peeked.is_empty() || self.empty_rows.is_some() {
            return 0;
        }
        self.skip_line_feed();
        let (mut unread, mut taken) = (&self.buffer[self.start..self.end], 0);
        while taken < most {
            match unread.split_at_checked(width) {
                Some((row, [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..]))
                    if take(row, unread) =>
                {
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

    /// The fast path for a judge's header. If the next line is buffered, and is two small numbers with one space
    /// between them, it offers those to `take`. If that takes them, the line is read into `line`.
    #[inline]
    pub(crate) fn take_two_numbers<T>(
        &mut self,
        line: &mut Line,
        take: impl FnOnce(usize, usize) -> Option<T>,
    ) -> Option<T> {
        if !self.peeked.is_empty() || self.empty_rows.is_some() {
            return None;
        }
        self.skip_line_feed();
        let unread = &self.buffer[self.start..self.end];
        let (first, [b' ', rest @ ..]) = small_number(unread)? else { return None };
        let (second, ending @ ([b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..])) =
            small_number(rest)?
        else {
            return None;
        };
        let taken = take(first, second)?;
        let mut text = std::mem::take(&mut line.text);
        text.clear();
        text.extend(unread[..unread.len() - ending.len()].iter().copied().map(char::from));
        *line = Line {
            text,
            number: self.number,
            gap_above: std::mem::take(&mut self.gap),
            ..Line::default()
        };
        self.start = self.end - rest.len();
        self.searched = 0;
        self.number += 1;
        Some(taken)
    }

    /// An empty line that stands for the place where reading has got to.
    pub(crate) fn here(&self) -> Line {
        let (number, columns_before, empty_rows_above) =
            (self.number, self.columns_before, self.empty_rows);
        Line { number, columns_before, empty_rows_above, ..Line::default() }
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
                None if is_cut => between_fields(&unread[..LONGEST_PIECE]),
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
            (line.number, line.columns_before, line.is_cut) =
                (self.number, self.columns_before, is_cut);
            self.after_return = line_end.is_some_and(|at| unread[at] == b'\r');
            (self.start, self.searched) =
                (self.start + length + usize::from(line_end.is_some()), 0);
            if is_cut {
                self.columns_before += line.text.chars().count();
            } else {
                (self.number, self.columns_before) = (self.number + 1, 0);
            }
            if self.keeps(line)? {
                return Ok(Fetched::Line);
            }
        }
    }

    /// Cleans `line`, and says whether anything is left to read in it.
    fn keeps(&mut self, line: &mut Line) -> Result<bool, ReadError> {
        line.remove_invisibles();
        if self.comments.strip(line, &self.options)? {
            return Ok(false);
        }
        // A line of spaces is a row if the legend has the space.
        let legend = &self.options.legend;
        let is_content = |it: char| !it.is_whitespace() && !",;|\"".contains(it) || legend.has(it);
        if line.is_cut || line.columns_before > 0 || line.text.contains(is_content) {
            (line.empty_rows_above, line.gap_above) =
                (self.empty_rows.take(), std::mem::take(&mut self.gap));
            return Ok(true);
        }
        self.gap += 1;
        let is_blank = line.text.trim().is_empty();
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
            Err(error) => return Err(ReadError::on(&self.here(), Cause::Io(error))),
        }
        Ok(())
    }
}

/// The number of up to four digits that `bytes` start with, and what follows it.
#[inline]
fn small_number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let length = bytes.iter().take(4).take_while(|byte| byte.is_ascii_digit()).count();
    let (digits, rest) = bytes.split_at(length);
    (length > 0)
        .then(|| (digits.iter().fold(0, |sum, digit| 10 * sum + usize::from(digit - b'0')), rest))
}

/// Where to cut a `piece` of a long line so that no field is split.
fn between_fields(piece: &[u8]) -> usize {
    let last = memchr::memrchr(b',', piece).or_else(|| memchr::memrchr(b' ', piece));
    last.map_or(piece.len(), |separator| separator + 1)
}

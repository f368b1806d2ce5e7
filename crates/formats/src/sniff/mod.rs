//! Finding the dialect of a text from its first few lines, which stay unread.

mod labels;
#[cfg(test)]
mod tests;

use std::io::Read;

use crate::cells::alphabet::Letters;
use crate::parse::headers::{self, HeaderNumbers};
use crate::parse::{raster, statement};
use crate::text::fields::{in_brackets, is_rule};
use crate::text::line::{Line, is_words};
use crate::text::line_reader::LineReader;
use crate::{Cause, Format, ReadError, ReadOptions, Separator, Setting};

pub(crate) use labels::{IndexColumn, TableShape, counts_from_zero, looks_like_labels};

/// With more lines of words than this at its top, a text is not taken for a grid.
const MOST_TITLES: usize = 3;
/// A `u64` has at most this many digits, so a longer line is no count.
const LONGEST_COUNT: usize = 20;
/// Squares are looked through up to their judge's limits. More of them, or larger ones, need their format named.
const MOST_SQUARES: usize = 100;
const LARGEST_SQUARE: usize = 125;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// The lines of words at the top.
    pub(crate) titles: usize,
    pub(crate) layout: TextLayout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextLayout {
    Judge { format: Format, has_count: bool },
    Map,
    Raster,
    Lists,
    Table(TableShape),
}

/// The top of a text. It waits for a line only when that is asked for, so that a case which is
/// typed in is answered as soon as it is whole.
struct Head<'a, R> {
    lines: &'a mut LineReader<R>,
    options: &'a ReadOptions,
}

/// The dialect of the text that starts at the next of the `lines`.
pub(crate) fn sniff(
    lines: &mut LineReader<impl Read>,
    options: &ReadOptions,
) -> Result<Dialect, ReadError> {
    let mut head = Head { lines, options };
    let top = head.line(0)?.ok_or_else(|| ReadError::of_input(Cause::Empty))?;
    for titles in 0..=MOST_TITLES {
        let Some(line) = head.line(titles)? else { break };
        refuse_other_kinds(&top, &line)?;
        if let Some(layout) = head.layout(titles, &line)? {
            return Ok(Dialect { titles, layout });
        }
    }
    Err(if top.text.contains(char::REPLACEMENT_CHARACTER) {
        ReadError::on(&top, Cause::NotText)
    } else {
        ReadError::on(&top, Cause::NoGrid).or("to drop lines", Setting::SkipRows(top.number))
    })
}

impl<R: Read> Head<'_, R> {
    fn line(&mut self, at: usize) -> Result<Option<Line>, ReadError> {
        Ok(self.lines.peek(at)?.cloned())
    }

    /// The layout that starts with `line`, which is `at` lines down; or `None` if that is a title.
    fn layout(&mut self, at: usize, line: &Line) -> Result<Option<TextLayout>, ReadError> {
        let options = self.options;
        if let Some(layout) = self.layout_other_than_table(at)? {
            return Ok(Some(layout));
        }
        let below = self.line(at + 1)?;
        if below.is_none() && options.format.is_none() && may_be_a_size(line, options) {
            return Err(ReadError::on(line, Cause::LoneLine));
        }
        let may_be_title = may_be_title(line, options);
        let is_never_a_table =
            !matches!(options.format, None | Some(Format::Matrix | Format::Costs));
        if is_never_a_table || may_be_title && self.layout_other_than_table(at + 1)?.is_some() {
            return Ok(None);
        }
        // Enough rows to see 0, 1, 2 down a column, under a header and a Markdown rule.
        let mut lines = Vec::new();
        for ahead in at..at + 5 {
            lines.extend(self.line(ahead)?);
        }
        Ok(labels::table(&lines, may_be_title, options)?.map(TextLayout::Table))
    }

    fn layout_other_than_table(&mut self, at: usize) -> Result<Option<TextLayout>, ReadError> {
        let (Some(line), options) = (self.line(at)?, self.options) else { return Ok(None) };
        let is_title = may_be_title(&line, options);
        let has_count = matches!(HeaderNumbers::of(&line.text), HeaderNumbers::One(_));
        Ok(match options.format {
            None | Some(Format::Costs | Format::Raster) if raster::opens(self.lines, at)? => {
                Some(TextLayout::Raster)
            }
            None | Some(Format::MovingAi) if self.opens_map(at, &line)? => Some(TextLayout::Map),
            Some(Format::MovingAi) => (!is_title).then_some(TextLayout::Map),
            Some(Format::Raster) => (!is_title).then_some(TextLayout::Raster),
            Some(format @ (Format::Algospot | Format::Jailbreak | Format::Square)) => {
                let has_count = has_count && format != Format::Square;
                (!is_title).then_some(TextLayout::Judge { format, has_count })
            }
            _ if self.opens_lists(at, &line)? => Some(TextLayout::Lists),
            None if options.skip_columns.unwrap_or(0) == 0 && self.opens_squares(at)? => {
                Some(TextLayout::Judge { format: Format::Square, has_count: false })
            }
            None if options.skip_columns.unwrap_or(0) == 0 && self.opens_judge(at, &line)? => {
                Some(TextLayout::Judge {
                    format: self.judge(at + usize::from(has_count))?,
                    has_count,
                })
            }
            _ => None,
        })
    }

    /// A title such as `Type A` has no other line of a map's header under it.
    fn opens_map(&mut self, at: usize, line: &Line) -> Result<bool, ReadError> {
        let key = |line: &Line| {
            headers::entry(line)
                .filter(|(key, _)| ["type", "height", "width"].contains(&&**key))
                .map(|(key, _)| key)
        };
        let Some(first) = key(line) else { return Ok(false) };
        let second = self.line(at + 1)?.as_ref().and_then(key);
        Ok(line.text.to_lowercase().contains("octile") || second.is_some_and(|it| it != first))
    }

    /// `A =` may name rows as well as a list, and `k = 2` may stand above a list.
    fn opens_lists(&mut self, at: usize, line: &Line) -> Result<bool, ReadError> {
        let legend = &self.options.legend;
        if legend.has('[') || legend.has('(') || in_brackets(&line.text).is_some() {
            return Ok(false);
        }
        let lines = if line.text.contains('=') && !legend.has('=') { 4 } else { 1 };
        for ahead in at..at + lines {
            let opens = |line: &Line| {
                statement::opening(line.text.trim_start()).is_some()
                    && in_brackets(&line.text).is_none()
            };
            if self.lines.peek(ahead)?.is_some_and(opens) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the text has the very shape of an input of Baekjoon 4485: a line `N` above N rows of N
    /// numbers, for each case, and then a line `0`. No other format has that shape.
    fn opens_squares(&mut self, mut at: usize) -> Result<bool, ReadError> {
        for cases in 0..=MOST_SQUARES {
            let side = match self.lines.peek(at)?.map(|line| line.text.trim().parse()) {
                Some(Ok(0)) => return Ok(cases > 0),
                Some(Ok(side @ 2..=LARGEST_SQUARE)) => side,
                _ => break,
            };
            for row in at + 1..=at + side {
                let is_row = |line: &Line| {
                    line.text.split_whitespace().count() == side
                        && line.text.chars().all(|it| it.is_ascii_digit() || it.is_whitespace())
                };
                if !self.lines.peek(row)?.is_some_and(is_row) {
                    return Ok(false);
                }
            }
            at += side + 1;
        }
        Ok(false)
    }

    /// Whether `line` is a count or a header. The rows of a table are all bare or all separated,
    /// whereas a count has a header under it, and the header `1 1` a single cell.
    fn opens_judge(&mut self, at: usize, line: &Line) -> Result<bool, ReadError> {
        let options = self.options;
        Ok(match HeaderNumbers::of(&line.text) {
            HeaderNumbers::One("0") | HeaderNumbers::Other => false,
            HeaderNumbers::One(_) => self
                .line(at + 1)?
                .is_some_and(|it| matches!(HeaderNumbers::of(&it.text), HeaderNumbers::Two(..))),
            HeaderNumbers::Two("0", other) => {
                !other.chars().all(|it| "01".contains(it)) && !is_bit(other, options)
            }
            HeaderNumbers::Two(first, second)
                if is_bit(first, options) && is_bit(second, options) =>
            {
                let is_bare = |below: Line| {
                    Separator::of(&below.text, options) == Separator::None
                        && !below.text.contains([',', ';'])
                        && !(line.text.trim().contains('\t') && below.text.contains('\t'))
                };
                second != "0" && self.line(at + 1)?.is_some_and(is_bare)
            }
            // Numbers in quotes above cells that have none are names.
            HeaderNumbers::Two(..) if line.text.contains('"') => {
                self.line(at + 1)?.is_none_or(|below| {
                    below.text.contains('"')
                        || Separator::of(&below.text, options) == Separator::None
                })
            }
            HeaderNumbers::Two(..) => true,
        })
    }

    /// The judge whose alphabet the row under this `header` uses.
    fn judge(&mut self, header: usize) -> Result<Format, ReadError> {
        // A bad header is refused at once, so do not wait for a row under it.
        let is_valid = self.lines.peek(header)?.is_some_and(
            |line| matches!(HeaderNumbers::of(&line.text), HeaderNumbers::Two(a, b) if headers::size(line, a, b).is_ok()),
        );
        let row = if is_valid { self.lines.peek(header + 1)? } else { None };
        Ok(match row.and_then(|row| row.text.chars().find_map(Letters::of)) {
            Some(Letters::Prison) => Format::Jailbreak,
            _ => Format::Algospot,
        })
    }
}

/// Whether a number is a cell where the cells are not costs.
fn is_bit(field: &str, options: &ReadOptions) -> bool {
    matches!(field, "0" | "1") || field.parse().is_ok_and(|it| options.legend.number(it).is_some())
}

/// Whether a line with nothing under it may be a count with no cases, or a header with no rows.
fn may_be_a_size(line: &Line, options: &ReadOptions) -> bool {
    match HeaderNumbers::of(&line.text) {
        HeaderNumbers::One(count) => {
            count.len() <= LONGEST_COUNT
                && (count == "0" || !count.starts_with('0'))
                && count.chars().all(|it| "01".contains(it) || options.legend.has(it))
                && !line.text.contains([',', ';'])
        }
        HeaderNumbers::Two(first, second) => first != "0" && second != "0",
        HeaderNumbers::Other => false,
    }
}

/// Words, a name such as `A =`, or a Markdown rule whose header was dropped.
fn may_be_title(line: &Line, options: &ReadOptions) -> bool {
    let is_name = line.text.trim_end().ends_with('=') && !options.legend.has('=');
    let is_rule = is_rule(&line.text) && !options.legend.has('-');
    options.skip_rows != Some(0)
        && !line.is_cut
        && (is_name || is_rule || is_words(&line.text, options))
}

/// Names the kind of text that starts with `top` and has `line`, if it is one that is no grid.
fn refuse_other_kinds(top: &Line, line: &Line) -> Result<(), ReadError> {
    let has_controls = || line.text.contains(|it: char| it.is_control() && !it.is_whitespace());
    if let Some(at) = line.text.find('\0') {
        Err(ReadError::at(line, &line.text[at..], Cause::NotText))
    } else if top.text.contains(char::REPLACEMENT_CHARACTER) && has_controls() {
        Err(ReadError::on(top, Cause::NotText))
    } else if top.text.trim_start().starts_with("version") && line.text.contains(".map") {
        Err(ReadError::on(top, Cause::Scenario))
    } else {
        Ok(())
    }
}

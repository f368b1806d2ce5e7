//! Comments and code fences.

use crate::cells::alphabet::Letters;
use crate::text::line::{Line, is_words};
use crate::{Cause, Note, ReadError, ReadOptions};

/// Follows a text far enough to know whether `#` is a cell in it, or starts a comment.
#[derive(Debug, Default)]
pub(crate) struct Comments {
    /// A note on the first comment, until it is taken. Later ones get none.
    pub(crate) note: Option<Note>,
    has_had_one: bool,
    first_row: FirstRow,
    /// The error for a comment such as `# S . #`, should `#` turn out to be a cell after all.
    bad_row: Option<ReadError>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum FirstRow {
    #[default]
    NotYet,
    /// It starts with `.`, `#`, `*` or `$`.
    Drawn,
    Other,
}

impl Comments {
    /// Takes any comment or fence off `line`, and says whether the whole line was a comment.
    pub(crate) fn strip(
        &mut self,
        line: &mut Line,
        options: &ReadOptions,
    ) -> Result<bool, ReadError> {
        if line.text.trim_start().starts_with("```") && !options.legend.has('`') {
            line.text.clear();
        }
        let mut starts = memchr::memchr2_iter(b'#', b'/', line.text.as_bytes());
        // Only the first sign is tried, apart from cells in quotes: that keeps the time linear.
        let start = starts.find(|&at| !line.text[..at].ends_with(['"', '\'']));
        if let Some(start) = start.filter(|&at| self.starts_at(line.text.split_at(at), options)) {
            line.require_whole()?;
            if line.text[..start].trim().is_empty() {
                self.skip(line, options);
                return Ok(true);
            }
            line.text.truncate(start);
        }
        if self.first_row == FirstRow::NotYet
            && let Some(first) = line.text.trim_start().chars().next()
            && !is_words(&line.text, options)
        {
            let is_drawn = !options.has_costs() && Letters::of(first) == Some(Letters::Prison);
            self.first_row = if is_drawn { FirstRow::Drawn } else { FirstRow::Other };
            return self.bad_row.take().filter(|_| is_drawn).map_or(Ok(false), Err);
        }
        Ok(false)
    }

    fn starts_at(&self, (before, comment): (&str, &str), options: &ReadOptions) -> bool {
        let legend = &options.legend;
        if comment.starts_with("//") {
            return !legend.has('/') && before.chars().last().is_none_or(|it| " \t,;".contains(it));
        }
        if !comment.starts_with("# ") || legend.has('#') || self.first_row == FirstRow::Drawn {
            return false;
        }
        let has_letter = comment.contains(|it: char| it.is_alphabetic() && !legend.has(it));
        match before.trim_end_matches([' ', '\t', ',']).chars().last() {
            Some(last) => has_letter && (last.is_ascii_digit() || "[]{}()".contains(last)),
            None if self.first_row == FirstRow::Other => has_letter,
            None if options.has_costs() => comment.contains(|it| it != '#' && it != ' '),
            None => {
                has_letter || comment.contains(|it: char| it.is_ascii_digit() && !legend.has(it))
            }
        }
    }

    fn skip(&mut self, line: &Line, options: &ReadOptions) {
        if !std::mem::replace(&mut self.has_had_one, true) {
            self.note = Some(Note::skipped("comments, from", line.number, &line.text));
        }
        let text = line.text.trim_start();
        if self.bad_row.is_none()
            && text.starts_with('#')
            && !is_words(text, options)
            && let Some((at, symbol)) = text.char_indices().find(|(_, it)| it.is_alphanumeric())
        {
            let cause = Cause::Symbol { symbol, cells: Letters::Prison.in_words() };
            self.bad_row = Some(ReadError::at(line, &text[at..], cause));
        }
    }
}

//! Setting aside whatever stands above the grid, before its format is told.

use std::io::Read;

use crate::cells::alphabet::Letters;
use crate::cells::field;
use crate::cells::legend::{Legend, TERRAIN};
use crate::layouts::map_header;
use crate::pastes::labels::Labels;
use crate::pastes::statement::{Kind, Statement};
use crate::text::line::{Line, separates};
use crate::text::line_reader::LineReader;
use crate::{Format, Note, ReadError, ReadOptions};

/// With more lines of words than this at its top, a text is not taken for a grid.
const MOST_TITLES: usize = 3;
const NOT_TEXT: &str = "the input is binary, or in an encoding other than UTF-8 and UTF-16";

#[derive(Debug, Default)]
pub(crate) struct Preamble {
    pub(crate) titles: Vec<Line>,
    pub(crate) labels: Labels,
    pub(crate) notes: Vec<Note>,
}

impl Preamble {
    /// Reads past titles, empty rows and a table's header. It succeeds only if a line is left.
    pub(crate) fn skip(
        lines: &mut LineReader<impl Read>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (mut this, mut line) = (Self::default(), Line::default());
        let first = loop {
            let Some(next) = lines.peek_past_empty_rows()? else { return Err(this.no_grid()) };
            this.notes.extend(Note::of_empty_rows(&next));
            this.refuse_other_kinds(&next)?;
            if map_header::opens(lines)? {
                break next;
            }
            if matches!(options.format, None | Some(Format::Matrix | Format::Costs)) {
                this.labels = Labels::find(lines, &next, options)?;
            }
            if this.labels != Labels::default() || !stands_above(&next, lines, options)? {
                break next;
            }
            if this.titles.len() == MOST_TITLES {
                return Err(this.no_grid());
            }
            lines.next(&mut line, true)?;
            this.notes.push(Note::skipped("title", &next));
            this.titles.push(next);
        };
        if this.labels.header.is_some() {
            lines.next(&mut line, true)?;
            this.notes.push(Note::skipped("header", &first));
        }
        if this.labels.has_index {
            let text = "skipped the first column, as an index";
            this.notes.extend(lines.peek(0)?.map(|row| Note::new(row, text.into())));
        }
        Ok(this)
    }

    /// Names the kind of text that goes on with `line`, if it is one that cannot be read.
    fn refuse_other_kinds(&self, line: &Line) -> Result<(), ReadError> {
        if let Some((column, _)) = line.symbols().find(|&(_, symbol)| symbol == '\0') {
            let cause = "the input is binary, not text (UTF-16 needs its byte-order mark)";
            return Err(ReadError::at(line, column, cause));
        }
        let first = self.titles.first().unwrap_or(line);
        if !is_text(first) && line.visible().any(|(_, symbol)| symbol.is_control()) {
            return Err(ReadError::on(first, NOT_TEXT));
        }
        if first.fields().next() == Some("version") && line.text.contains(".map") {
            let cause = "this is a Moving AI scenario, not a map: give the .map file that it names, with --from and --to";
            return Err(ReadError::on(first, cause));
        }
        let is_numeric = |field| field::number(field).is_some() || field::is_ellipsis(field);
        if line.fields().all(is_numeric)
            && line.fields().next().is_some_and(|first| !field::is_ellipsis(first))
            && line.fields().any(field::is_ellipsis)
        {
            return Err(ReadError::on(line, field::ELIDED));
        }
        Ok(())
    }

    fn no_grid(&self) -> ReadError {
        match self.titles.first() {
            None => ReadError::on(&Line { number: 1, ..Line::default() }, "the input is empty"),
            Some(title) if !is_text(title) => ReadError::on(title, NOT_TEXT),
            Some(title) => ReadError::on(
                title,
                format!("these are words, and no grid follows within {MOST_TITLES} lines"),
            ),
        }
    }
}

fn is_text(line: &Line) -> bool {
    !line.text.contains(char::REPLACEMENT_CHARACTER)
}

/// Whether the next line, which is `line`, is a title, and not the first row of a grid.
fn stands_above(
    line: &Line,
    lines: &mut LineReader<impl Read>,
    options: &ReadOptions,
) -> Result<bool, ReadError> {
    let statement = Statement::at_top(line, &options.legend);
    if statement == Kind::Label {
        // `A =` may name rows as well as a list.
        let mut is_a_row = |ahead| {
            Ok::<_, ReadError>(lines.peek(ahead)?.is_none_or(|it| !it.text.contains(['[', '='])))
        };
        return Ok(is_a_row(1)? && is_a_row(2)?);
    }
    if !is_title(line, options) || matches!(statement, Kind::List(_)) {
        return Ok(false);
    }
    Ok(lines
        .peek(1)?
        .is_none_or(|below| !is_drawn(line, below, &options.legend) && !is_a_bad_row(line, below)))
}

/// Words, and not a mistyped row: `line` has more letters than cells.
pub(crate) fn is_title(line: &Line, options: &ReadOptions) -> bool {
    if line.is_cut || line.text.contains("[[") {
        return false;
    }
    let is_cell = |symbol: char| match symbol {
        _ if options.legend.has(symbol) => true,
        '2'..='9' => options.format == Some(Format::Costs),
        _ => Letters::of(symbol).is_some(),
    };
    // A title in a legacy encoding arrives as replacement characters.
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER;
    let cells = line.text.chars().filter(|&symbol| is_cell(symbol)).count();
    let letters = line.text.chars().filter(|&symbol| is_letter(symbol) && !is_cell(symbol)).count();
    let mut words = line.fields().filter(|field| field.contains(is_letter));
    // To skip `,a,b` would leave an index to be read as cells.
    let has_corner = line.text.starts_with([',', ';']) && !line.text.ends_with(separates);
    letters > cells.max(1)
        && !words.all(|word| field::unreadable(word).is_some() || field::number(word).is_some())
        && !has_corner
}

/// Whether `line` is the top of a maze or a map, such as `XXXX`, `TTWW` or `S.E`, and not a word.
fn is_drawn(line: &Line, below: &Line, legend: &Legend) -> bool {
    let mut foreign = line.text.chars().filter(|&it| !TERRAIN.contains(it) && !legend.has(it));
    let first = foreign.next();
    let has_no_word = line.text.split(['.', '#', '*', '0', '1']).all(|run| run.len() <= 1);
    (has_no_word || foreign.all(|symbol| Some(symbol) == first))
        && below.end_column() == line.end_column()
}

/// Whether `line` is as wide as the row `below`, and has no words but missing values and stray
/// letters, as `NA,X,3` does; or words in one cell only, as `about 1,0,1` does.
fn is_a_bad_row(line: &Line, below: &Line) -> bool {
    let by_marks = below.has_marks();
    let width = line.table_fields(by_marks).count();
    let is_cell = |field: &str| field::number(field).is_some();
    let is_stray = |field: &str| field.chars().count() <= 1 || field::unreadable(field).is_some();
    let others = || {
        line.table_fields(by_marks)
            .map(|(field, _)| field.trim_matches('"'))
            .filter(|it| !is_cell(it))
    };
    width > 1
        && width == below.table_fields(by_marks).count()
        && (others().all(is_stray) && others().count() < width
            || others().all(|it| Some(it) == others().next())
                && (others().count() > 1 || by_marks && width > 2))
}

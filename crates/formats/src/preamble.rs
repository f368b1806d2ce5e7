//! Setting aside whatever stands above the grid, before its format is told.

use std::io::Read;

use crate::alphabet::{Letters, TERRAIN};
use crate::labels::Labels;
use crate::legend::Legend;
use crate::line::{Line, separates};
use crate::lines::Lines;
use crate::statement::Statement;
use crate::{Format, Note, ReadError, ReadOptions, field, map_header};

/// With more lines of words than this at its top, a text is not taken for a grid.
const MOST_TITLES: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct Preamble {
    pub(crate) titles: Vec<Line>,
    pub(crate) labels: Labels,
    pub(crate) notes: Vec<Note>,
}

impl Preamble {
    /// Reads past titles, empty rows and a table's header. It succeeds only if a line is left.
    pub(crate) fn skip(
        lines: &mut Lines<impl Read>,
        options: &ReadOptions,
    ) -> Result<Self, ReadError> {
        let (mut this, mut line) = (Self::default(), Line::default());
        let first = loop {
            let Some(next) = lines.peek_past_empty_rows()? else { return Err(this.no_grid()) };
            this.notes.extend(Note::of_empty_rows(&next));
            this.refuse_other_kinds(&next)?;
            if !is_title(&next, options)
                || map_header::opens(lines)?
                || Statement::of(next.symbols()).is_assignment()
                || is_drawn(&next, lines.peek(1)?, &options.legend)
                || has_one_bad_field(&next, lines.peek(1)?)
            {
                break next;
            }
            if this.titles.len() == MOST_TITLES {
                return Err(this.no_grid());
            }
            lines.next(&mut line, true)?;
            this.notes.push(Note::skipped("title", &next));
            this.titles.push(next);
        };
        if matches!(options.format, None | Some(Format::Matrix | Format::Costs)) {
            let two_is_a_cell = options.format == Some(Format::Costs) || options.legend.has('2');
            this.labels = Labels::find(lines, two_is_a_cell)?;
        }
        if this.labels.header.is_some() {
            lines.next(&mut line, true)?;
            this.notes.push(Note::skipped("header", &first));
        }
        if this.labels.has_index {
            let text = "skipped the first column, an index of 0, 1, 2 and so on";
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
        let is_text = |line: &Line| !line.text.contains(char::REPLACEMENT_CHARACTER);
        let first = self.titles.first().unwrap_or(line);
        if !is_text(first) && line.visible().any(|(_, symbol)| symbol.is_control()) {
            let cause = "the input is binary, or in an encoding other than UTF-8 and UTF-16";
            return Err(ReadError::on(first, cause));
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
            Some(title) if title.text.contains(char::REPLACEMENT_CHARACTER) => ReadError::on(
                title,
                "the input is binary, or in an encoding other than UTF-8 and UTF-16",
            ),
            Some(title) => ReadError::on(
                title,
                format!("these are words, and no grid follows within {MOST_TITLES} lines"),
            ),
        }
    }
}

/// Words, and not a mistyped row: `line` has more letters than cells.
pub(crate) fn is_title(line: &Line, options: &ReadOptions) -> bool {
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
    // NumPy writes a header so. Only among costs can that not be a row.
    let is_comment = matches!(options.format, Some(Format::Costs | Format::Square))
        && line.text.starts_with("# ")
        && !options.legend.has('#');
    (letters > cells.max(1) || is_comment)
        && !line.is_cut
        && !line.text.contains("[[")
        && !words.all(|word| field::unreadable(word).is_some())
        && !names_columns_beside_an_index(line)
}

/// As `,a,b` does. To skip it would leave the index to be read as cells.
fn names_columns_beside_an_index(line: &Line) -> bool {
    line.text.starts_with([',', ';']) && !line.text.ends_with(separates)
}

/// Whether `line` is the top of a maze or a map, such as `XXXX` or `TTWW`, and not a word.
fn is_drawn(line: &Line, below: Option<&Line>, legend: &Legend) -> bool {
    let mut foreign = line.text.chars().filter(|&it| !TERRAIN.contains(it) && !legend.has(it));
    let first = foreign.next();
    foreign.all(|symbol| Some(symbol) == first)
        && below.is_some_and(|below| below.end_column() == line.end_column())
}

/// Whether `line` is a table's first row with words in one cell, as `about 1,0,1` is above `0,0,1`.
fn has_one_bad_field(line: &Line, below: Option<&Line>) -> bool {
    const MARKS: [char; 3] = [',', ';', '\t'];
    let width = line.text.split(MARKS).count();
    let numbers = line.text.split(MARKS).filter(|it| field::number(it.trim()).is_some()).count();
    width > 2
        && numbers + 1 == width
        && below.is_some_and(|below| below.text.split(MARKS).count() == width)
}

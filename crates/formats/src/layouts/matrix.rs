//! One grid with no header, a row on each line.

use std::io::Read;

use gridbreak_core::{Case, Size};

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::numbers::size_error;
use crate::cells::row::{EMPTY_FIELD, LONG_FIELD, Row};
use crate::cells::spaces::{self, Spaces};
use crate::pastes::doubts;
use crate::pastes::labels::Labels;
use crate::pastes::statement::row_in_brackets;
use crate::text::line::Line;
use crate::text::line_reader::{Fetched, LineReader};
use crate::text::markup;
use crate::{Note, ReadError};

pub(crate) fn read(
    lines: &mut LineReader<impl Read>,
    labels: Labels,
    draft: &mut Draft,
    note: &mut dyn FnMut(Note),
) -> Result<Case, ReadError> {
    let mut top = Line::default();
    lines.next(&mut top, true)?;
    let is_tabbed_index = labels.has_index && top.text.contains('\t');
    let first = read_row(&mut top, labels.header, labels, draft)
        .map_err(|error| spaces::explain(error, &top, draft))?;
    if let Some(width) = labels.header.filter(|&width| width != first.cells) {
        return Err(first.misfit_error(&top, width, "the header names"));
    }
    let mut size = check_row(&first, &top, &first, 1)?;
    let is_bare = !first.is_separated() && !labels.has_index && first.open_end.is_none();

    // With no header, only the spacing can tell one double-spaced grid from two grids.
    let mut spacing = None;
    let (mut line, mut spaces) = (Line::default(), Spaces::default());
    loop {
        if spacing == Some(0) && is_bare {
            let most_rows = Size::MAX_SIDE.min(Size::MAX_CELLS / size.width());
            let rows = lines
                .take_clean(size.width(), most_rows - size.height(), |row| draft.push_clean(row));
            size = Size::new(size.width(), size.height() + rows)
                .map_err(|error| size_error(&line, 1, &error))?;
        }
        if lines.next(&mut line, true)? == Fetched::End {
            break;
        }
        if draft.letters() == Letters::Digits
            && line.text.trim_start().starts_with('#')
            && markup::comment(&line, draft.legend(), true).is_some()
        {
            lines.skip_comment(&line);
            continue;
        }
        line.require_no_gap(first.is_tab_separated() || is_tabbed_index)?;
        if *spacing.get_or_insert(line.gap_above) != line.gap_above {
            let cause = "the blank lines between rows are uneven: is this one grid, or two? A matrix is one grid; give several a header each";
            return Err(ReadError::on(&line, cause));
        }
        size = read_row(&mut line, Some(size.width()), labels, draft)
            .and_then(|row| match first.open_end {
                Some(column) if row.cells > first.cells => {
                    Err(ReadError::at(&top, column, EMPTY_FIELD))
                }
                _ => check_row(&row, &line, &first, size.height() + 1),
            })
            .map_err(|error| {
                let may_be_cost = |line: &Line| line.text.trim().parse::<u8>().is_ok();
                if draft.letters() == Letters::Costs && may_be_cost(&top) && may_be_cost(&line) {
                    return error.with_hint(doubts::ONE_COST_HINT);
                }
                let shown = if line.text.contains(' ') { &line } else { &top };
                spaces::explain(error, shown, draft)
            })?;
        if !matches!(draft.letters(), Letters::Digits | Letters::Costs) {
            spaces.watch(&top, &line);
        }
    }
    spaces
        .verdict(&top, draft)?
        .into_iter()
        .chain(Note::of_empty_rows(&lines.here()))
        .for_each(&mut *note);
    let case = draft.finish(size, false, &top)?;
    let remarks = match draft.letters() {
        Letters::Costs if is_bare && size.width() > 1 => {
            doubts::of_digits(case.grid()).into_iter().collect()
        }
        Letters::Digits if !doubts::may_be_from_pandas(&top, size) => Vec::new(),
        Letters::Costs | Letters::Digits => doubts::of_labels(case.grid(), labels, draft.options()),
        _ => Vec::new(),
    };
    remarks.into_iter().for_each(|text| note(Note::new(&top, text)));
    Ok(case)
}

/// Reads the cells of `line`, without its index and its brackets.
fn read_row(
    line: &mut Line,
    width: Option<usize>,
    labels: Labels,
    draft: &mut Draft,
) -> Result<Row, ReadError> {
    if !line.drop_fields(labels.has_index.into()) {
        return Err(ReadError::on(line, "this row has an index, and no cells"));
    }
    if let Some(cells) =
        row_in_brackets(line).filter(|_| !draft.legend().has('[')).map(str::to_owned)
    {
        line.first_column += line.text.chars().take_while(|&symbol| symbol != '[').count() + 1;
        line.text = cells;
        return Row::bracketed().fill(line, draft);
    }
    // What is left beside other fields is a field too, and not a bare row.
    let is_one_field =
        (labels.has_index || draft.options().skip_columns > 0) && line.fields().count() == 1;
    Row::read(line, draft, if is_one_field { Some(1) } else { width })
}

/// Holds a row against the `first`, and returns the size of the grid that ends with it.
fn check_row(row: &Row, line: &Line, first: &Row, height: usize) -> Result<Size, ReadError> {
    // A separator after a row is an empty field, unless the first row has one too.
    let is_tab_separated = row.is_tab_separated() || first.is_tab_separated();
    let gap = row.edge_tab(line).filter(|_| is_tab_separated).or(row.open_end);
    if let Some(column) = gap.filter(|_| first.open_end.is_none() || row.starts_with_tab()) {
        return Err(ReadError::at(line, column, EMPTY_FIELD));
    }
    if first.is_separated() && !row.is_separated() && row.cells > 1 {
        return Err(ReadError::on(line, LONG_FIELD));
    }
    if row.cells != first.cells {
        return Err(row.misfit_error(line, first.cells, "the first row has"));
    }
    if row.is_separated() && !first.is_separated() {
        return Err(ReadError::on(
            line,
            "the cells of this row are separated, but those of the first row are not",
        ));
    }
    Size::new(first.cells, height).map_err(|error| size_error(line, 1, &error))
}

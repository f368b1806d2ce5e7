//! One grid with no header, a row on each line.

use std::io::Read;

use gridbreak_core::{Case, Size};

use crate::alphabet::Letters;
use crate::draft::Draft;
use crate::labels::{self, Labels};
use crate::line::Line;
use crate::lines::{Fetched, Lines};
use crate::numbers::size_error;
use crate::row::{EMPTY_FIELD, LONG_FIELD, Row};
use crate::spaces::{self, Spaces};
use crate::{Note, ReadError};

pub(crate) fn read(
    lines: &mut Lines<impl Read>,
    labels: Labels,
    draft: &mut Draft,
    note: &mut dyn FnMut(Note),
) -> Result<Case, ReadError> {
    let mut top = Line::default();
    lines.next(&mut top, true)?;
    let is_tabbed_index = labels.has_index && top.text.contains('\t');
    labels.strip(&mut top, 0)?;
    let first = Row::read(&top, draft, labels.header)
        .map_err(|error| spaces::explain(error, &top, draft))?;
    if let Some(width) = labels.header.filter(|&width| width != first.cells) {
        return Err(first.misfit_error(&top, width, "the header names"));
    }
    let mut size = check_row(&first, &top, &first, 1)?;
    let is_bare = !first.is_separated() && !labels.has_index;

    // With no header, only the spacing can tell one double-spaced grid from two grids.
    let (mut spacing, mut previous) = (None, top.number);
    let (mut line, mut spaces) = (Line::default(), Spaces::default());
    loop {
        if spacing == Some(1) && is_bare && lines.here().number == previous + 1 {
            let most_rows = Size::MAX_SIDE.min(Size::MAX_CELLS / size.width());
            let rows = lines
                .take_clean(size.width(), most_rows - size.height(), |row| draft.push_clean(row));
            size = Size::new(size.width(), size.height() + rows)
                .map_err(|error| size_error(&line, 1, &error))?;
            previous += rows as u64;
        }
        if lines.next(&mut line, true)? == Fetched::End {
            break;
        }
        line.require_no_gap(first.is_tab_separated() || is_tabbed_index)?;
        if *spacing.get_or_insert(line.number - previous) != line.number - previous {
            let cause = "the blank lines between rows are uneven: is this one grid, or two? A matrix is one grid; give several a header each";
            return Err(ReadError::on(&line, cause));
        }
        previous = line.number;
        labels.strip(&mut line, size.height())?;
        size = Row::read(&line, draft, Some(size.width()))
            .and_then(|row| check_row(&row, &line, &first, size.height() + 1))
            .map_err(|error| {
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
    if !is_bare && !labels.has_index && labels::may_be_among(case.grid().as_bytes(), size.width()) {
        let text = "the first row or column is 0, 1, 2 and so on, and was read as costs; if it is a header or an index, save the table without it";
        note(Note::new(&top, text.into()));
    }
    Ok(case)
}

/// Holds a row against the `first`, and returns the size of the grid that ends with it.
fn check_row(row: &Row, line: &Line, first: &Row, height: usize) -> Result<Size, ReadError> {
    if let Some(column) =
        row.edge_tab(line).filter(|_| row.is_tab_separated() || first.is_tab_separated())
    {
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

//! One grid with no header, a row on each line.

use std::io::Read;

use gridbreak_core::{Case, Size};

use crate::ReadError;
use crate::draft::Draft;
use crate::lines::{Fetched, Line, Lines};
use crate::numbers::size_error;
use crate::row::{EMPTY_FIELD, LONG_FIELD, Row};

pub(crate) fn read(lines: &mut Lines<impl Read>, draft: &mut Draft) -> Result<Case, ReadError> {
    let mut first_line = Line::default();
    lines.next(&mut first_line, true)?;
    let first = Row::read(&first_line, draft, None)?;
    let mut size = check_row(&first, &first_line, &first, 1)?;

    // With no header, only the spacing can tell one double-spaced grid from two grids.
    let (mut spacing, mut previous) = (None, first_line.number);
    let mut line = Line::default();
    loop {
        if spacing == Some(1) && !first.is_separated() && lines.here().number == previous + 1 {
            let most_rows = Size::MAX_SIDE.min(Size::MAX_CELLS / size.width());
            let rows = lines
                .take_clean(size.width(), most_rows - size.height(), |row| draft.push_clean(row));
            size = Size::new(size.width(), size.height() + rows)
                .map_err(|error| size_error(&line, 1, &error))?;
            previous += rows as u64;
        }
        if lines.next(&mut line, true)? == Fetched::End {
            return draft.finish(size, false, &first_line);
        }
        if *spacing.get_or_insert(line.number - previous) != line.number - previous {
            let cause = "the blank lines between rows are uneven: is this one grid, or two? A matrix is one grid; give several a header each";
            return Err(ReadError::on(&line, cause));
        }
        previous = line.number;
        size = check_row(&Row::read(&line, draft, None)?, &line, &first, size.height() + 1)?;
    }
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
        return Err(ReadError::at(
            line,
            row.misfit_column(line, first.cells),
            row.misfit(first.cells, "the first row has"),
        ));
    }
    if row.is_separated() && !first.is_separated() {
        return Err(ReadError::on(
            line,
            "the cells of this row are separated, but those of the first row are not",
        ));
    }
    Size::new(first.cells, height).map_err(|error| size_error(line, 1, &error))
}

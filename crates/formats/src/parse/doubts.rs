//! Values that suggest a second reading of a table. They refuse it, and never choose one.

use gridbreak_core::{Grid, Point, Query};
use gridbreak_surface::Extent;

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::cells::number;
use crate::sniff::{IndexColumn, TableShape, counts_from_zero, looks_like_labels};
use crate::text::fields::SeparatedRow;
use crate::text::line::Line;
use crate::{Cause, Item, ReadError, Separator, Setting};

/// What the parser saw that the finished grid does not show.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    pub(super) header: Option<Line>,
    /// The number in the first field of each row, or NaN.
    pub(super) first_column: Vec<f64>,
    /// Whether the spaces of some row lie otherwise than those of the first.
    has_ragged_spaces: bool,
}

impl Evidence {
    pub(super) fn compare_spaces(&mut self, top: &Line, line: &Line, draft: &Draft) {
        fn cells(line: &Line) -> impl Iterator<Item = usize> {
            line.text.chars().enumerate().filter(|(_, it)| !it.is_whitespace()).map(|(at, _)| at)
        }
        // Uneven indentation is common, but does not leave the lines equally long.
        self.has_ragged_spaces |= may_be_drawn(top, draft)
            && (top.text.trim().contains(' ') || top.text.len() == line.text.len())
            && !cells(top).eq(cells(line));
    }
}

/// Refuses the `case` that was read from a `table` whose first row is `top`, if it is in doubt.
pub(super) fn check(
    case: &Item,
    top: &Line,
    table: TableShape,
    evidence: &Evidence,
    draft: &Draft,
) -> Result<(), ReadError> {
    let (options, size, column) = (draft.options(), case.extent(), &evidence.first_column[..]);
    if let Some(header) =
        evidence.header.as_ref().filter(|_| index_is_in_doubt(table.index, column))
    {
        return Err(ReadError::on(header, Cause::MayBeCorner)
            .or("for a header", Setting::SkipLabels(header.number))
            .or("for a title", Setting::SkipRows(header.number)));
    }
    if options.separator.is_none() && spaces_may_be_floor(case, top, evidence, draft) {
        return Err(ReadError::on(top, Cause::MayBeMaze));
    }
    let may_be_either = match (table.separator, case) {
        (Separator::None, Item::Grid(case)) => may_be_one_column(case.grid()),
        // Rows of digits in quotes, or with a comma after each.
        _ => {
            size.width() == 1
                && table.index.is_none()
                && column.iter().all(|it| it.fract() == 0.0)
                && column.iter().any(|&it| it >= 1000.0)
        }
    };
    if may_be_either && options.has_costs() && options.separator.is_none() {
        return Err(ReadError::on(top, Cause::MayBeColumn));
    }
    if table.separator == Separator::None {
        return Ok(());
    } else if !options.two_is_a_cell() {
        return check_lone_two(size, top, table, evidence);
    }

    // Between spaces, a header of words may be a title above the true one.
    let may_have_header =
        !table.has_header || table.separator == Separator::Space && table.index.is_none();
    if may_have_header && options.skip_rows.is_none() && size.height() > 1 {
        let fields = SeparatedRow::new(&top.text, table.separator).fields();
        let row: Vec<_> =
            fields.map(|field| number::parse_loosely(field.text).unwrap_or(f64::NAN)).collect();
        let row = &row[row.len() - size.width()..];
        let [height, width] = [size.height() - 1, size.width()].map(|side| side as f64);
        let second_row = (0..size.width()).map(|x| case.cost(Point::new(x, 1)));
        if row.len() >= 3 && counts_from_zero(row) || counts_alone(row, second_row) {
            return Err(ReadError::may_be_header(top, "column numbers"));
        } else if height > 1.0 && (row == [height, width] || row == [width, height]) {
            return Err(ReadError::may_be_header(top, "the size of the rest"));
        }
    }
    let second_column = (0..size.height()).map(|y| case.cost(Point::new(1, y)));
    let is_numbered =
        column.len() >= 3 && counts_from_zero(column) || counts_alone(column, second_column);
    let may_have_index =
        table.index.is_none() && options.skip_columns.is_none() && size.width() > 1;
    if may_have_index && (is_numbered || table.has_header && looks_like_labels(column)) {
        return Err(ReadError::on(top, Cause::MayBeIndex));
    }
    Ok(())
}

/// Whether a `first` row or column of four or more costs goes up by 1, and the `second` does not.
fn counts_alone(first: &[f64], second: impl Iterator<Item = Option<f64>>) -> bool {
    let counts = |values: &[f64]| values.windows(2).all(|pair| pair[1] - pair[0] == 1.0);
    first.len() >= 4
        && counts(first)
        && !counts(&Vec::from_iter(second.map(|cost| cost.unwrap_or(f64::NAN))))
}

/// Refuses a grid of doors whose only labels are 0, 1, 2. It may as well be a grid of costs that has one 2.
fn check_lone_two(
    size: Extent,
    top: &Line,
    table: TableShape,
    evidence: &Evidence,
) -> Result<(), ReadError> {
    match &evidence.header {
        None if table.index == Some(IndexColumn::Counting) && size.height() == 3 => {
            Err(ReadError::on(top, Cause::MayBeIndexOrCost))
        }
        Some(header)
            if table.index.is_none()
                && SeparatedRow::new(&header.text, table.separator)
                    .fields()
                    .map(|name| (name.text, name.is_quoted))
                    .eq(["0", "1", "2"].map(|name| (name, false))) =>
        {
            Err(ReadError::on(header, Cause::MayBeHeaderOrCost)
                .or("for a header", Setting::SkipRows(header.number)))
        }
        _ => Ok(()),
    }
}

/// Whether a first `column` fails to bear out that it is an index.
fn index_is_in_doubt(index: Option<IndexColumn>, column: &[f64]) -> bool {
    match index {
        _ if column.iter().any(|label| label.is_nan()) => false,
        Some(IndexColumn::UnderCells) => !looks_like_labels(column),
        Some(IndexColumn::UnderShortHeader) => {
            let mut labels = column.to_vec();
            labels.sort_by(f64::total_cmp);
            labels.windows(2).any(|pair| pair[0] == pair[1])
        }
        _ => false,
    }
}

fn may_be_drawn(top: &Line, draft: &Draft) -> bool {
    matches!(draft.letters(), Letters::Prison | Letters::Unknown)
        && !draft.options().legend.has(' ')
        && !top.text.contains([',', ';', '\t', '|'])
}

/// For a drawn grid with no floor but its ends: whether its spaces are ragged, or it is all doors.
fn spaces_may_be_floor(case: &Item, top: &Line, evidence: &Evidence, draft: &Draft) -> bool {
    let Item::Grid(case) = case else { return evidence.has_ragged_spaces };
    let cells = case.grid().as_bytes();
    let prisoners = if matches!(case.query(), Query::Rescue { .. }) { 2 } else { 0 };
    let ends = prisoners + draft.options().legend.marks.iter().flatten().count();
    let is_all_doors = || {
        top.text.trim().contains(' ')
            && top.text.contains('#')
            && cells.iter().all(|&it| it == Grid::DOOR)
    };
    may_be_drawn(top, draft)
        && memchr::memchr_iter(Grid::FLOOR, cells).nth(ends).is_none()
        && (evidence.has_ragged_spaces || is_all_doors())
}

/// Whether bare rows of digits, such as `10`, `20` and `30`, make a column with a cost on each line.
fn may_be_one_column(grid: &Grid) -> bool {
    let is_cost = |digits: &[u8]| digits[0] > 0 && digits.iter().all(|&digit| digit <= 9);
    let (width, height) = (grid.size().width(), grid.size().height());
    (2..=3).contains(&width) && height > width && grid.rows().all(is_cost)
}

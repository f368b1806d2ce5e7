//! Remarks on what was read as cells, but may have been meant otherwise.

use gridbreak_core::{Grid, Size};

use crate::ReadOptions;
use crate::pastes::labels::{Labels, UNMISTAKABLE};
use crate::text::line::Line;

/// The cure for a column of costs whose digits were read as cells.
pub(crate) const ONE_COST_HINT: &str = "; if each line is one cost, end it with a comma";

/// Whether a grid whose first row is `top` is set out as pandas would, with the label 0 first.
///
/// Half of all small grids of 0 and 1 count up by chance, so only these are doubted.
pub(crate) fn may_be_from_pandas(top: &Line, size: Size) -> bool {
    let is_set_apart = top.has_marks() || top.text.trim().contains("  ") || size.width() == 1;
    (top.number, top.first_column) == (1, 1) && top.fields().next() == Some("0") && is_set_apart
}

/// For a table: whatever in its `grid` may be labels that it was not seen to have.
pub(crate) fn of_labels(grid: &Grid, labels: Labels, options: &ReadOptions) -> Vec<String> {
    let (costs, width, height) = (grid.as_bytes(), grid.size().width(), grid.size().height());
    let counts_up = |step: usize, count: usize| {
        let mut numbers = costs.iter().step_by(step).take(count).zip(usize::from(costs[0])..);
        let may_start = costs[0] == 0 || costs[0] == 1 && count >= UNMISTAKABLE;
        may_start && numbers.all(|(&cost, number)| number == cost.into())
    };
    let (first_row, rest) = (&costs[..width], [height - 1, width]);
    let is_size = match *first_row {
        [rows] => usize::from(rows) == height - 1,
        [a, b] => [[a, b], [b, a]].iter().any(|size| size.map(usize::from) == rest),
        _ => false,
    };
    let may_be_header = labels.header.is_none() && options.skip_rows == 0 && height > 1;
    let may_be_index = !labels.has_index && options.skip_columns == 0 && width > 1;
    let (header, index) = ("a header, pass --skip-rows 1", "an index, pass --skip-columns 1");
    [
        (may_be_header && counts_up(1, width), "row counts up", header),
        (may_be_header && is_size, "row equals the size of the rest", header),
        (may_be_index && counts_up(width, height.min(UNMISTAKABLE)), "column counts up", index),
    ]
    .into_iter()
    .filter(|&(applies, ..)| applies)
    .map(|(_, sign, cure)| format!("the first {sign}, and was read as costs; if it is {cure}"))
    .collect()
}

/// For bare rows of costs: that each row of the `grid` may be one cost, as in `10`, `20`, `30`.
pub(crate) fn of_digits(grid: &Grid) -> Option<String> {
    let is_cost = |digits: &[u8]| {
        let number = digits.iter().fold(0, |sum, &digit| 10 * sum + u32::from(digit));
        digits[0] > 0 && number <= Grid::MAX_COST.into()
    };
    ((2..=3).contains(&grid.size().width()) && grid.rows().all(is_cost))
        .then(|| format!("each digit was read as a cell{ONE_COST_HINT}"))
}

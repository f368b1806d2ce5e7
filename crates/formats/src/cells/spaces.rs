//! Spaces that may be a maze's floor, where no legend says so.

use crate::cells::alphabet::Letters;
use crate::cells::draft::Draft;
use crate::text::line::Line;
use crate::{Note, ReadError};

const HINT: &str = "; if spaces are floor, pass --floor ' '";

/// Adds to an `error` in the row on `line` what spaces may have to do with it.
pub(crate) fn explain(error: ReadError, line: &Line, draft: &Draft) -> ReadError {
    let is_drawn = matches!(draft.letters(), Letters::Prison | Letters::Unknown);
    let has_marks = line.text.contains([',', ';']);
    if is_drawn && !has_marks && line.text.contains(' ') && !draft.legend().has(' ') {
        error.with_hint(HINT)
    } else {
        error
    }
}

/// Watches the rows of a matrix. If it turns out to have no floor, its spaces may have been that.
#[derive(Debug, Default)]
pub(crate) struct Spaces {
    /// For the first row whose spaces lie otherwise than those of the top row.
    misaligned: Option<ReadError>,
}

impl Spaces {
    pub(crate) fn watch(&mut self, top: &Line, line: &Line) {
        let cells = |line| Line::visible(line).map(|(column, _)| column - line.first_column);
        // Uneven indentation is common, but does not leave the lines equally long.
        let could_be_a_maze = is_spaced(top) || top.symbols().count() == line.symbols().count();
        if self.misaligned.is_none() && could_be_a_maze && !cells(top).eq(cells(line)) {
            let cause = format!("the rows do not line up, and the grid has no floor{HINT}");
            self.misaligned = Some(ReadError::on(line, cause));
        }
    }

    /// An error if the spaces look like floor, and a note if they may be.
    pub(crate) fn verdict(self, top: &Line, draft: &Draft) -> Result<Option<Note>, ReadError> {
        if draft.letters() == Letters::Digits
            || draft.letters() == Letters::Costs
            || draft.legend().has(' ')
            || top.text.contains([',', ';', '\t'])
            || draft.has_plain_floor()
        {
            return Ok(None);
        }
        let text = format!("the grid has no floor, and its spaces were read as separators{HINT}");
        self.misaligned.map_or_else(|| Ok(is_spaced(top).then(|| Note::new(top, text))), Err)
    }
}

fn is_spaced(line: &Line) -> bool {
    line.text.trim().contains(' ')
}

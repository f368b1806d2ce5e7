use gridbreak_core::Point;
use gridbreak_core::both_ends::End;

use crate::cells::legend::Legend;
use crate::{Format, Solid, Symbols};

/// How to read. The default recognises the format, and gives each case the format's own task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Point>,
    pub(crate) to_outside: bool,
    pub(crate) skip_rows: u64,
    pub(crate) skip_columns: usize,
    pub(crate) legend: Legend,
    pub(crate) charges_start: bool,
    pub(crate) routes_only: bool,
}

impl ReadOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Insists on a format. `None` recognises it from the first few lines.
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Starts each route here, not at the top left. A case with prisoners is then an error,
    /// unless [`routes_only`](Self::routes_only) is set.
    #[must_use]
    pub fn from(self, from: impl Into<Option<Point>>) -> Self {
        Self { from: from.into(), ..self }
    }

    /// Ends each route here, not at the bottom right. Otherwise like [`from`](Self::from).
    #[must_use]
    pub fn to(self, to: impl Into<Option<Point>>) -> Self {
        Self { to: to.into(), ..self }
    }

    /// Ends each route by [leaving the grid](gridbreak_core::Query::Exit), unless it is given a goal.
    /// Otherwise like [`from`](Self::from).
    #[must_use]
    pub fn to_outside(self, to_outside: bool) -> Self {
        Self { to_outside, ..self }
    }

    /// Drops this many lines from the top of the text, before anything is guessed.
    #[must_use]
    pub fn skip_rows(self, skip_rows: u64) -> Self {
        Self { skip_rows, ..self }
    }

    /// Drops this many fields from the start of each line. No other column is then taken for an index.
    #[must_use]
    pub fn skip_columns(self, skip_columns: usize) -> Self {
        Self { skip_columns, ..self }
    }

    /// Reads these characters as walls.
    #[must_use]
    pub fn solid(self, solid: Solid) -> Self {
        Self { legend: Legend { solid, ..self.legend }, ..self }
    }

    /// Reads these characters as floor.
    #[must_use]
    pub fn floor(self, floor: Symbols) -> Self {
        Self { legend: Legend { floor, ..self.legend }, ..self }
    }

    /// Reads these characters as doors that cost 1.
    #[must_use]
    pub fn door(self, door: Symbols) -> Self {
        Self { legend: Legend { door, ..self.legend }, ..self }
    }

    /// Starts each route at the one cell that holds `mark`, in place of [`from`](Self::from). That
    /// cell is floor, unless the mark is also listed as a [`door`](Self::door).
    #[must_use]
    pub fn start(mut self, mark: impl Into<Option<char>>) -> Self {
        self.legend.marks[End::Start] = mark.into();
        self
    }

    /// Ends each route at the one cell that holds `mark`. Otherwise like [`start`](Self::start).
    #[must_use]
    pub fn goal(mut self, mark: impl Into<Option<char>>) -> Self {
        self.legend.marks[End::Goal] = mark.into();
        self
    }

    /// Makes each route [pay for its start cell](gridbreak_core::Case::charge_start). A case with
    /// prisoners is then an error, as with [`from`](Self::from).
    #[must_use]
    pub fn charge_start(self, charges_start: bool) -> Self {
        Self { charges_start, ..self }
    }

    /// Makes every case a `route`, with any prisoners read as plain floor.
    #[must_use]
    pub fn routes_only(self, routes_only: bool) -> Self {
        Self { routes_only, ..self }
    }
}

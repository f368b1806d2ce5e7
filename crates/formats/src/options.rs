use gridbreak_core::both_ends::End;
use gridbreak_core::{Grid, Point};
use gridbreak_surface::{Rules, WALL, cost_of};

use crate::cells::legend::Legend;
use crate::{Decimal, Format, Separator, Symbols};

/// Where a route ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// At this cell.
    Cell(Point),
    /// By [leaving the grid](gridbreak_core::Query::Exit).
    Outside,
}

/// How to read. The default recognises the format, and gives each case the format's own task.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Goal>,
    pub(crate) separator: Option<Separator>,
    pub(crate) decimal: Option<Decimal>,
    pub(crate) skip_rows: Option<u64>,
    pub(crate) skip_columns: Option<usize>,
    pub(crate) legend: Legend,
    pub(crate) charges_start: bool,
    pub(crate) routes_only: bool,
    /// `None` if only grids are wanted.
    pub(crate) rules: Option<Rules>,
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
    pub fn to(self, to: impl Into<Option<Goal>>) -> Self {
        Self { to: to.into(), ..self }
    }

    /// Insists on what stands between the cells of a table. `None` takes it from the first row.
    #[must_use]
    pub fn separator(self, separator: impl Into<Option<Separator>>) -> Self {
        Self { separator: separator.into(), ..self }
    }

    /// Insists on the decimal mark of costs. With `None` it is a point, or among semicolons and in a raster
    /// whichever comes first.
    #[must_use]
    pub fn decimal(self, decimal: impl Into<Option<Decimal>>) -> Self {
        Self { decimal: decimal.into(), ..self }
    }

    /// Drops this many lines from the top of the text. If the next line can be a row of cells, it is
    /// one. So 0 says that the first row is cells, and `None` leaves that to the syntax.
    #[must_use]
    pub fn skip_rows(self, count: impl Into<Option<u64>>) -> Self {
        Self { skip_rows: count.into(), ..self }
    }

    /// Drops this many fields from the start of each row, and reads all the others as cells.
    #[must_use]
    pub fn skip_columns(self, count: impl Into<Option<usize>>) -> Self {
        Self { skip_columns: count.into(), ..self }
    }

    /// Reads these symbols as walls.
    #[must_use]
    pub fn solid(mut self, solid: Symbols) -> Self {
        self.legend.add(solid, WALL);
        self
    }

    /// Reads these symbols as floor.
    #[must_use]
    pub fn floor(mut self, floor: Symbols) -> Self {
        self.legend.add(floor, Grid::FLOOR.into());
        self
    }

    /// Reads these symbols as doors that cost 1.
    #[must_use]
    pub fn door(mut self, door: Symbols) -> Self {
        self.legend.add(door, Grid::DOOR.into());
        self
    }

    /// Reads these symbols as cells of this `cost`.
    #[must_use]
    pub fn cost(mut self, symbols: Symbols, cost: f64) -> Self {
        self.legend.add(symbols, cost_of(cost));
        self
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

    /// Whether any number may be a cell, and not only 0 and 1.
    pub(crate) fn has_costs(&self) -> bool {
        matches!(self.format, Some(Format::Costs | Format::Square | Format::Raster))
    }

    /// Whether a 2 is a cell. Where it is not, the numbers 0, 1, 2 can only be labels.
    pub(crate) fn two_is_a_cell(&self) -> bool {
        self.has_costs() || self.legend.number(2.0).is_some()
    }
}

//! The logic of `rescue`, shared by every variant.
//!
//! The opened doors join three places: the two prisoners, and the outside. The cheapest such
//! network is either two separate ways out, or three legs that meet in one cell.
//!
//! ```text
//! first ---.
//!           meeting ---- outside      cost = outside + first + second,
//! second --'                          less 2 if the meeting cell is a door
//! ```
//!
//! Each leg is a cheapest route, so three searches price every meeting cell at once. All three
//! pay for a door in the meeting cell, and it is opened only once: hence the 2.

use std::borrow::Cow;

use crate::{Cell, Distances, Error, Grid, Point, Solver, Source};

/// The three searches, cut short, as a variant runs them on its own scratch memory.
pub trait Searches {
    /// Searches from prisoner 0 or 1, and returns the cost of the first border cell reached.
    ///
    /// Unless that cost is 0, it also finishes that level, and keeps the costs for `meet`.
    fn escape(&mut self, prisoner: usize) -> Option<u32>;

    /// Searches inward from outside up to `limit`, and prices the cheapest meeting cell among
    /// those that all three searches reached.
    fn meet(&mut self, limit: u32) -> Option<u32>;
}

/// The answer to `rescue`, with every search stopped as early as it can be.
///
/// Let the prisoners get out alone for `e1` and `e2`. A meeting cell that costs the first more
/// than `e1` cannot beat leaving separately, as the rest of the network alone costs the second at
/// least `e2`; likewise for the second. And one that costs more than `min(e1, e2)` from outside
/// is no better than meeting in the cell of the prisoner who is nearer the outside.
#[inline]
pub fn solve(searches: &mut impl Searches) -> Option<u32> {
    let (first, second) = (searches.escape(0)?, searches.escape(1)?);
    let separately = first + second;
    match first.min(second) {
        0 => Some(separately),
        limit => Some(searches.meet(limit).map_or(separately, |together| together.min(separately))),
    }
}

/// Each border cell that can be entered from outside, at the cost of entering it.
pub fn entrances(grid: &Grid) -> impl Iterator<Item = Source> {
    grid.size().border().filter_map(|point| match grid.get(point)? {
        Cell::Floor => Some(Source::free(point)),
        Cell::Door => Some(Source::charged(point)),
        Cell::Wall => None,
    })
}

/// The grid with any door that a prisoner stands in open. It is copied only in that case.
pub fn with_prisoners_on_floor(grid: &Grid, prisoners: [Point; 2]) -> Result<Cow<'_, Grid>, Error> {
    let mut grid = Cow::Borrowed(grid);
    for prisoner in prisoners {
        if grid.get(prisoner) == Some(Cell::Door) {
            grid.to_mut().set(prisoner, Cell::Floor)?;
        }
    }
    Ok(grid)
}

/// The three searches, run over the whole grid through [`Solver::field`].
#[derive(Debug)]
pub struct Fields<'a> {
    grid: &'a Grid,
    prisoners: [Point; 2],
    /// The costs from outside, from the first prisoner and from the second.
    pub costs: [Distances; 3],
}

impl<'a> Fields<'a> {
    /// Runs the searches. No prisoner may stand in a door.
    pub fn new<S: Solver + ?Sized>(
        solver: &mut S,
        grid: &'a Grid,
        prisoners: [Point; 2],
    ) -> Result<Self, Error> {
        let mut costs: [Distances; 3] = Default::default();
        solver.field(grid, &entrances(grid).collect::<Vec<_>>(), None, &mut costs[0])?;
        for (prisoner, distances) in prisoners.into_iter().zip(&mut costs[1..]) {
            solver.field(grid, &[Source::free(prisoner)], None, distances)?;
        }
        Ok(Self { grid, prisoners, costs })
    }

    /// The cost of leaving separately.
    pub fn separately(&self) -> Option<u32> {
        self.prisoners.iter().map(|&prisoner| self.costs[0].get(prisoner)).sum()
    }

    /// The cost of meeting at `point`.
    #[inline]
    pub fn meeting_at(&self, point: Point) -> Option<u32> {
        let [outside, first, second] = &self.costs;
        Some(
            outside.get(point)? + first.get(point)? + second.get(point)?
                - 2 * self.grid.get(point)?.cost()?,
        )
    }

    /// The answer to `rescue`.
    pub fn answer(&self) -> Option<u32> {
        let meetings = self.grid.size().points().filter_map(|point| self.meeting_at(point));
        Some(meetings.fold(self.separately()?, u32::min))
    }
}

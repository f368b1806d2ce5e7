//! A look around each end of a long route, before a solver converts or copies the whole grid.

use bitvec::vec::BitVec;
use gridbreak_core::meter::{Meter, Tally, reserved};
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, Solver, Source, Unit, Visits, Work,
};

/// Answers that there is no way if walls seal an end into a small pocket. Any other search is
/// [`Error::OverBudget`].
#[derive(Clone, Debug, Default)]
pub(super) struct Pocket<M = ()> {
    /// A bit for each cell of the square around the end.
    seen: BitVec,
    stack: Vec<Point>,
    meter: M,
}

impl<M: Meter> Pocket<M> {
    /// Succeeds if there is no way from `from` to any of `goals`.
    fn find(&mut self, grid: &Grid, from: Point, goals: &[Point]) -> Result<(), Error> {
        grid.are_open(goals.iter().copied().chain([from]))?;
        let nearest = goals.iter().map(|goal| goal.steps_to(from)).min().unwrap_or(0);
        let radius = nearest.min(grid.size().cells().isqrt() / 4);
        let is_sealed = self.is_sealed(grid, from, radius)
            || matches!(*goals, [to] if self.is_sealed(grid, to, radius));
        if is_sealed { Ok(()) } else { Err(Error::OverBudget) }
    }

    /// Whether no walk from `end` gets `radius` steps away from it. The walk is depth first, so
    /// that it soon gets away where it can.
    fn is_sealed(&mut self, grid: &Grid, end: Point, radius: usize) -> bool {
        // Most grids are cleared by one straight run.
        let row = &grid.as_bytes()[end.y * grid.size().width()..][..grid.size().width()];
        let runs = [end.x, end.x.wrapping_sub(radius)].map(|x| row.get(x..)?.get(..=radius));
        if runs.into_iter().flatten().any(|run| !run.contains(&Grid::WALL)) {
            return false;
        }

        let width = 2 * radius + 1;
        let bit = |Point { x, y }| (y + radius - end.y) * width + x + radius - end.x;
        self.seen.clear();
        self.seen.resize(width * width, false);
        self.seen.set(bit(end), true);
        self.stack.clear();
        self.stack.push(end);
        while let Some(point) = self.stack.pop_if(|point| point.steps_to(end) < radius) {
            self.meter.visit(0, self.stack.len());
            self.meter.covers([point].into_iter());
            for next in grid.size().neighbours(point) {
                if grid.cost(next).is_some() && !self.seen.replace(bit(next), true) {
                    self.stack.push(next);
                }
            }
        }
        self.meter.stop(self.stack.len());
        self.stack.is_empty()
    }
}

impl<M: Meter> Solver for Pocket<M> {
    /// A field writes every cell, so nothing could be saved.
    fn field(
        &mut self,
        _: &Grid,
        _: &[Source],
        _: Option<u32>,
        _: &mut Distances,
    ) -> Result<(), Error> {
        Err(Error::OverBudget)
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        self.find(grid, from, &[to]).map(|()| None)
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        self.find(grid, from, goals).map(|()| None)
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let twin = Pocket { meter: Tally::tracing(grid.size(), Unit::Cell), ..Pocket::default() };
        query.trace(twin, grid, |twin| twin.meter)
    }

    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let mut twin = Pocket::<Tally>::default();
        run(&mut twin);
        Some(twin.meter.work(twin.seen.capacity() / 8 + reserved(&twin.stack)))
    }
}

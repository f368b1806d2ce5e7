//! A small search around each end of a long route, before a solver converts or copies the whole grid.

use bitvec::vec::BitVec;
use gridbreak_core::meter::{Meter, Tally, reserved};
use gridbreak_core::{Grid, Point, Work, guard};

/// Finds out whether walls enclose an end in a small region.
#[derive(Clone, Debug, Default)]
pub(super) struct EnclosureCheck<M = ()> {
    /// A bit for each cell of the square around the end.
    seen: BitVec,
    stack: Vec<Point>,
    pub(super) meter: M,
}

impl<M: Meter> EnclosureCheck<M> {
    /// Whether the only source or the only goal is enclosed, if they are at least `apart` steps apart.
    pub(super) fn encloses_an_end(
        &mut self,
        grid: &Grid,
        ends: [&[Point]; 2],
        apart: usize,
    ) -> bool {
        let radius = apart.min(grid.size().cells().isqrt() / 4);
        ends.into_iter()
            .any(|points| matches!(*points, [end] if self.is_enclosed(grid, end, radius)))
    }

    /// Whether no walk from `end` gets `radius` steps away from it. The walk is depth first, so
    /// that it soon gets away where it can.
    fn is_enclosed(&mut self, grid: &Grid, end: Point, radius: usize) -> bool {
        // Most grids are cleared by one straight run.
        let row = &grid.as_bytes()[end.y * grid.size().width()..][..grid.size().width()];
        let runs = [end.x, end.x.wrapping_sub(radius)].map(|x| row.get(x..)?.get(..=radius));
        if runs.into_iter().flatten().any(|run| !run.contains(&Grid::WALL)) {
            return false;
        }

        let width = 2 * radius + 1;
        let bit = |Point { x, y }| (y + radius - end.y) * width + x + radius - end.x;
        guard::reset_bits(&mut self.seen, width * width);
        self.seen.set(bit(end), true);
        self.stack.clear();
        self.stack.push(end);
        while let Some(point) = self.stack.pop_if(|point| point.steps_to(end) < radius) {
            self.meter.visit(0, self.stack.len());
            self.meter.covers([point].into_iter());
            for next in grid.size().neighbours(point) {
                if grid.cost(next).is_some() && !self.seen.replace(bit(next), true) {
                    guard::reserve(&mut self.stack, 1);
                    self.stack.push(next);
                }
            }
        }
        self.meter.stop(self.stack.len());
        self.stack.is_empty()
    }
}

impl EnclosureCheck<Tally> {
    pub(super) fn work(&self) -> Work {
        self.meter.work(self.seen.capacity() / 8 + reserved(&self.stack))
    }
}

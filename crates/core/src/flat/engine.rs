use std::ops::ControlFlow::{self, Break, Continue};

use super::{Board, Queue};
use crate::meter::{self, Meter, Tally};
use crate::raw::{self, FLOOR, UNREACHED};
use crate::rescue::{self, Searches};
use crate::{Cell, Distances, Error, Grid, Point, Solver, Source, Work};

/// The three tasks, for any [`Queue`].
#[derive(Clone, Debug, Default)]
pub struct Engine<Q, M = ()> {
    search: Search<Q, M>,
    /// A number for each cell of the board: its cost in `field`, its running sum in `rescue`.
    costs: Vec<u32>,
}

impl<Q: Queue> Engine<Q> {
    /// A fresh engine that counts its work.
    pub fn counting_twin(&self) -> Engine<Q, Tally> {
        Engine::default()
    }
}

impl<Q: Queue> Engine<Q, Tally> {
    /// The work done so far.
    pub fn work(&self) -> Work {
        let Search { board, queue, meter } = &self.search;
        meter.work(board.scratch_bytes() + queue.scratch_bytes() + meter::reserved(&self.costs))
    }
}

impl<Q: Queue, M: Meter> Solver for Engine<Q, M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        let Self { search, costs } = self;
        let size = grid.size();
        for source in sources {
            size.index(source.point())?;
        }
        search.start(grid, None);
        costs.clear();
        costs.resize(search.board.cells(), UNREACHED);
        let padded = costs.as_mut_slice();
        search.spread(
            || sources.iter().copied(),
            limit.unwrap_or(u32::MAX),
            |cell, cost| padded[cell as usize] = cost,
        );

        let padded_rows = costs.chunks_exact(search.board.stride()).skip(1);
        for (row, padded) in
            raw::costs_mut(distances, size).chunks_exact_mut(size.width()).zip(padded_rows)
        {
            row.copy_from_slice(&padded[..size.width()]);
        }
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, [from, to])? {
            return Ok(None);
        }
        self.search.start(grid, Some([from, to]));
        self.search.seed(Source::free(from));
        let goal = self.search.board.cell(to);
        Ok(self.search.run(u32::MAX, |cell, _| if cell == goal { Break(()) } else { Continue(()) }))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, prisoners)? {
            return Ok(None);
        }
        Ok(rescue::solve(&mut Rescue {
            search: &mut self.search,
            sums: &mut self.costs,
            grid,
            prisoners,
        }))
    }
}

#[derive(Clone, Debug, Default)]
struct Search<Q, M> {
    board: Board,
    queue: Q,
    meter: M,
}

impl<Q: Queue, M: Meter> Search<Q, M> {
    fn start(&mut self, grid: &Grid, heading: Option<[Point; 2]>) {
        self.board.load(grid, heading);
        self.queue.reset(&self.board);
        self.meter.start();
    }

    fn seed(&mut self, source: Source) {
        let cell = self.board.cell(source.point());
        if self.board.close(cell) {
            self.queue.seed(cell, source.cost());
        }
    }

    fn run(&mut self, limit: u32, settle: impl FnMut(u32, u32) -> ControlFlow<()>) -> Option<u32> {
        let found = self.queue.run(&mut self.board, limit, &mut self.meter, settle);
        self.meter.stop(self.queue.waiting());
        found
    }

    /// Sources of cost 1 join only when level 0 is over, because it may reach them for nothing.
    fn spread<I: Iterator<Item = Source>>(
        &mut self,
        sources: impl Fn() -> I,
        limit: u32,
        mut settle: impl FnMut(u32, u32),
    ) {
        for (level, until) in [(0, 0), (1, limit)] {
            sources().filter(|source| source.cost() == level).for_each(|source| self.seed(source));
            self.run(until, |cell, cost| {
                settle(cell, cost);
                Continue(())
            });
        }
    }
}

/// In a running sum, the two top bits count the prisoners who have reached the cell.
const REACHED_ONCE: u32 = 1 << 30;
/// The next bit marks the border. The sum of their costs lies below it.
const BORDER: u32 = 1 << 29;

struct Rescue<'a, Q, M> {
    search: &'a mut Search<Q, M>,
    sums: &'a mut Vec<u32>,
    grid: &'a Grid,
    prisoners: [Point; 2],
}

impl<Q: Queue, M: Meter> Rescue<'_, Q, M> {
    fn start(&mut self, heading: Option<[Point; 2]>) {
        self.search.start(self.grid, heading);
        for prisoner in self.prisoners {
            let cell = self.search.board.cell(prisoner);
            self.search.board.states()[cell as usize] = FLOOR;
        }
    }

    fn clear_sums(&mut self) {
        let (cells, stride) = (self.search.board.cells(), self.search.board.stride());
        self.sums.clear();
        self.sums.resize(cells, 0);
        self.sums[stride..2 * stride].fill(BORDER);
        self.sums[cells - 2 * stride..].fill(BORDER);
        for row in self.sums.chunks_exact_mut(stride) {
            (row[0], row[stride - 2]) = (BORDER, BORDER);
        }
    }
}

impl<Q: Queue, M: Meter> Searches for Rescue<'_, Q, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        let (from, last) = (self.prisoners[prisoner], self.grid.size().bottom_right());
        let nearer_end = |at: usize, last: usize| if 2 * at < last { 0 } else { last };
        self.start(Some([
            from,
            Point::new(nearer_end(from.x, last.x), nearer_end(from.y, last.y)),
        ]));
        if prisoner == 0 {
            self.clear_sums();
        }
        self.search.seed(Source::free(from));
        let sums = self.sums.as_mut_slice();
        let mut add = |cell: u32, cost: u32| {
            let sum = &mut sums[cell as usize];
            *sum += REACHED_ONCE + cost;
            *sum
        };
        let exit = self.search.run(u32::MAX, |cell, cost| {
            if add(cell, cost) & BORDER == 0 { Continue(()) } else { Break(()) }
        })?;
        if exit > 0 {
            self.search.run(exit, |cell, cost| {
                add(cell, cost);
                Continue(())
            });
        }
        Some(exit)
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        self.start(None);
        let (grid, prisoners, sums, stride) =
            (self.grid, self.prisoners, self.sums.as_slice(), self.search.board.stride());
        let mut best = UNREACHED;
        // Neither prisoner is on the border, or `limit` would be 0: the grid's entrances stand.
        self.search.spread(
            || rescue::entrances(grid),
            limit,
            |cell, outside| {
                let sum = sums[cell as usize];
                let total = outside + sum % BORDER;
                // Only a cell that could win as a door is worth the division that finds its point.
                if (sum >= 2 * REACHED_ONCE) & (total.saturating_sub(2) < best) {
                    let point = Point::new(cell as usize % stride, cell as usize / stride - 1);
                    let is_door =
                        grid.get(point) == Some(Cell::Door) && !prisoners.contains(&point);
                    best = best.min(total - 2 * u32::from(is_door));
                }
            },
        );
        (best != UNREACHED).then_some(best)
    }
}

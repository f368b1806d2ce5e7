//! The three tasks, each as a way to seed a search and to stop it.

use fearless_simd::{Level, Simd, dispatch};
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::rescue::{self, Searches};
use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source, Work, raw};

use crate::board::{FLOOR, GOAL};
use crate::costs::{self, Costs};
use crate::search::Search;

const NO_LIMIT: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct Engine<M = ()> {
    simd: Level,
    search: Search<M>,
    /// `field` uses the first. `rescue` uses one for each prisoner, and the last for the outside.
    costs: [Costs; 3],
}

impl<M: Meter> Engine<M> {
    pub(crate) fn new(simd: Level) -> Self {
        Self { simd, search: Search::default(), costs: Default::default() }
    }

    pub(crate) fn simd(&self) -> Level {
        self.simd
    }

    pub(crate) fn counting_twin(&self) -> Engine<Tally> {
        Engine::new(self.simd)
    }

    fn pack(&mut self, grid: &Grid) {
        dispatch!(self.simd, simd => self.search.board.pack(simd, grid));
    }

    /// Begins a search that will record into `costs[which]`.
    fn start_recording(&mut self, which: usize) {
        self.costs[which].reset(self.search.board.layout());
        self.search.start();
    }

    fn run(&mut self, limit: u32, record: Option<usize>) -> Option<u32> {
        let costs = record.map(|which| &mut self.costs[which]);
        dispatch!(self.simd, simd => self.search.run(simd, limit, costs))
    }

    /// Takes back the search that recorded into `costs[which]`, which is cheaper than packing.
    fn undo(&mut self, which: usize) {
        dispatch!(self.simd, simd => self.search.board.undo(simd, self.costs[which].reached()));
    }

    #[inline(always)]
    fn cheapest_meeting<S: Simd>(&mut self, simd: S) -> Option<u32> {
        let mut best = None;
        for (tile, stack) in self.search.board.stacks().iter().enumerate() {
            let cost = costs::cheapest_meeting(simd, &self.costs, tile, &stack[FLOOR]);
            best = best.into_iter().chain(cost).min();
        }
        best
    }
}

impl Engine<Tally> {
    pub(crate) fn work(&self) -> Work {
        let costs: usize = self.costs.iter().map(Costs::scratch_bytes).sum();
        self.search.meter.work(self.search.scratch_bytes() + costs)
    }
}

impl<M: Meter> Solver for Engine<M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        for source in sources {
            grid.size().index(source.point())?;
        }
        self.pack(grid);
        self.start_recording(0);
        let limit = limit.unwrap_or(NO_LIMIT);
        for (level, until) in [(0, 0), (1, limit)] {
            if level <= limit {
                sources
                    .iter()
                    .filter(|source| source.cost() == level)
                    .for_each(|source| self.search.seed(source.point()));
                self.run(until, Some(0));
            }
        }
        dispatch!(self.simd, simd => self.costs[0].expand(simd, grid.size(), distances));
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, [from, to])? {
            return Ok(None);
        }
        self.pack(grid);
        self.search.board.insert(GOAL, to);
        self.search.start();
        self.search.seed(from);
        Ok(self.run(NO_LIMIT, None))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, prisoners)? {
            return Ok(None);
        }
        self.pack(grid);
        self.search.board.make_border_the_goal(grid.size());
        prisoners.into_iter().for_each(|prisoner| self.search.board.insert(FLOOR, prisoner));
        Ok(rescue::solve(&mut Rescue { engine: self, prisoners }))
    }
}

struct Rescue<'a, M> {
    engine: &'a mut Engine<M>,
    prisoners: [Point; 2],
}

impl<M: Meter> Searches for Rescue<'_, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        let engine = &mut *self.engine;
        if prisoner == 1 {
            engine.undo(0);
        }
        engine.start_recording(prisoner);
        engine.search.seed(self.prisoners[prisoner]);
        let exit = engine.run(NO_LIMIT, Some(prisoner))?;
        while exit > 0 && engine.run(exit, Some(prisoner)).is_some() {}
        Some(exit)
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        let engine = &mut *self.engine;
        engine.undo(1);
        engine.start_recording(2);
        dispatch!(engine.simd, simd => engine.search.seed_goals(simd));
        engine.run(limit, Some(2));
        dispatch!(engine.simd, simd => engine.cheapest_meeting(simd))
    }
}

//! The three tasks, each as a way to seed a search and to watch it.

use std::ops::ControlFlow::{self, Break, Continue};

use fearless_simd::{Level, Simd, dispatch};
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::rescue::{self, Searches};
use gridbreak_core::{Distances, Error, Grid, Point, Size, Solver, Source, Work, raw};

use crate::board::{Board, FLOOR, Layout};
use crate::costs::{self, Costs};
use crate::planes::Planes;
use crate::search::{Observer, Search};
use crate::tile::{Rows, SIDE, Tile, slot};
use crate::work_list::WorkListStore;

#[derive(Clone, Debug)]
pub(crate) struct Engine<M = ()> {
    level: Level,
    board: Board,
    lists: [WorkListStore; 2],
    costs: [Costs; 3],
    border: Planes,
    border_of: Option<Size>,
    meter: M,
}

impl<M: Meter> Engine<M> {
    pub(crate) fn new(level: Level) -> Self {
        Self {
            level,
            board: Default::default(),
            lists: Default::default(),
            costs: Default::default(),
            border: Default::default(),
            border_of: None,
            meter: M::default(),
        }
    }

    pub(crate) fn level(&self) -> Level {
        self.level
    }

    pub(crate) fn counting_twin(&self) -> Engine<Tally> {
        Engine::new(self.level)
    }

    #[inline(always)]
    fn route_with<S: Simd>(&mut self, simd: S, grid: &Grid, from: Point, to: Point) -> Option<u32> {
        self.board.pack(simd, grid);
        let mut cell = [0; SIDE];
        cell[slot(to.y)] = 1 << (to.x % SIDE);
        let mut goal =
            Goal { tile: self.board.layout().tile_of(to), cell: Tile::load(simd, &cell) };
        let mut search = Search::new(simd, &mut self.board, &mut self.lists, &mut self.meter);
        search.seed(from);
        while search.run_level(&mut goal).is_continue() {
            if !search.advance() {
                return None;
            }
        }
        Some(search.level())
    }

    #[inline(always)]
    fn field_with<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        sources: &[Source],
        limit: u32,
        distances: &mut Distances,
    ) {
        self.board.pack(simd, grid);
        let costs = &mut self.costs[0];
        costs.reset(self.board.layout());
        let mut search = Search::new(simd, &mut self.board, &mut self.lists, &mut self.meter);
        loop {
            if search.level() <= 1 {
                for source in sources {
                    if source.cost() == search.level() {
                        search.seed(source.point());
                    }
                }
            }
            let _ = search.run_level(costs);
            if search.level() == limit || !search.advance() && search.level() > 1 {
                break;
            }
        }
        costs.expand(simd, grid.size(), distances);
    }

    #[inline(always)]
    fn pack_prison<S: Simd>(&mut self, simd: S, grid: &Grid, prisoners: [Point; 2]) {
        self.board.pack(simd, grid);
        for p in prisoners {
            self.board.insert(FLOOR, p);
        }
    }

    #[inline(always)]
    fn escape_with<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        prisoners: [Point; 2],
        who: usize,
    ) -> Option<u32> {
        self.pack_prison(simd, grid, prisoners);
        self.costs[who].reset(self.board.layout());
        let mut exit =
            Exit { simd, border: self.border.tiles(), costs: &mut self.costs[who], found: false };
        let mut search = Search::new(simd, &mut self.board, &mut self.lists, &mut self.meter);
        search.seed(prisoners[who]);
        while search.run_level(&mut exit).is_continue() && !exit.found {
            if !search.advance() {
                return None;
            }
        }
        Some(search.level())
    }

    #[inline(always)]
    fn meet_with<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        prisoners: [Point; 2],
        limit: u32,
    ) -> Option<u32> {
        self.pack_prison(simd, grid, prisoners);
        let layout = self.board.layout();
        self.costs[2].reset(layout);
        let mut search = Search::new(simd, &mut self.board, &mut self.lists, &mut self.meter);
        for (tile, cells) in self.border.tiles().iter().enumerate() {
            search.touch_from_outside(tile, cells);
        }
        while search.run_level(&mut self.costs[2]).is_continue()
            && search.level() < limit
            && search.advance()
        {}
        let mut best = None::<u32>;
        for (tile, stack) in self.board.stacks().iter().enumerate() {
            if let Some(cost) =
                costs::cheapest_meeting(simd, &self.costs, tile, Tile::load(simd, &stack[FLOOR]))
            {
                best = Some(best.map_or(cost, |best| best.min(cost)));
            }
        }
        best
    }
}

impl Engine<Tally> {
    pub(crate) fn work(&self) -> Work {
        let lists: usize = self.lists.iter().map(WorkListStore::scratch_bytes).sum();
        let costs: usize = self.costs.iter().map(Costs::scratch_bytes).sum();
        self.meter.work(self.board.scratch_bytes() + lists + costs + self.border.scratch_bytes())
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
        dispatch!(self.level, simd => self.field_with(simd, grid, sources, limit.unwrap_or(u32::MAX), distances));
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, [from, to])? {
            return Ok(None);
        }
        Ok(dispatch!(self.level, simd => self.route_with(simd, grid, from, to)))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !raw::passable(grid, prisoners)? {
            return Ok(None);
        }
        if self.border_of.replace(grid.size()) != Some(grid.size()) {
            let layout = Layout::of(grid.size());
            self.border.reset(layout.tiles());
            grid.size().border().for_each(|point| self.border.insert(layout.tile_of(point), point));
        }
        Ok(rescue::solve(&mut Rescue { engine: self, grid, prisoners }))
    }
}

struct Rescue<'a, M> {
    engine: &'a mut Engine<M>,
    grid: &'a Grid,
    prisoners: [Point; 2],
}

impl<M: Meter> Searches for Rescue<'_, M> {
    fn escape(&mut self, prisoner: usize) -> Option<u32> {
        dispatch!(self.engine.level, simd => self.engine.escape_with(simd, self.grid, self.prisoners, prisoner))
    }

    fn meet(&mut self, limit: u32) -> Option<u32> {
        dispatch!(self.engine.level, simd => self.engine.meet_with(simd, self.grid, self.prisoners, limit))
    }
}

struct Goal<S: Simd> {
    tile: usize,
    cell: Tile<S>,
}

impl<S: Simd> Observer<S> for Goal<S> {
    #[inline(always)]
    fn reached(&mut self, tile: usize, cells: Tile<S>, _: u32) -> ControlFlow<()> {
        if tile == self.tile && (cells & self.cell).any() { Break(()) } else { Continue(()) }
    }
}

impl<S: Simd> Observer<S> for Costs {
    #[inline(always)]
    fn reached(&mut self, tile: usize, cells: Tile<S>, level: u32) -> ControlFlow<()> {
        self.record(tile, cells, level);
        Continue(())
    }
}

struct Exit<'a, S> {
    simd: S,
    border: &'a [Rows],
    costs: &'a mut Costs,
    found: bool,
}

impl<S: Simd> Observer<S> for Exit<'_, S> {
    #[inline(always)]
    fn reached(&mut self, tile: usize, cells: Tile<S>, level: u32) -> ControlFlow<()> {
        self.costs.record(tile, cells, level);
        self.found |= (cells & Tile::load(self.simd, &self.border[tile])).any();
        if self.found && level == 0 { Break(()) } else { Continue(()) }
    }
}

//! The tasks, each as a way to seed a search and to stop it.

use std::ops::ControlFlow::Break;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::both_ends::End;
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, Solver, Source, Unit, Visits, Work, opening, rescue,
};

use crate::costs::recorder::Recorder;
use crate::costs::residues::Residues;
use crate::costs::store::CostPlanes;
use crate::packing::layout::Layout;
use crate::rescue::Rescue;
use crate::route::doors_between;
use crate::search::{AtGoal, Search};

#[derive(Clone, Debug)]
pub(crate) struct Engine<M = ()> {
    simd: Instructions,
    search: Search<M>,
    /// `field` uses the first. `rescue` uses one for each leg.
    costs: [CostPlanes; 3],
    /// Likewise, for plans.
    residues: [Residues; 3],
    recovery: Recovery,
}

impl<M: Meter> Engine<M> {
    pub(crate) fn new(simd: Instructions) -> Self {
        Self {
            simd,
            search: Search::default(),
            costs: Default::default(),
            residues: Default::default(),
            recovery: Recovery::new(),
        }
    }

    pub(crate) fn simd(&self) -> Instructions {
        self.simd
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
        grid.require_costs_up_to(Grid::DOOR)?;
        grid.are_open(sources.iter().map(|source| source.point()))?;
        let (search, costs) = (&mut self.search, &mut self.costs[0]);
        search.reset(Layout::of(grid.size()), &[]);
        dispatch!(self.simd, simd => search.board.pack_all(simd, grid));
        costs.reset(&search.board);
        // Sources of cost 1 join only when level 0 is over, because it may reach them for nothing.
        for (level, last) in [(0, 0), (1, limit.unwrap_or(u32::MAX))] {
            let joining = sources.iter().filter(|source| source.cost() == level);
            joining.for_each(|source| search.seed(source.point(), level));
            search.run(
                self.simd,
                grid,
                level..=last,
                AtGoal::Stop,
                Recorder { costs: Some(costs), residues: None },
            );
        }
        search.stop();
        costs.expand(self.simd, &search.board, grid.size(), distances);
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if let Break(answer) = opening::route(grid, Grid::DOOR, from, to)? {
            return Ok(answer);
        }
        let search = &mut self.search;
        search.reset(Layout::around(grid.size(), [from, to]), &[]);
        let doors = dispatch!(self.simd, simd => doors_between(simd, grid, search, from, to));
        search.stop();
        Ok(doors.zip(grid.cost(to)).map(|(doors, last)| doors + last))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        Ok(rescue::solve(&mut Rescue::new(
            self.simd,
            grid,
            prisoners,
            &mut self.search,
            &mut self.costs,
            None,
        )))
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let Some(closest) = opening::nearest(grid, Grid::DOOR, from, goals)? else {
            return Ok(None);
        };
        let (search, residues) = (&mut self.search, &mut self.residues[0]);
        search.reset(Layout::around(grid.size(), [from, closest]).aligned(grid.size()), goals);
        residues.clear();
        dispatch!(self.simd, simd => search.start(simd, grid, End::Start, from, closest));
        let recorder = Recorder { costs: None, residues: Some(residues) };
        let cost = search.run(self.simd, grid, 0..=u32::MAX, AtGoal::Stop, recorder);
        search.stop();
        if let Some(cap @ 1..) = cost {
            residues.find_tight_steps(self.simd, &search.board, cap);
        }
        let costs = residues.on(&search.board, grid.size());
        Ok(cost.and_then(|cost| self.recovery.route(grid, &costs, from, goals, cost)))
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        let Self { simd, search, costs, residues, recovery } = self;
        let mut searches = Rescue::new(*simd, grid, prisoners, search, costs, Some(residues));
        Ok(recovery.rescue(grid, prisoners, &mut searches))
    }

    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let mut twin = Engine::<Tally>::new(self.simd);
        twin.search.meter = Tally::tracing(grid.size(), Unit::Tile);
        query.trace(twin, grid, |twin| twin.search.meter)
    }

    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let mut twin = Engine::<Tally>::new(self.simd);
        run(&mut twin);
        let planes = twin
            .costs
            .iter()
            .map(CostPlanes::scratch_bytes)
            .chain(twin.residues.iter().map(Residues::scratch_bytes));
        let bytes =
            twin.search.scratch_bytes() + planes.sum::<usize>() + twin.recovery.scratch_bytes();
        Some(twin.search.meter.work(bytes))
    }
}

//! The tasks, each as a way to seed a search and to stop it.

use std::ops::ControlFlow::Break;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::both_ends::End;
use gridbreak_core::meter::{Metered, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, SimdLevel, Size, Solver, Source, Unit, Visits, Work,
    rescue, validate,
};

use crate::costs::recorder::Recorder;
use crate::costs::residues::Residues;
use crate::costs::store::CostPlanes;
use crate::packing::layout::TileLayout;
use crate::rescue::TileRescue;
use crate::route::doors_between;
use crate::search::{AtGoal, TileSearch};

/// Breadth-first search on bit planes in SIMD tiles: O(cells), and far less on most grids.
#[derive(Clone, Debug)]
pub struct BitPacked {
    simd: Instructions,
    search: TileSearch,
    /// `field` uses the first. `rescue` uses one for each leg.
    costs: [CostPlanes; 3],
    /// The costs modulo 3 of the same searches, for plans.
    residues: [Residues; 3],
    recovery: Recovery,
}

impl BitPacked {
    /// A solver that holds no memory yet, for the best instruction set that this CPU has.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver that runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        let (search, costs, residues, recovery) = Default::default();
        Self { simd: level.into(), search, costs, residues, recovery }
    }

    /// The twin that [`Solver::metered`] makes.
    pub fn twin(&self, trace: Option<Size>) -> Self {
        let mut twin = Self::with_simd(self.simd.into());
        twin.search.tally = Some(Tally::new(trace, Unit::Tile));
        twin
    }

    /// The cost of the nearest goal if that is within the `limit`, with the residues on the way kept.
    fn nearest_within(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<Option<u32>, Error> {
        let Some([from, closest]) = validate::nearest(grid, Grid::DOOR, sources, goals)? else {
            return Ok(None);
        };
        let (search, residues) = (&mut self.search, &mut self.residues[0]);
        search.reset(TileLayout::around(grid.size(), [from, closest]).aligned(grid.size()), goals);
        residues.clear();
        // The last to start sets the tile that the search is steered at.
        dispatch!(self.simd, simd => for &source in sources.iter().rev().filter(|&&it| grid.cost(it).is_some()) {
            search.start(simd, grid, End::Start, source, closest);
        });
        if limit < u32::MAX {
            search.may_end_early();
        }
        let recorder = Recorder { costs: None, residues: Some(residues) };
        let cost = search.run(self.simd, grid, 0..=limit, AtGoal::Stop, recorder);
        search.stop();
        Ok(cost)
    }
}

impl Default for BitPacked {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for BitPacked {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        validate::field(grid, Grid::DOOR, sources)?;
        let (search, costs) = (&mut self.search, &mut self.costs[0]);
        search.reset(TileLayout::of(grid.size()), &[]);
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
        if let Break(answer) = validate::route(grid, Grid::DOOR, from, to)? {
            return Ok(answer);
        }
        let search = &mut self.search;
        search.reset(TileLayout::around(grid.size(), [from, to]), &[]);
        let doors = dispatch!(self.simd, simd => doors_between(simd, grid, search, from, to));
        search.stop();
        Ok(doors.zip(grid.cost(to)).map(|(doors, last)| doors + last))
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        self.nearest_within(grid, sources, goals, u32::MAX)
    }

    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        self.plan_within(grid, sources, goals, u32::MAX)
    }

    fn plan_within(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<Option<Plan>, Error> {
        let Some(cost) = self.nearest_within(grid, sources, goals, limit)? else { return Ok(None) };
        let (board, residues) = (&self.search.board, &mut self.residues[0]);
        if cost > 0 {
            residues.find_tight_steps(self.simd, board, cost);
        }
        Ok(self.recovery.route(grid, &residues.on(board, grid.size()), sources, goals, cost))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !validate::rescue(grid, prisoners)? {
            return Ok(None);
        }
        Ok(rescue::solve(&mut TileRescue::new(
            self.simd,
            grid,
            prisoners,
            &mut self.search,
            &mut self.costs,
            None,
        )))
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !validate::rescue(grid, prisoners)? {
            return Ok(None);
        }
        let Self { simd, search, costs, residues, recovery } = self;
        let mut searches = TileRescue::new(*simd, grid, prisoners, search, costs, Some(residues));
        Ok(recovery.rescue(grid, prisoners, &mut searches))
    }

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        Some(Box::new(self.twin(trace)))
    }
}

impl Metered for BitPacked {
    fn work(&self) -> Work {
        let costs: usize = self.costs.iter().map(CostPlanes::scratch_bytes).sum();
        let residues: usize = self.residues.iter().map(Residues::scratch_bytes).sum();
        let bytes = self.search.scratch_bytes() + costs + residues + self.recovery.scratch_bytes();
        self.search.tally.as_ref().map(|tally| tally.work(bytes)).unwrap_or_default()
    }

    fn visits(&self) -> Option<&Visits> {
        self.search.tally.as_ref()?.visits()
    }
}

//! The tasks, each in 16 bits if its costs fit, and otherwise in 32.

use std::mem;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::rescue::{self, Fields};
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, Solver, Source, Unit, Visits, Work,
};

use crate::diagonal::Cost;
use crate::search::{Request, Search};

#[derive(Clone, Debug)]
pub(crate) struct Engine<M = ()> {
    simd: Instructions,
    pub(crate) passes: u32,
    narrow: Search<u16>,
    wide: Search<u32>,
    meter: M,
    /// A sweep has no early stop at the border, so `rescue` is three whole fields. They are lent out
    /// while the engine searches.
    fields: Option<Fields>,
    recovery: Recovery,
}

/// Which search holds the answer, and the cost of its cheapest goal.
enum Found {
    Narrow(Option<u32>),
    Wide(Option<u32>),
}

impl<M: Meter> Engine<M> {
    pub(crate) fn new(simd: Instructions) -> Self {
        let (narrow, wide, meter) = Default::default();
        Self {
            simd,
            passes: u32::MAX,
            narrow,
            wide,
            meter,
            fields: None,
            recovery: Recovery::new(),
        }
    }

    fn search(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        goals: &[Point],
        limit: u32,
    ) -> Result<Found, Error> {
        let request = Request { grid, sources, goals, limit, passes: self.passes };
        match attempt(self.simd, &mut self.narrow, request, &mut self.meter) {
            Err(Error::Overflow) => {
                attempt(self.simd, &mut self.wide, request, &mut self.meter).map(Found::Wide)
            }
            narrow => narrow.map(Found::Narrow),
        }
    }

    fn with_fields<T>(&mut self, run: impl FnOnce(&mut Self, &mut Fields) -> T) -> T {
        let mut fields = mem::take(&mut self.fields).unwrap_or_default();
        let result = run(self, &mut fields);
        self.fields = Some(fields);
        result
    }
}

/// A search that is an [`Error::Overflow`] if a cost that it was asked for may not fit `C`.
fn attempt<C: Cost>(
    simd: Instructions,
    search: &mut Search<C>,
    request: Request<'_>,
    meter: &mut impl Meter,
) -> Result<Option<u32>, Error> {
    dispatch!(simd, simd => match search.run(simd, request, meter)? {
        Some(cost) if cost <= C::SAFE => Ok(Some(cost)),
        None if request.limit <= C::SAFE || !search.board.is_nearly_full() => Ok(None),
        _ => Err(Error::Overflow),
    })
}

impl<M: Meter> Solver for Engine<M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        grid.are_open(sources.iter().map(|source| source.point()))?;
        let limit = limit.unwrap_or(u32::MAX);
        match self.search(grid, sources, &[], limit)? {
            Found::Narrow(_) => self.narrow.board.write(grid.size(), limit, distances),
            Found::Wide(_) => self.wide.board.write(grid.size(), limit, distances),
        }
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if !grid.are_open([from, to])? {
            return Ok(None);
        }
        let (Found::Narrow(cost) | Found::Wide(cost)) =
            self.search(grid, &[Source::free(from)], &[to], u32::MAX)?;
        Ok(cost)
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.with_fields(|engine, fields| fields.rescue(engine, grid, prisoners))
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        grid.are_open(goals.iter().copied().chain([from]))?;
        Ok(match self.search(grid, &[Source::free(from)], goals, u32::MAX)? {
            Found::Narrow(Some(cost)) => {
                self.recovery.route(grid, &self.narrow.board, from, goals, cost)
            }
            Found::Wide(Some(cost)) => {
                self.recovery.route(grid, &self.wide.board, from, goals, cost)
            }
            _ => None,
        })
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        self.with_fields(|engine, fields| {
            let mut searched = fields.search(engine, grid, prisoners)?;
            Ok(engine.recovery.rescue(grid, prisoners, &mut searched))
        })
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let mut twin = Engine::<Tally> { passes: self.passes, ..Engine::new(self.simd) };
        twin.meter = Tally::tracing(grid.size(), Unit::Diagonal);
        query.trace(twin, grid, |twin| twin.meter)
    }

    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let mut twin = Engine::<Tally> { passes: self.passes, ..Engine::new(self.simd) };
        run(&mut twin);
        let searches = twin.narrow.scratch_bytes() + twin.wide.scratch_bytes();
        let fields = twin.fields.as_ref().map_or(0, Fields::scratch_bytes);
        Some(twin.meter.work(searches + fields + twin.recovery.scratch_bytes()))
    }
}

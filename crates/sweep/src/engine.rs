//! The tasks, each in 16 bits if its costs fit, and otherwise in 32.

use std::mem;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::meter::{Metered, Tally, reserved};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::rescue::{self, Fields};
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, SimdLevel, Size, Solver, Source, Unit, Visits, Work,
    opening,
};

use crate::diagonal::Cost;
use crate::search::{Request, Search};

/// Vector sweeps over the diagonals, for any costs: O(cells x the turns of a cheapest route).
#[derive(Clone, Debug)]
pub struct Sweep {
    simd: Instructions,
    narrow: Search<u16>,
    wide: Search<u32>,
    tally: Option<Tally>,
    sources: Vec<Source>,
    /// A sweep has no early stop at the border, so `rescue` is three whole fields. They are lent out
    /// while it searches.
    fields: Option<Fields>,
    recovery: Recovery,
}

/// Which search holds the answer, and the cost of its cheapest goal.
enum Found {
    Narrow(Option<u32>),
    Wide(Option<u32>),
}

const UNLIMITED: &str = "no search makes so many passes";

impl Sweep {
    /// A solver that holds no memory yet, for the best instruction set that this CPU has.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver that runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        let (narrow, wide, sources, recovery) = Default::default();
        Self { simd: level.into(), narrow, wide, tally: None, sources, fields: None, recovery }
    }

    /// The twin that [`Solver::metered`] makes.
    pub fn twin(&self, trace: Option<Size>) -> Self {
        Self { tally: Some(Tally::new(trace, Unit::Diagonal)), ..Self::with_simd(self.simd.into()) }
    }

    /// [`Solver::field`] for sources inside the grid, or `None` if that takes more than the work of
    /// so many `passes` over it.
    #[doc(hidden)]
    pub fn field_within(
        &mut self,
        passes: u32,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Option<Result<(), Error>> {
        let limit = limit.unwrap_or(u32::MAX);
        Some(self.search(Request { grid, sources, goals: &[], limit, passes })?.map(|found| {
            match found {
                Found::Narrow(_) => self.narrow.board.write(grid.size(), limit, distances),
                Found::Wide(_) => self.wide.board.write(grid.size(), limit, distances),
            }
        }))
    }

    /// The same for [`Solver::nearest`].
    #[doc(hidden)]
    pub fn nearest_within(
        &mut self,
        passes: u32,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Option<Result<Option<u32>, Error>> {
        Some(
            self.search_between(passes, grid, sources, goals)?
                .map(|(Found::Narrow(cost) | Found::Wide(cost))| cost),
        )
    }

    /// The same for [`Solver::plan`].
    #[doc(hidden)]
    pub fn plan_within(
        &mut self,
        passes: u32,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Option<Result<Option<Plan>, Error>> {
        Some(self.search_between(passes, grid, sources, goals)?.map(|found| match found {
            Found::Narrow(cost) => {
                self.recovery.route(grid, &self.narrow.board, sources, goals, cost?)
            }
            Found::Wide(cost) => self.recovery.route(grid, &self.wide.board, sources, goals, cost?),
        }))
    }

    fn search_between(
        &mut self,
        passes: u32,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
    ) -> Option<Result<Found, Error>> {
        let mut sources = mem::take(&mut self.sources);
        sources.clear();
        sources.extend(starts.iter().copied().map(Source::free));
        let found =
            self.search(Request { grid, sources: &sources, goals, limit: u32::MAX, passes });
        self.sources = sources;
        found
    }

    fn search(&mut self, request: Request<'_>) -> Option<Result<Found, Error>> {
        Some(match attempt(self.simd, &mut self.narrow, request, self.tally.as_mut())? {
            Err(Error::Overflow) => {
                attempt(self.simd, &mut self.wide, request, self.tally.as_mut())?.map(Found::Wide)
            }
            narrow => narrow.map(Found::Narrow),
        })
    }

    /// Runs the three searches of a rescue, and lets `answer` read them.
    fn search_prison<T>(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        answer: impl FnOnce(&mut Recovery, &mut rescue::Searched<'_>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        if !opening::rescue(grid, prisoners)? {
            return Ok(None);
        }
        let mut fields = self.fields.take().unwrap_or_default();
        let searched = fields.search(self, grid, prisoners);
        let answer = searched.map(|mut searched| answer(&mut self.recovery, &mut searched));
        self.fields = Some(fields);
        answer
    }
}

/// A search that is an [`Error::Overflow`] if a cost that it was asked for may not fit `C`.
fn attempt<C: Cost>(
    simd: Instructions,
    search: &mut Search<C>,
    request: Request<'_>,
    tally: Option<&mut Tally>,
) -> Option<Result<Option<u32>, Error>> {
    dispatch!(simd, simd => Some(match search.run(simd, request, tally)? {
        Some(cost) if cost <= C::SAFE => Ok(Some(cost)),
        None if request.limit <= C::SAFE || !search.board.is_nearly_full() => Ok(None),
        _ => Err(Error::Overflow),
    }))
}

impl Default for Sweep {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver for Sweep {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        opening::field(grid, Grid::MAX_COST, sources)?;
        self.field_within(u32::MAX, grid, sources, limit, distances).expect(UNLIMITED)
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        let Some(_) = opening::nearest(grid, Grid::MAX_COST, sources, goals)? else {
            return Ok(None);
        };
        self.nearest_within(u32::MAX, grid, sources, goals).expect(UNLIMITED)
    }

    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let Some(_) = opening::nearest(grid, Grid::MAX_COST, sources, goals)? else {
            return Ok(None);
        };
        self.plan_within(u32::MAX, grid, sources, goals).expect(UNLIMITED)
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.search_prison(grid, prisoners, |_, searched| rescue::solve(searched))
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.search_prison(grid, prisoners, |recovery, searched| {
            recovery.rescue(grid, prisoners, searched)
        })
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        Some(Box::new(self.twin(trace)))
    }
}

impl Metered for Sweep {
    fn work(&self) -> Work {
        let searches =
            self.narrow.scratch_bytes() + self.wide.scratch_bytes() + reserved(&self.sources);
        let fields = self.fields.as_ref().map_or(0, Fields::scratch_bytes);
        let bytes = searches + fields + self.recovery.scratch_bytes();
        self.tally.as_ref().map(|tally| tally.work(bytes)).unwrap_or_default()
    }

    fn visits(&self) -> Option<&Visits> {
        self.tally.as_ref()?.visits()
    }
}

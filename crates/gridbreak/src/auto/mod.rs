//! A solver that picks a variant for each search.

mod pocket;
mod policy;

use gridbreak_bitpacked::BitPacked;
use gridbreak_core::meter::{Meter, Metered, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, SimdLevel, Size, Solver, Source, Unit, Visits, Work,
    opening,
};
use gridbreak_dial::Buckets;
use gridbreak_queue::Engine;
use gridbreak_sweep::Sweep;

use pocket::Pocket;

/// Picks [`Sweep`], [`BitPacked`] or [`Dial`](crate::Dial) for each search, from the query and a look at
/// a few dozen cells.
///
/// Where doors cost 1, the tiles get every search but a long one through dense doors. Where they have
/// costs, the sweep gets every search but a short route that could stray far from its ends.
///
/// A look sees costs and not shapes, so three guards do not rely on it. A long route on a large grid
/// first looks whether an end is sealed in. Where most cells are floor, Dial gets one dive from each end.
/// And the sweep gives up, and leaves the search to the tiles or to Dial, if it works too long for the
/// ground that it has gained.
#[derive(Clone, Debug)]
pub struct Auto<M = ()> {
    pocket: Pocket<M>,
    sweep: Sweep,
    bitpacked: BitPacked,
    dial: Engine<Buckets, M>,
    recovery: Recovery,
}

/// What a look at a route's grid and ends has shown.
enum Outlook {
    NoWay,
    /// Floor alone joins these two ends.
    Free([Point; 2]),
    /// It takes a search with this heading, which the sweep may try first, with so much patience.
    Search([Point; 2], Option<u32>),
}

impl Auto {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver whose vector kernels run at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        let (pocket, dial, recovery) = Default::default();
        Self {
            pocket,
            sweep: Sweep::with_simd(level),
            bitpacked: BitPacked::with_simd(level),
            dial,
            recovery,
        }
    }
}

impl Default for Auto {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Meter> Auto<M> {
    #[inline]
    fn look(&mut self, grid: &Grid, sources: &[Point], goals: &[Point]) -> Result<Outlook, Error> {
        let Some(ends) = opening::nearest(grid, Grid::MAX_COST, sources, goals)? else {
            return Ok(Outlook::NoWay);
        };
        // Among many sources, some may be near a goal.
        let steps = if sources.len() == 1 { ends[0].steps_to(ends[1]) } else { 0 };
        let choice = policy::choose(grid, steps);
        Ok(if choice.looks_for_pockets && self.pocket.seals_an_end(grid, [sources, goals], steps) {
            Outlook::NoWay
        } else if choice.dives && goals.len() == 1 && self.dial.dives_meet(grid, ends) {
            Outlook::Free(ends)
        } else {
            Outlook::Search(ends, choice.patience)
        })
    }

    /// The solver that never gives up on this `grid`.
    #[inline]
    fn steady(&mut self, grid: &Grid) -> &mut dyn Solver {
        if grid.has_costs() { &mut self.dial } else { &mut self.bitpacked }
    }
}

impl<M: Meter> Solver for Auto<M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        opening::field(grid, Grid::MAX_COST, sources)?;
        if limit.is_some_and(|limit| self.sweep.field_nearby(grid, sources, limit, distances)) {
            return Ok(());
        }
        let furthest = |from: Point| from.steps_to(grid.size().furthest_corner(from));
        let steps =
            sources.first().filter(|_| limit.is_none()).map_or(0, |it| furthest(it.point()));
        let swept = policy::choose(grid, steps)
            .patience
            .and_then(|it| self.sweep.field_within(it, grid, sources, limit, distances));
        swept.unwrap_or_else(|| self.steady(grid).field(grid, sources, limit, distances))
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        let swept = match self.look(grid, sources, goals)? {
            Outlook::NoWay => return Ok(None),
            Outlook::Free(_) => return Ok(Some(0)),
            Outlook::Search(heading, patience) => {
                patience.and_then(|it| self.sweep.nearest_within(it, grid, sources, goals, heading))
            }
        };
        swept.unwrap_or_else(|| match (sources, goals) {
            // Between two cells, a search can come from both ends.
            (&[from], &[to]) => self.steady(grid).route(grid, from, to),
            _ => self.steady(grid).nearest(grid, sources, goals),
        })
    }

    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let swept = match self.look(grid, sources, goals)? {
            Outlook::NoWay => return Ok(None),
            Outlook::Free([from, to]) => return Ok(self.recovery.on_floor(grid, from, to)),
            Outlook::Search(heading, patience) => {
                patience.and_then(|it| self.sweep.plan_within(it, grid, sources, goals, heading))
            }
        };
        swept.unwrap_or_else(|| self.steady(grid).plan(grid, sources, goals))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.bitpacked.rescue(grid, prisoners)
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.bitpacked.plan_rescue(grid, prisoners)
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        let mut pocket = Pocket::default();
        pocket.meter = Tally::new(trace, Unit::Cell);
        Some(Box::new(Auto {
            pocket,
            sweep: self.sweep.twin(trace),
            bitpacked: self.bitpacked.twin(trace),
            dial: Engine::with_meter(Tally::new(trace, Unit::Cell)),
            recovery: Recovery::new(),
        }))
    }
}

impl Metered for Auto<Tally> {
    /// The work of all that ran, also of a sweep that gave up.
    fn work(&self) -> Work {
        let recovery =
            Work { scratch_bytes: self.recovery.scratch_bytes() as u64, ..Work::default() };
        self.pocket.work() + self.sweep.work() + self.bitpacked.work() + self.dial.work() + recovery
    }

    /// The visits of the last that ran, which is the one that answered.
    fn visits(&self) -> Option<&Visits> {
        let in_order = [
            self.pocket.meter.visits(),
            self.sweep.visits(),
            self.bitpacked.visits(),
            self.dial.visits(),
        ];
        in_order.into_iter().flatten().rfind(|visits| visits.total > 0).or(in_order[0])
    }
}

//! The tasks, each as a request and the subgrids to try it in.

use std::mem;

use fearless_simd::Level as Instructions;
use gridbreak_core::guard;
use gridbreak_core::meter::{Metered, Tally, reserved};
use gridbreak_core::recovery::{self, Recovery};
use gridbreak_core::rescue::{self, Fields};
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Rect, SimdLevel, Size, Solver, Source, Unit, Visits, Work,
    validate,
};

use crate::any_width::AnyWidthSearch;
use crate::checked::{FieldQuery, RouteQuery};
use crate::layout::Orientation;
use crate::policy::{FIELD_MARGIN, LIMIT_PROBE_SHARE, MARGIN};
use crate::search::{BandSearch, NoAnswer, SweepRequest};
use crate::width::KeyLanes;

/// Vector sweeps over the diagonals, for any costs: O(cells x the turns of a cheapest route).
#[derive(Clone, Debug)]
pub struct Sweep {
    simd: Instructions,
    lanes: AnyWidthSearch,
    keyed: BandSearch<KeyLanes>,
    tally: Option<Tally>,
    sources: Vec<Source>,
    /// A sweep has no early stop at the border, so `rescue` is three whole fields. They are lent out
    /// while it searches.
    fields: Option<Fields>,
    recovery: Recovery,
}

const UNLIMITED: &str = "no band takes so many rounds";

impl Sweep {
    /// A solver that holds no memory yet, for the best instruction set that this CPU has.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver that runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        let (lanes, keyed, sources, recovery) = Default::default();
        Self { simd: level.into(), lanes, keyed, tally: None, sources, fields: None, recovery }
    }

    /// The twin that [`Solver::metered`] makes.
    pub fn twin(&self, trace: Option<Size>) -> Self {
        Self { tally: Some(Tally::new(trace, Unit::Diagonal)), ..Self::with_simd(self.simd.into()) }
    }

    /// [`Solver::field`], if all that it reaches within the `limit` lies in a small subgrid. Says whether it did.
    pub fn field_nearby(
        &mut self,
        FieldQuery { grid, sources }: FieldQuery<'_>,
        limit: u32,
        distances: &mut Distances,
    ) -> bool {
        let is_done = self.search_nearby(grid, sources, limit, grid.size().cells() - 1).is_some();
        if is_done {
            self.lanes.write(grid.size(), limit, distances);
        }
        is_done
    }

    /// Searches ever larger subgrids of up to `most_cells` around the `sources`. Returns the first that holds every
    /// cell within the `limit`.
    fn search_nearby(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: u32,
        most_cells: usize,
    ) -> Option<Rect> {
        let least = u32::from(grid.least_cost());
        let margin = FIELD_MARGIN.min((limit / least.max(1)) as usize);
        let subgrids =
            Rect::growing(grid.size(), sources.iter().map(|source| source.point()), margin);
        subgrids.take_while(|subgrid| subgrid.width * subgrid.height <= most_cells).find(
            |&subgrid| {
                let request = SweepRequest {
                    sources,
                    limit,
                    ..self.request(grid, subgrid, [subgrid.first; 2], u32::MAX)
                };
                self.lanes.run(request, 0, self.tally.as_mut()).is_ok()
                    && !self.lanes.any_on_boundary(request, |_, cost| cost + least <= limit)
            },
        )
    }

    /// Whether a search of a small subgrid around the `sources` shows that the limit ends the route short of every
    /// goal. The route's own subgrid holds the goals too, and would take far longer to convert.
    fn is_beyond_limit(&mut self, query: RouteQuery<'_>, sources: &[Source]) -> bool {
        let RouteQuery { grid, goals, endpoints: [from, to], limit, .. } = query;
        let box_cells = (from.x.abs_diff(to.x) + 1) * (from.y.abs_diff(to.y) + 1);
        self.search_nearby(grid, sources, limit, box_cells / LIMIT_PROBE_SHARE)
            .is_some_and(|subgrid| goals.iter().all(|&goal| subgrid.inside(goal).is_none()))
    }

    /// [`Solver::field`], or `None` if it gives up, which it does after more than `budget` rounds for
    /// each band that it has come to.
    pub fn try_field(
        &mut self,
        budget: u32,
        FieldQuery { grid, sources }: FieldQuery<'_>,
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Option<Result<(), Error>> {
        let (size, limit) = (grid.size(), limit.unwrap_or(u32::MAX));
        let from = sources.first().map_or(Point::new(0, 0), |source| source.point());
        let endpoints = [from, size.furthest_corner(from)];
        let request = SweepRequest {
            sources,
            limit,
            ..self.request(grid, Rect::whole(size), endpoints, budget)
        };
        let found =
            outcome(self.lanes.run(request, from.steps_to(endpoints[1]), self.tally.as_mut()))?;
        Some(found.map(|_| self.lanes.write(size, limit, distances)))
    }

    /// [`Solver::nearest`], or `None` if it gives up as [`try_field`](Self::try_field) does.
    pub fn try_nearest(
        &mut self,
        budget: u32,
        query: RouteQuery<'_>,
    ) -> Option<Result<Option<u32>, Error>> {
        let mut sources = mem::take(&mut self.sources);
        sources.clear();
        guard::reserve(&mut sources, query.starts.len());
        sources.extend(query.starts.iter().copied().map(Source::free));
        let found = if query.limit < u32::MAX && self.is_beyond_limit(query, &sources) {
            Ok(None)
        } else {
            self.search_around_ends(budget, query, &sources)
        };
        self.sources = sources;
        outcome(found)
    }

    /// Searches ever larger subgrids around the starts and the goals, until no route could gain by leaving one.
    fn search_around_ends(
        &mut self,
        budget: u32,
        RouteQuery { grid, starts, goals, endpoints, limit }: RouteQuery<'_>,
        sources: &[Source],
    ) -> Result<Option<u32>, NoAnswer> {
        let (steps, least) = (endpoints[0].steps_to(endpoints[1]), u64::from(grid.least_cost()));
        let (margin, mut found) = (MARGIN + steps / 8, None);
        for subgrid in Rect::growing(grid.size(), starts.iter().chain(goals).copied(), margin) {
            let request = SweepRequest {
                sources,
                goals,
                limit,
                ..self.request(grid, subgrid, endpoints, budget)
            };
            found =
                self.lanes.run(request, steps, self.tally.as_mut())?.filter(|&cost| cost <= limit);
            let best = found.unwrap_or(limit.saturating_add(1));
            // To leave the subgrid at a cell and come back takes two steps more than to go straight on.
            let steps_left =
                |exit: Point| 2 + if let [goal] = goals { exit.steps_to(*goal) as u64 } else { 0 };
            let may_gain = |exit, cost: u32| {
                cost < best && u64::from(cost) + least * steps_left(exit) <= best.into()
            };
            let is_direct = u64::from(best) < least * (steps + 2 * margin + 2) as u64
                && starts.len() + goals.len() == 2;
            if is_direct || !self.lanes.any_on_boundary(request, may_gain) {
                break;
            }
        }
        Ok(found)
    }

    /// [`Solver::plan_within`], or `None` if it gives up as [`try_field`](Self::try_field) does.
    pub fn try_plan(
        &mut self,
        budget: u32,
        query: RouteQuery<'_>,
    ) -> Option<Result<Option<Plan>, Error>> {
        let RouteQuery { grid, starts: sources, goals, endpoints, limit } = query;
        // Keys take the whole grid, where a limit may need little of it.
        if limit == u32::MAX && recovery::takes_first_route(grid, sources, goals) {
            match self.keyed_plan(budget, grid, endpoints) {
                Err(NoAnswer::TooNarrow) => {}
                plan => return outcome(plan),
            }
        }
        let found = self.try_nearest(budget, query)?;
        Some(found.map(|cost| self.recovery.route(grid, self.lanes.costs(), sources, goals, cost?)))
    }

    fn keyed_plan(
        &mut self,
        budget: u32,
        grid: &Grid,
        [from, to]: [Point; 2],
    ) -> Result<Option<Plan>, NoAnswer> {
        let request = self.request(grid, Rect::whole(grid.size()), [to, from], budget);
        let key = self.keyed.run(
            SweepRequest { sources: &[Source::free(to)], goals: &[from], ..request },
            self.tally.as_mut(),
        )?;
        // The sweep came the other way, and so paid for the start in place of the goal.
        let cost = key.and_then(|key| Some(key / 256 + grid.cost(to)? - grid.cost(from)?));
        Ok(cost.and_then(|cost| match cost {
            0 => self.recovery.on_floor(grid, from, to),
            _ => Some(recovery::plan_along(grid, self.keyed.board.walk(from, to)?, cost)),
        }))
    }

    /// A request with no source, goal or limit yet.
    fn request<'a>(
        &self,
        grid: &'a Grid,
        subgrid: Rect,
        endpoints: [Point; 2],
        budget: u32,
    ) -> SweepRequest<'a> {
        SweepRequest {
            simd: self.simd,
            grid,
            orientation: Orientation::of(subgrid, endpoints),
            sources: &[],
            goals: &[],
            limit: u32::MAX,
            budget,
        }
    }

    /// Runs the three searches of a rescue, and lets `answer` read them.
    fn search_prison<T>(
        &mut self,
        grid: &Grid,
        prisoners: [Point; 2],
        answer: impl FnOnce(&mut Recovery, &mut rescue::Searched<'_>) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        if !validate::rescue(grid, prisoners)? {
            return Ok(None);
        }
        let mut fields = self.fields.take().unwrap_or_default();
        let searched = fields.search(self, grid, prisoners);
        let answer = searched.map(|mut searched| answer(&mut self.recovery, &mut searched));
        self.fields = Some(fields);
        answer
    }
}

/// What a search in the widest lanes has `found`, or `None` if it gave up.
fn outcome<T>(found: Result<T, NoAnswer>) -> Option<Result<T, Error>> {
    match found {
        Err(NoAnswer::GaveUp) => None,
        found => Some(found.map_err(|_| Error::Overflow)),
    }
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
        let query = FieldQuery::new(grid, sources)?;
        if limit.is_some_and(|limit| self.field_nearby(query, limit, distances)) {
            return Ok(());
        }
        self.try_field(u32::MAX, query, limit, distances).expect(UNLIMITED)
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        let Some(query) = RouteQuery::new(grid, sources, goals)? else {
            return Ok(None);
        };
        self.try_nearest(u32::MAX, query).expect(UNLIMITED)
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
        let Some(query) = RouteQuery::new(grid, sources, goals)? else {
            return Ok(None);
        };
        self.try_plan(u32::MAX, query.within(limit)).expect(UNLIMITED)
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
            self.lanes.scratch_bytes() + self.keyed.scratch_bytes() + reserved(&self.sources);
        let fields = self.fields.as_ref().map_or(0, Fields::scratch_bytes);
        let bytes = searches + fields + self.recovery.scratch_bytes();
        self.tally.as_ref().map(|tally| tally.work(bytes)).unwrap_or_default()
    }

    fn visits(&self) -> Option<&Visits> {
        self.tally.as_ref()?.visits()
    }
}

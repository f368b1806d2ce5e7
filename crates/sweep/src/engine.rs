//! The tasks, each as a request and the windows to try it in.

use std::mem;

use fearless_simd::Level as Instructions;
use gridbreak_core::guard;
use gridbreak_core::meter::{Metered, Tally, reserved};
use gridbreak_core::recovery::{self, Recovery};
use gridbreak_core::rescue::{self, Fields};
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, SimdLevel, Size, Solver, Source, Unit, Visits, Window,
    Work, opening,
};

use crate::checked::{Spread, Trip};
use crate::lanes::Lanes;
use crate::layout::Turn;
use crate::policy::{FIELD_MARGIN, MARGIN};
use crate::search::{Request, Search, Stop};
use crate::width::Keys;

/// Vector sweeps over the diagonals, for any costs: O(cells x the turns of a cheapest route).
#[derive(Clone, Debug)]
pub struct Sweep {
    simd: Instructions,
    lanes: Lanes,
    keyed: Search<Keys>,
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

    /// [`Solver::field`], if all that it reaches within the `limit` lies in a small window. Says whether it did.
    pub fn field_nearby(
        &mut self,
        Spread { grid, sources }: Spread<'_>,
        limit: u32,
        distances: &mut Distances,
    ) -> bool {
        let (size, least) = (grid.size(), u32::from(grid.least_cost()));
        let margin = FIELD_MARGIN.min((limit / least.max(1)) as usize);
        let windows = Window::growing(size, sources.iter().map(|source| source.point()), margin);
        let is_done = windows.take_while(|&window| window != Window::whole(size)).any(|window| {
            let request = Request {
                sources,
                limit,
                ..self.request(grid, window, [window.first; 2], u32::MAX)
            };
            self.lanes.run(request, 0, self.tally.as_mut()).is_ok()
                && !self.lanes.any_on_rim(request, |_, cost| cost + least <= limit)
        });
        if is_done {
            self.lanes.write(size, limit, distances);
        }
        is_done
    }

    /// [`Solver::field`], or `None` if it makes too little progress: if it takes more than `patience` rounds for
    /// each band that it has come to.
    pub fn field_within(
        &mut self,
        patience: u32,
        Spread { grid, sources }: Spread<'_>,
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Option<Result<(), Error>> {
        let (size, limit) = (grid.size(), limit.unwrap_or(u32::MAX));
        let from = sources.first().map_or(Point::new(0, 0), |source| source.point());
        let heading = [from, size.furthest_corner(from)];
        let request = Request {
            sources,
            limit,
            ..self.request(grid, Window::whole(size), heading, patience)
        };
        let found =
            outcome(self.lanes.run(request, from.steps_to(heading[1]), self.tally.as_mut()))?;
        Some(found.map(|_| self.lanes.write(size, limit, distances)))
    }

    /// The same for [`Solver::nearest`].
    pub fn nearest_within(
        &mut self,
        patience: u32,
        trip: Trip<'_>,
    ) -> Option<Result<Option<u32>, Error>> {
        let Trip { grid, starts, goals, heading } = trip;
        let mut sources = mem::take(&mut self.sources);
        sources.clear();
        guard::reserve(&mut sources, starts.len());
        sources.extend(starts.iter().copied().map(Source::free));
        let (steps, least) = (heading[0].steps_to(heading[1]), u64::from(grid.least_cost()));
        let (margin, mut found) = (MARGIN + steps / 8, Ok(None));
        for window in Window::growing(grid.size(), starts.iter().chain(goals).copied(), margin) {
            let request = Request {
                sources: &sources,
                goals,
                ..self.request(grid, window, heading, patience)
            };
            found = self.lanes.run(request, steps, self.tally.as_mut());
            let Ok(best) = found.map(|cost| cost.unwrap_or(u32::MAX)) else { break };
            // To leave the window at a cell and come back takes two steps more than to go straight on.
            let steps_left =
                |rim: Point| 2 + if let [goal] = goals { rim.steps_to(*goal) as u64 } else { 0 };
            let may_gain = |rim, cost: u32| {
                cost < best && u64::from(cost) + least * steps_left(rim) <= best.into()
            };
            let is_direct = u64::from(best) < least * (steps + 2 * margin + 2) as u64
                && starts.len() + goals.len() == 2;
            if is_direct || !self.lanes.any_on_rim(request, may_gain) {
                break;
            }
        }
        self.sources = sources;
        outcome(found)
    }

    /// The same for [`Solver::plan`].
    pub fn plan_within(
        &mut self,
        patience: u32,
        trip: Trip<'_>,
    ) -> Option<Result<Option<Plan>, Error>> {
        let Trip { grid, starts: sources, goals, heading } = trip;
        if recovery::takes_first_route(grid, sources, goals) {
            match self.keyed_plan(patience, grid, heading) {
                Err(Stop::TooNarrow) => {}
                plan => return outcome(plan),
            }
        }
        let found = self.nearest_within(patience, trip)?;
        Some(found.map(|cost| self.recovery.route(grid, self.lanes.costs(), sources, goals, cost?)))
    }

    fn keyed_plan(
        &mut self,
        patience: u32,
        grid: &Grid,
        [from, to]: [Point; 2],
    ) -> Result<Option<Plan>, Stop> {
        let request = self.request(grid, Window::whole(grid.size()), [to, from], patience);
        let key = self.keyed.run(
            Request { sources: &[Source::free(to)], goals: &[from], ..request },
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
        window: Window,
        heading: [Point; 2],
        patience: u32,
    ) -> Request<'a> {
        Request {
            simd: self.simd,
            grid,
            turn: Turn::of(window, heading),
            sources: &[],
            goals: &[],
            limit: u32::MAX,
            patience,
        }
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

/// What a search in the widest lanes has `found`, or `None` if it gave up.
fn outcome<T>(found: Result<T, Stop>) -> Option<Result<T, Error>> {
    match found {
        Err(Stop::GaveUp) => None,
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
        let spread = Spread::new(grid, sources)?;
        if limit.is_some_and(|limit| self.field_nearby(spread, limit, distances)) {
            return Ok(());
        }
        self.field_within(u32::MAX, spread, limit, distances).expect(UNLIMITED)
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        let Some(trip) = Trip::new(grid, sources, goals)? else {
            return Ok(None);
        };
        self.nearest_within(u32::MAX, trip).expect(UNLIMITED)
    }

    fn plan(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let Some(trip) = Trip::new(grid, sources, goals)? else {
            return Ok(None);
        };
        self.plan_within(u32::MAX, trip).expect(UNLIMITED)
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

//! A solver that picks a variant for each search.

mod bundles;
mod enclosure;
mod policy;

use gridbreak_bitpacked::BitPacked;
use gridbreak_core::meter::{Meter, Metered, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Job, Pick, Plan, Point, Refusal, SimdLevel, Size, Solver, Source, Unit,
    Visits, Wanted, Work,
};
use gridbreak_deque::CellDeque;
use gridbreak_dial::Buckets;
use gridbreak_lanes::Bundler;
use gridbreak_queue::Engine;
use gridbreak_sweep::{FieldQuery, RouteQuery, Sweep};

use enclosure::EnclosureCheck;
use policy::{Choice, Sought};

/// Picks [`Sweep`], [`BitPacked`] or [`Dial`](crate::Dial) for each search, from the query and a sample of
/// its cells. A batch of small cases goes to the [`Lanes`](crate::Lanes) first.
///
/// No answer depends on its choice. `docs/choosing.md` describes the rules, and `auto/policy.rs` has each threshold with its
/// measurement.
#[derive(Clone, Debug)]
pub struct Auto<M = ()> {
    enclosure: EnclosureCheck<M>,
    sweep: Sweep,
    bitpacked: BitPacked,
    dial: Engine<Buckets, M>,
    deque: Engine<CellDeque, M>,
    bundler: Bundler,
    /// The jobs of a batch that the lanes left.
    unanswered: Vec<usize>,
    recovery: Recovery,
    /// Hears what was chosen for each search.
    meter: M,
}

/// What an inspection of a route's grid and ends has shown.
enum Inspection<'a> {
    Unreachable,
    /// Floor alone joins these two ends.
    Free([Point; 2]),
    /// It takes a search, by whatever was chosen.
    Search(RouteQuery<'a>, Choice),
}

impl Auto {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::with_simd(SimdLevel::default())
    }

    /// A solver whose vector kernels run at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self {
            enclosure: EnclosureCheck::default(),
            sweep: Sweep::with_simd(level),
            bitpacked: BitPacked::with_simd(level),
            dial: Engine::default(),
            deque: Engine::default(),
            bundler: Bundler::with_simd(level),
            unanswered: Vec::new(),
            recovery: Recovery::new(),
            meter: (),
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
    fn inspect<'a>(
        &mut self,
        grid: &'a Grid,
        sources: &'a [Point],
        goals: &'a [Point],
    ) -> Result<Inspection<'a>, Error> {
        let Some(query) = RouteQuery::new(grid, sources, goals)? else {
            return Ok(Inspection::Unreachable);
        };
        let ends = query.endpoints();
        // Among many sources, some may be near a goal.
        let steps = if sources.len() == 1 { ends[0].steps_to(ends[1]) } else { 0 };
        let choice = policy::choose(grid, Sought::Route, steps);
        Ok(
            if choice.checks_enclosure
                && self.enclosure.encloses_an_end(grid, [sources, goals], steps)
            {
                self.chose("a check for an enclosed end");
                Inspection::Unreachable
            } else if choice.dives && goals.len() == 1 && self.dial.dives_meet(grid, ends) {
                self.chose("a dive of dial");
                Inspection::Free(ends)
            } else {
                Inspection::Search(query, choice)
            },
        )
    }

    #[inline]
    fn chose(&mut self, chose: &'static str) {
        self.meter.picked(Pick { chose, restarted_with: None });
    }

    /// Passes on what the sweep found, unless it gave up or never ran.
    #[inline]
    fn swept<T>(&mut self, found: Option<T>) -> Option<T> {
        found.inspect(|_| self.chose("sweep"))
    }

    /// The solver that never gives up on this `grid`. If the `choice` gave the sweep a budget, that has run out.
    #[inline]
    fn fallback(&mut self, grid: &Grid, choice: Choice) -> &mut dyn Solver {
        let (name, solver): (_, &mut dyn Solver) = if grid.has_costs() {
            ("dial", &mut self.dial)
        } else if choice.needs_a_queue {
            ("deque", &mut self.deque)
        } else {
            ("bitpacked", &mut self.bitpacked)
        };
        self.meter.picked(match choice.budget {
            Some(_) => Pick { chose: "sweep", restarted_with: Some(name) },
            None => Pick { chose: name, restarted_with: None },
        });
        solver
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
        let query = FieldQuery::new(grid, sources)?;
        if limit.is_some_and(|limit| self.sweep.field_nearby(query, limit, distances)) {
            self.chose("sweep");
            return Ok(());
        }
        let furthest = |from: Point| from.steps_to(grid.size().furthest_corner(from));
        let steps =
            sources.first().filter(|_| limit.is_none()).map_or(0, |it| furthest(it.point()));
        let choice = policy::choose(grid, Sought::Field, steps);
        let found = choice.budget.and_then(|it| self.sweep.try_field(it, query, limit, distances));
        self.swept(found)
            .unwrap_or_else(|| self.fallback(grid, choice).field(grid, sources, limit, distances))
    }

    fn nearest(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
    ) -> Result<Option<u32>, Error> {
        if let (&[from], &[to]) = (sources, goals)
            && grid.size().width().min(grid.size().height()) == 1
        {
            self.chose("a sum along the line");
            return along_line(grid, from, to);
        }
        let (query, choice) = match self.inspect(grid, sources, goals)? {
            Inspection::Unreachable => return Ok(None),
            Inspection::Free(_) => return Ok(Some(0)),
            Inspection::Search(query, choice) => (query, choice),
        };
        let found = choice.budget.and_then(|it| self.sweep.try_nearest(it, query));
        self.swept(found).unwrap_or_else(|| match (sources, goals) {
            // Between two cells, a search can come from both ends.
            (&[from], &[to]) => self.fallback(grid, choice).route(grid, from, to),
            _ => self.fallback(grid, choice).nearest(grid, sources, goals),
        })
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
        let (query, choice) = match self.inspect(grid, sources, goals)? {
            Inspection::Unreachable => return Ok(None),
            Inspection::Free([from, to]) => return Ok(self.recovery.on_floor(grid, from, to)),
            Inspection::Search(query, choice) => (query, choice),
        };
        let found = choice.budget.and_then(|it| self.sweep.try_plan(it, query.within(limit)));
        self.swept(found)
            .unwrap_or_else(|| self.fallback(grid, choice).plan_within(grid, sources, goals, limit))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        self.chose("bitpacked");
        self.bitpacked.rescue(grid, prisoners)
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        self.chose("bitpacked");
        self.bitpacked.plan_rescue(grid, prisoners)
    }

    fn solve_many(&mut self, jobs: &[Job<'_>], mut wanted: Wanted<'_>) -> Result<(), Refusal> {
        if !bundles::may_pay(jobs) {
            return jobs
                .iter()
                .enumerate()
                .try_for_each(|(index, &job)| wanted.ask_alone(self, index, job));
        }
        let mut unanswered = std::mem::take(&mut self.unanswered);
        self.bundler.answer(jobs, &mut wanted, &mut unanswered, bundles::pays);
        (unanswered.len()..jobs.len()).for_each(|_| self.chose("lanes"));
        let outcome =
            unanswered.iter().try_for_each(|&index| wanted.ask_alone(self, index, jobs[index]));
        self.unanswered = unanswered;
        outcome
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        let mut enclosure = EnclosureCheck::default();
        enclosure.meter = Tally::new(trace, Unit::Cell);
        Some(Box::new(Auto {
            enclosure,
            sweep: self.sweep.twin(trace),
            bitpacked: self.bitpacked.twin(trace),
            dial: Engine::with_meter(Tally::new(trace, Unit::Cell)),
            deque: Engine::with_meter(Tally::new(trace, Unit::Cell)),
            bundler: self.bundler.clone(),
            unanswered: Vec::new(),
            recovery: Recovery::new(),
            meter: Tally::default(),
        }))
    }
}

/// The cost of a route on a grid of one row or one column. It has only one way to go, and so needs no search.
fn along_line(grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
    let are_open = grid.are_open([from, to])?;
    let [from, to] = [from, to].map(|end| end.x + end.y);
    let entered = &grid.as_bytes()[if from <= to { from + 1..to + 1 } else { to..from }];
    if !are_open || entered.contains(&Grid::WALL) {
        return Ok(None);
    }
    let cost = u32::try_from(entered.iter().map(|&byte| u64::from(byte)).sum::<u64>());
    cost.ok().filter(|&cost| cost <= Distances::MAX_COST).map(Some).ok_or(Error::Overflow)
}

impl Metered for Auto<Tally> {
    /// The work of all that ran, also of a sweep that gave up.
    fn work(&self) -> Work {
        let recovery =
            Work { scratch_bytes: self.recovery.scratch_bytes() as u64, ..Work::default() };
        self.enclosure.work()
            + self.sweep.work()
            + self.bitpacked.work()
            + self.dial.work()
            + self.deque.work()
            + recovery
    }

    /// The visits of the last that ran, which is the one that answered.
    fn visits(&self) -> Option<&Visits> {
        let in_order = [
            self.enclosure.meter.visits(),
            self.sweep.visits(),
            self.bitpacked.visits(),
            self.dial.visits(),
            self.deque.visits(),
        ];
        in_order.into_iter().flatten().rfind(|visits| visits.total > 0).or(in_order[0])
    }

    fn picks(&self) -> &[(Pick, u64)] {
        self.meter.picks()
    }
}

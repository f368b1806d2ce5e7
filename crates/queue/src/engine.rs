use std::ops::ControlFlow::Break;

use bitvec::vec::BitVec;
use gridbreak_core::both_ends::{End, Turn};
use gridbreak_core::meter::{self, Meter, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Query, Solver, Source, Unit, Visits, Work, opening, rescue,
};

use crate::board::OnBoard;
use crate::policy::HEAD_START_TURNS;
use crate::queue::Queue;
use crate::rescue::kept::Kept;
use crate::rescue::prison::Prison;
use crate::rescue::summed::{Sum, Summed};
use crate::route::{BothEnds, Outcome};
use crate::search::{Search, stop_if};
use crate::window::Window;

/// A [`Solver`] from any [`Queue`].
///
/// A short route on a large grid copies only a window around its ends. If the search gets to the
/// window's edge, it starts again in a larger one.
#[derive(Clone, Debug, Default)]
pub struct Engine<Q, M = ()> {
    /// One for each end of a route. Every other task uses the start's.
    searches: [Search<Q>; 2],
    meter: M,
    /// A number for each cell of the board. Only the plan of a rescue needs more than the first.
    costs: [Vec<u32>; 3],
    /// What the cost of a rescue needs in their place.
    sums: Vec<Sum>,
    /// The cells of the board at which a plan's search stops.
    goals: BitVec,
    recovery: Recovery,
    is_head_start: bool,
}

impl<Q: Queue, M: Meter> Engine<Q, M> {
    /// An engine that answers only if one dive from each end finds a route of cost 0. Any other
    /// route is [`Error::OverBudget`]. It may change in any release.
    #[doc(hidden)]
    pub fn head_start() -> Self {
        Self { is_head_start: true, ..Self::default() }
    }

    fn twin(&self, meter: Tally) -> Engine<Q, Tally> {
        Engine { meter, is_head_start: self.is_head_start, ..Engine::default() }
    }

    /// Whether floor alone leads from `from` to the only one of `goals`. Two dives find that far
    /// sooner than one, as each needs only to cross the other's trail.
    fn is_free(
        &mut self,
        grid: &Grid,
        window: Window,
        from: Point,
        goals: &[Point],
    ) -> Result<bool, Error> {
        let turns = if self.is_head_start { HEAD_START_TURNS } else { usize::MAX };
        let is_free = match *goals {
            [to] if grid.cost(to) == Some(0) && grid.cost(from).is_some() => {
                BothEnds::new(&mut self.searches, &mut self.meter, grid, window, [from, to])
                    .meet_on_floor(turns)
            }
            _ => false,
        };
        if self.is_head_start && !is_free { Err(Error::OverBudget) } else { Ok(is_free) }
    }

    /// The cost of a route inside `window`.
    fn route_in(
        &mut self,
        grid: &Grid,
        window: Window,
        ends: [Point; 2],
    ) -> Result<Outcome, Error> {
        if !grid.has_costs() {
            return Ok(
                BothEnds::new(&mut self.searches, &mut self.meter, grid, window, ends).meet()
            );
        }
        let [from, to] = ends;
        if self.is_free(grid, window, from, &[to])? {
            return Ok(Outcome::Done(Some(0)));
        }
        let search = &mut self.searches[End::Start];
        search.start(grid, window, Some(ends));
        search.seed(from);
        let goal = search.board.cell(to);
        let cost = search.find(&mut self.meter, |cell, _| stop_if(Some(cell as usize) == goal))?;
        Ok(self.outcome(grid, cost))
    }

    /// The cost of the nearest goal inside `window`, with the costs on the way kept.
    fn nearest_in(
        &mut self,
        grid: &Grid,
        window: Window,
        [from, closest]: [Point; 2],
        goals: &[Point],
    ) -> Result<Outcome, Error> {
        if self.is_free(grid, window, from, goals)? {
            return Ok(Outcome::Done(Some(0)));
        }
        let search = &mut self.searches[End::Start];
        search.start(grid, window, Some([from, closest]));
        search.seed(from);
        self.goals.clear();
        self.goals.resize(search.board.cells(), false);
        for cell in goals.iter().filter_map(|&goal| search.board.cell(goal)) {
            self.goals.set(cell, true);
        }

        let (costs, goals) = (search.unreached(&mut self.costs[0]), self.goals.as_bitslice());
        let dive = search.turn_toward(closest, 0, usize::MAX, &mut self.meter, |cell| {
            costs[cell] = 0;
            goals[cell]
        });
        if dive == Turn::Met {
            self.meter.stop(search.queue.waiting());
            return Ok(Outcome::Done(Some(0)));
        }
        let cost = search.find(&mut self.meter, |cell, cost| {
            costs[cell as usize] = cost;
            stop_if(goals[cell as usize])
        })?;
        Ok(self.outcome(grid, cost))
    }

    /// What it means that the search from the start found this `cost`.
    fn outcome(&self, grid: &Grid, cost: Option<u32>) -> Outcome {
        let is_final = cost == Some(0) || !self.searches[End::Start].board.is_cut_short(grid);
        if is_final { Outcome::Done(cost) } else { Outcome::CutShort }
    }
}

impl<Q: Queue, M: Meter> Solver for Engine<Q, M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        grid.require_costs_up_to(Q::HIGHEST_COST)?;
        grid.are_open(sources.iter().map(|source| source.point()))?;
        if self.is_head_start {
            return Err(Error::OverBudget);
        }
        let (search, size, limit) =
            (&mut self.searches[End::Start], grid.size(), limit.unwrap_or(u32::MAX));
        search.start(grid, Window::whole(size), None);
        let costs = search.unreached(&mut self.costs[0]);
        let settle = |cell: u32, cost| costs[cell as usize] = cost;
        search.spread(
            || sources.iter().copied(),
            limit.min(Distances::MAX_COST),
            &mut self.meter,
            settle,
        );
        if limit > Distances::MAX_COST && search.queue.waiting() > 0 {
            return Err(Error::Overflow);
        }
        let padded_rows = costs.chunks_exact(search.board.stride()).skip(1);
        for (row, padded) in
            distances.overwrite(size).chunks_exact_mut(size.width()).zip(padded_rows)
        {
            row.copy_from_slice(&padded[..size.width()]);
        }
        Ok(())
    }

    fn route(&mut self, grid: &Grid, from: Point, to: Point) -> Result<Option<u32>, Error> {
        if let Break(answer) = opening::route(grid, Q::HIGHEST_COST, from, to)? {
            return Ok(answer);
        }
        for window in Window::growing(grid.size(), [from, to]) {
            if let Outcome::Done(cost) = self.route_in(grid, window, [from, to])? {
                return Ok(cost);
            }
        }
        unreachable!("the last window is the whole grid, which cuts no search short")
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        let prison = Prison {
            search: &mut self.searches[End::Start],
            meter: &mut self.meter,
            grid,
            prisoners,
        };
        Ok(rescue::solve(&mut Summed { prison, sums: &mut self.sums }))
    }

    fn plan_nearest(
        &mut self,
        grid: &Grid,
        from: Point,
        goals: &[Point],
    ) -> Result<Option<Plan>, Error> {
        let Some(closest) = opening::nearest(grid, Q::HIGHEST_COST, from, goals)? else {
            return Ok(None);
        };
        for window in Window::growing(grid.size(), [from, closest]) {
            if let Outcome::Done(cost) = self.nearest_in(grid, window, [from, closest], goals)? {
                let costs = OnBoard(&self.searches[End::Start].board, &self.costs[0]);
                return Ok(
                    cost.and_then(|cost| self.recovery.route(grid, &costs, from, goals, cost))
                );
            }
        }
        unreachable!("the last window is the whole grid, which cuts no search short")
    }

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !rescue::can_start(grid, prisoners)? {
            return Ok(None);
        }
        let prison = Prison {
            search: &mut self.searches[End::Start],
            meter: &mut self.meter,
            grid,
            prisoners,
        };
        let mut searches = Kept { prison, costs: &mut self.costs, border: &mut self.goals };
        Ok(self.recovery.rescue(grid, prisoners, &mut searches))
    }

    fn highest_cost(&self) -> u8 {
        Q::HIGHEST_COST
    }

    fn trace(&self, grid: &Grid, query: Query) -> Option<Visits> {
        let twin = self.twin(Tally::tracing(grid.size(), Unit::Cell));
        query.trace(twin, grid, |twin| twin.meter)
    }

    fn count_work(&self, run: &mut dyn FnMut(&mut dyn Solver)) -> Option<Work> {
        let mut twin = self.twin(Tally::default());
        run(&mut twin);
        let lists = twin
            .searches
            .iter()
            .map(Search::scratch_bytes)
            .chain(twin.costs.iter().map(meter::reserved))
            .chain([meter::reserved(&twin.sums)]);
        Some(
            twin.meter.work(
                lists.sum::<usize>() + twin.goals.capacity() / 8 + twin.recovery.scratch_bytes(),
            ),
        )
    }
}

use std::ops::ControlFlow::Break;

use bitvec::vec::BitVec;
use gridbreak_core::both_ends::{End, Expansion};
use gridbreak_core::guard;
use gridbreak_core::meter::{self, Meter, Metered, Tally};
use gridbreak_core::recovery::Recovery;
use gridbreak_core::{
    Distances, Error, Grid, Plan, Point, Rect, Size, Solver, Source, Unit, Visits, Work, rescue,
    validate,
};

use crate::board::BoardCosts;
use crate::policy::{HEAD_START_EXPANSIONS, MARGIN};
use crate::queue::Queue;
use crate::rescue::kept::Kept;
use crate::rescue::prison::Prison;
use crate::rescue::summed::{Sum, Summed};
use crate::route::{QueueFrontiers, SubgridOutcome};
use crate::search::{QueueSearch, stop_if};

/// A [`Solver`] from any [`Queue`].
///
/// A short route on a large grid copies only a subgrid around its ends. If the search gets to the
/// subgrid's edge, it starts again in a larger one.
#[derive(Clone, Debug, Default)]
pub struct Engine<Q, M = ()> {
    /// One for each end of a route. Every other task uses the start's.
    searches: [QueueSearch<Q>; 2],
    meter: M,
    /// A number for each cell of the board. Only the plan of a rescue needs more than the first.
    costs: [Vec<u32>; 3],
    /// What the cost of a rescue needs in their place.
    sums: Vec<Sum>,
    /// The cells of the board at which a plan's search stops.
    goals: BitVec,
    recovery: Recovery,
}

impl<Q: Queue> Engine<Q> {
    /// A solver that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<Q: Queue, M: Meter> Engine<Q, M> {
    /// A solver that tells `meter` of its work.
    pub fn with_meter(meter: M) -> Self {
        Self { meter, ..Self::default() }
    }

    /// Whether one short dive from each end finds floor that joins them. Both are inside the grid.
    pub fn dives_meet(&mut self, grid: &Grid, ends: [Point; 2]) -> bool {
        self.is_free(grid, Rect::whole(grid.size()), ends, HEAD_START_EXPANSIONS)
    }

    /// Whether floor alone leads from one of the `ends` to the other, as far as so many `expansions` tell. Two
    /// dives find that far sooner than one, as each needs only to cross the other's trail.
    fn is_free(&mut self, grid: &Grid, subgrid: Rect, ends: [Point; 2], expansions: usize) -> bool {
        grid.cost(ends[End::Start]).is_some()
            && grid.cost(ends[End::Goal]) == Some(0)
            && QueueFrontiers::new(&mut self.searches, &mut self.meter, grid, subgrid, ends)
                .meet_on_floor(expansions)
    }

    /// The cost of a route inside `subgrid`.
    fn route_in(
        &mut self,
        grid: &Grid,
        subgrid: Rect,
        ends: [Point; 2],
    ) -> Result<SubgridOutcome, Error> {
        if !grid.has_costs() {
            return Ok(QueueFrontiers::new(
                &mut self.searches,
                &mut self.meter,
                grid,
                subgrid,
                ends,
            )
            .meet());
        }
        let [from, to] = ends;
        if self.is_free(grid, subgrid, ends, usize::MAX) {
            return Ok(SubgridOutcome::Done(Some(0)));
        }
        let search = &mut self.searches[End::Start];
        search.start(grid, subgrid, Some(ends));
        search.seed(from);
        let goal = search.board.cell(to);
        let cost = search
            .find(u32::MAX, &mut self.meter, |cell, _| stop_if(Some(cell as usize) == goal))?;
        Ok(self.outcome(grid, cost))
    }

    /// The cost of the nearest goal if that is within the `limit`, with the costs on the way kept.
    fn nearest_within(
        &mut self,
        grid: &Grid,
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<Option<u32>, Error> {
        let Some(endpoints) = validate::nearest(grid, Q::HIGHEST_COST, sources, goals)? else {
            return Ok(None);
        };
        // A subgrid lies around one source.
        let around = if sources.len() == 1 {
            endpoints
        } else {
            [Point::new(0, 0), grid.size().bottom_right()]
        };
        for subgrid in
            Rect::growing(grid.size(), around, MARGIN + endpoints[0].steps_to(endpoints[1]))
        {
            if let SubgridOutcome::Done(cost) =
                self.nearest_in(grid, subgrid, endpoints, sources, goals, limit)?
            {
                return Ok(cost);
            }
        }
        unreachable!("the last subgrid is the whole grid, which cuts no search short")
    }

    /// One attempt at [`nearest_within`](Self::nearest_within), inside `subgrid`.
    fn nearest_in(
        &mut self,
        grid: &Grid,
        subgrid: Rect,
        endpoints: [Point; 2],
        sources: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Result<SubgridOutcome, Error> {
        if sources.len() == 1
            && goals.len() == 1
            && self.is_free(grid, subgrid, endpoints, usize::MAX)
        {
            return Ok(SubgridOutcome::Done(Some(0)));
        }
        let search = &mut self.searches[End::Start];
        search.start(grid, subgrid, Some(endpoints));
        // The dive starts from the newest.
        sources.iter().rev().for_each(|&source| search.seed(source));
        guard::reset_bits(&mut self.goals, search.board.cells());
        for cell in goals.iter().filter_map(|&goal| search.board.cell(goal)) {
            self.goals.set(cell, true);
        }

        let (costs, goals) = (search.unreached(&mut self.costs[0]), self.goals.as_bitslice());
        let dive =
            search.expand_toward(endpoints[End::Goal], 0, usize::MAX, &mut self.meter, |cell| {
                costs[cell] = 0;
                goals[cell]
            });
        if dive == Expansion::Met {
            self.meter.stop(search.queue.waiting());
            return Ok(SubgridOutcome::Done(Some(0)));
        }
        let cost = search.find(limit, &mut self.meter, |cell, cost| {
            costs[cell as usize] = cost;
            stop_if(goals[cell as usize])
        })?;
        Ok(self.outcome(grid, cost))
    }

    /// What it means that the search from the start found this `cost`.
    fn outcome(&self, grid: &Grid, cost: Option<u32>) -> SubgridOutcome {
        let is_final = cost == Some(0) || !self.searches[End::Start].board.is_cut_short(grid);
        if is_final { SubgridOutcome::Done(cost) } else { SubgridOutcome::CutShort }
    }
}

impl<Q: Queue + 'static, M: Meter> Solver for Engine<Q, M> {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        validate::field(grid, Q::HIGHEST_COST, sources)?;
        let (search, size, limit) =
            (&mut self.searches[End::Start], grid.size(), limit.unwrap_or(u32::MAX));
        search.start(grid, Rect::whole(size), None);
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
        if let Break(answer) = validate::route(grid, Q::HIGHEST_COST, from, to)? {
            return Ok(answer);
        }
        for subgrid in Rect::growing(grid.size(), [from, to], MARGIN + from.steps_to(to)) {
            if let SubgridOutcome::Done(cost) = self.route_in(grid, subgrid, [from, to])? {
                return Ok(cost);
            }
        }
        unreachable!("the last subgrid is the whole grid, which cuts no search short")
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
        let cost = self.nearest_within(grid, sources, goals, limit)?;
        let costs = BoardCosts(&self.searches[End::Start].board, &self.costs[0]);
        Ok(cost.and_then(|cost| self.recovery.route(grid, &costs, sources, goals, cost)))
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        if !validate::rescue(grid, prisoners)? {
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

    fn plan_rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<Plan>, Error> {
        if !validate::rescue(grid, prisoners)? {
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

    fn metered(&self, trace: Option<Size>) -> Option<Box<dyn Metered>> {
        Some(Box::new(Engine::<Q, _>::with_meter(Tally::new(trace, Unit::Cell))))
    }
}

impl<Q: Queue + 'static> Metered for Engine<Q, Tally> {
    fn work(&self) -> Work {
        let searches: usize = self.searches.iter().map(QueueSearch::scratch_bytes).sum();
        let costs =
            self.costs.iter().map(meter::reserved).sum::<usize>() + meter::reserved(&self.sums);
        self.meter
            .work(searches + costs + self.goals.capacity() / 8 + self.recovery.scratch_bytes())
    }

    fn visits(&self) -> Option<&Visits> {
        self.meter.visits()
    }
}

//! A route from both ends, each with a board and a queue of its own.

use gridbreak_core::both_ends::{self, End, Expansion, Frontiers};
use gridbreak_core::meter::Meter;
use gridbreak_core::{Grid, Point, Rect};

use crate::board::CLOSED;
use crate::policy::VISITS_PER_STEP;
use crate::queue::Queue;
use crate::search::QueueSearch;

/// What a search in one subgrid found.
pub(crate) enum SubgridOutcome {
    /// The cost, or `None` if the goal is unreachable.
    Done(Option<u32>),
    /// The search got to the subgrid's edge, so a larger subgrid could change the answer.
    CutShort,
}

pub(crate) struct QueueFrontiers<'a, Q, M> {
    searches: &'a mut [QueueSearch<Q>; 2],
    meter: &'a mut M,
    grid: &'a Grid,
    subgrid: Rect,
    points: [Point; 2],
    /// The goal's end starts only at its first expansion, as the start's first often finds the goal.
    has_goal_started: bool,
}

impl<'a, Q: Queue, M: Meter> QueueFrontiers<'a, Q, M> {
    /// A search between two `points` that are not walls.
    pub(crate) fn new(
        searches: &'a mut [QueueSearch<Q>; 2],
        meter: &'a mut M,
        grid: &'a Grid,
        subgrid: Rect,
        points: [Point; 2],
    ) -> Self {
        let mut this = Self { searches, meter, grid, subgrid, points, has_goal_started: false };
        this.start(End::Start);
        this
    }

    /// The route's cost, where all doors cost 1.
    pub(crate) fn meet(mut self) -> SubgridOutcome {
        let doors = both_ends::meet(&mut self);
        self.stop();
        if doors != Some(0) && self.started().iter().any(|it| it.board.is_cut_short(self.grid)) {
            return SubgridOutcome::CutShort;
        }
        let last = self.grid.cost(self.points[End::Goal]);
        SubgridOutcome::Done(doors.zip(last).map(|(doors, last)| doors + last))
    }

    /// Whether this many short `expansions` find floor that joins the ends.
    pub(crate) fn meet_on_floor(mut self, expansions: usize) -> bool {
        let have_met = both_ends::meet_on_floor(&mut self, expansions);
        self.stop();
        have_met
    }

    fn start(&mut self, end: End) {
        let (from, to) = (self.points[end], self.points[end.other()]);
        let search = &mut self.searches[end];
        search.start(self.grid, self.subgrid, Some([from, to]));
        search.board.open(to);
        search.seed(from);
    }

    fn started(&self) -> &[QueueSearch<Q>] {
        &self.searches[..1 + usize::from(self.has_goal_started)]
    }

    fn stop(&mut self) {
        let waiting = self.started().iter().map(|search| search.queue.waiting()).sum();
        self.meter.stop(waiting);
    }
}

impl<Q: Queue, M: Meter> Frontiers for QueueFrontiers<'_, Q, M> {
    #[inline]
    fn expand(&mut self, end: End, level: u32, is_short: bool) -> Expansion {
        if end == End::Goal && !self.has_goal_started {
            self.has_goal_started = true;
            self.start(End::Goal);
        }
        let (from, to) = (self.points[end], self.points[end.other()]);
        let visits = if is_short { VISITS_PER_STEP * (1 + from.steps_to(to)) } else { usize::MAX };
        let [start, goal] = &mut *self.searches;
        let (search, other) = if end == End::Start { (start, goal) } else { (goal, start) };
        if !self.has_goal_started {
            let goal = search.board.cell(to);
            return search.expand_toward(to, level, visits, self.meter, |cell| Some(cell) == goal);
        }
        let others = other.board.states();
        search.expand_toward(to, level, visits, self.meter, |cell| others[cell] == CLOSED)
    }

    #[inline]
    fn waiting(&self, end: End) -> usize {
        self.started().get(end as usize).map_or(1, |search| search.queue.waiting())
    }
}

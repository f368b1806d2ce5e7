//! A route from both ends, each with a board and a queue of its own.

use gridbreak_core::both_ends::{self, End, Ends, Turn};
use gridbreak_core::meter::Meter;
use gridbreak_core::{Grid, Point, Rect};

use crate::board::CLOSED;
use crate::policy::VISITS_PER_STEP;
use crate::queue::Queue;
use crate::search::Search;

/// What a search in one window found.
pub(crate) enum Outcome {
    /// The cost, or `None` where there is no way.
    Done(Option<u32>),
    /// The search got to the window's edge, so a larger window could change the answer.
    CutShort,
}

pub(crate) struct BothEnds<'a, Q, M> {
    searches: &'a mut [Search<Q>; 2],
    meter: &'a mut M,
    grid: &'a Grid,
    window: Rect,
    points: [Point; 2],
    /// The goal's end starts only at its first turn, as the start's first often finds the goal.
    has_goal_started: bool,
}

impl<'a, Q: Queue, M: Meter> BothEnds<'a, Q, M> {
    /// A search between two `points` that are not walls.
    pub(crate) fn new(
        searches: &'a mut [Search<Q>; 2],
        meter: &'a mut M,
        grid: &'a Grid,
        window: Rect,
        points: [Point; 2],
    ) -> Self {
        let mut this = Self { searches, meter, grid, window, points, has_goal_started: false };
        this.start(End::Start);
        this
    }

    /// The route's cost, where all doors cost 1.
    pub(crate) fn meet(mut self) -> Outcome {
        let doors = both_ends::meet(&mut self);
        self.stop();
        if doors != Some(0) && self.started().iter().any(|it| it.board.is_cut_short(self.grid)) {
            return Outcome::CutShort;
        }
        let last = self.grid.cost(self.points[End::Goal]);
        Outcome::Done(doors.zip(last).map(|(doors, last)| doors + last))
    }

    /// Whether this many short `turns` find floor that joins the ends.
    pub(crate) fn meet_on_floor(mut self, turns: usize) -> bool {
        let have_met = both_ends::meet_on_floor(&mut self, turns);
        self.stop();
        have_met
    }

    fn start(&mut self, end: End) {
        let (from, to) = (self.points[end], self.points[end.other()]);
        let search = &mut self.searches[end];
        search.start(self.grid, self.window, Some([from, to]));
        search.board.open(to);
        search.seed(from);
    }

    fn started(&self) -> &[Search<Q>] {
        &self.searches[..1 + usize::from(self.has_goal_started)]
    }

    fn stop(&mut self) {
        let waiting = self.started().iter().map(|search| search.queue.waiting()).sum();
        self.meter.stop(waiting);
    }
}

impl<Q: Queue, M: Meter> Ends for BothEnds<'_, Q, M> {
    #[inline]
    fn take_turn(&mut self, end: End, level: u32, is_short: bool) -> Turn {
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
            return search.turn_toward(to, level, visits, self.meter, |cell| Some(cell) == goal);
        }
        let others = other.board.states();
        search.turn_toward(to, level, visits, self.meter, |cell| others[cell] == CLOSED)
    }

    #[inline]
    fn waiting(&self, end: End) -> usize {
        self.started().get(end as usize).map_or(1, |search| search.queue.waiting())
    }
}

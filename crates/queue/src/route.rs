//! `route` from both ends, each with a board and a queue of its own.

use gridbreak_core::both_ends::{self, Ends, Turn};
use gridbreak_core::meter::Meter;
use gridbreak_core::{Grid, Point};

use crate::search::Search;
use crate::window::Window;
use crate::{CLOSED, Queue};

/// The visits of a short turn, for each step between the ends: enough for a dive on open floor.
const VISITS_PER_STEP: usize = 8;

pub(crate) struct BothEnds<'a, Q, M> {
    searches: &'a mut [Search<Q>; 2],
    meter: &'a mut M,
    grid: &'a Grid,
    window: Window,
    points: [Point; 2],
    /// The goal's end waits for its first turn, as the start's first turn often finds the goal.
    has_second: bool,
}

impl<'a, Q: Queue, M: Meter> BothEnds<'a, Q, M> {
    pub(crate) fn new(
        searches: &'a mut [Search<Q>; 2],
        meter: &'a mut M,
        grid: &'a Grid,
        window: Window,
        points: [Point; 2],
    ) -> Self {
        let mut this = Self { searches, meter, grid, window, points, has_second: false };
        this.start(0);
        this
    }

    /// The doors between the ends, and whether a larger window could change that.
    pub(crate) fn meet(mut self) -> (Option<u32>, bool) {
        let doors = both_ends::meet(&mut self);
        let searches = &self.searches[..1 + usize::from(self.has_second)];
        self.meter.stop(searches.iter().map(|search| search.queue.waiting()).sum());
        (
            doors,
            doors != Some(0) && searches.iter().any(|search| search.board.is_cut_short(self.grid)),
        )
    }

    fn start(&mut self, end: usize) {
        let (search, from, to) = (&mut self.searches[end], self.points[end], self.points[1 - end]);
        search.start(self.grid, self.window, Some([from, to]));
        search.board.open(to);
        search.seed(from);
    }
}

impl<Q: Queue, M: Meter> Ends for BothEnds<'_, Q, M> {
    #[inline]
    fn take_turn(&mut self, end: usize, level: u32, is_short: bool) -> Turn {
        if end == 1 && !std::mem::replace(&mut self.has_second, true) {
            self.start(1);
        }
        let [from, to] = self.points;
        let visits = if is_short { VISITS_PER_STEP * (1 + from.steps_to(to)) } else { usize::MAX };
        let [first, second] = &mut *self.searches;
        let (search, other) = if end == 0 { (first, second) } else { (second, first) };
        let (goal, others) = (search.board.cell(to), other.board.states());
        let aim = self.points[1 - end];
        if self.has_second {
            search.take_turn(level, aim, visits, self.meter, |cell| others[cell] == CLOSED)
        } else {
            search.take_turn(level, aim, visits, self.meter, |cell| Some(cell) == goal)
        }
    }

    #[inline]
    fn waiting(&self, end: usize) -> usize {
        if end == 1 && !self.has_second { 1 } else { self.searches[end].queue.waiting() }
    }
}

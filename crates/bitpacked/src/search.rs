//! The order of the visits: level by level, and within a level newest first.

use std::ops::RangeInclusive;

use fearless_simd::{Level as Instructions, Simd, dispatch};
use gridbreak_core::both_ends::{End, Turn};
use gridbreak_core::guard;
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::{Grid, Point, Side};

use crate::costs::recorder::Recorder;
use crate::kernel::frontier::{Frontier, WorkLists};
use crate::kernel::planes::FIRST_SLOT;
use crate::kernel::tile::{Rows, Tile};
use crate::kernel::work_list::WorkList;
use crate::packing::board::Board;
use crate::packing::layout::{Layout, Place};
use crate::policy;

#[derive(Clone, Debug, Default)]
pub(crate) struct Search {
    pub(crate) board: Board,
    pub(crate) tally: Option<Tally>,
    /// One for each end. The goal's runs only in a search from both ends.
    halves: [Half; 2],
    /// The tiles from the start to the goal, or 0 if there is no goal.
    length: u32,
}

/// The search from one end.
#[derive(Clone, Debug, Default)]
struct Half {
    lists: WorkLists,
    level: u32,
    /// The tile that it is steered at.
    target: Option<Place>,
}

/// What a turn does when it meets a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtGoal {
    Stop,
    /// Unless the level is 0, it finishes the level first.
    FinishLevel,
}

/// What one turn is to do.
#[derive(Clone, Copy)]
pub(crate) struct Orders {
    pub(crate) end: End,
    pub(crate) level: u32,
    /// The most visits that it may still make.
    pub(crate) visits: usize,
    pub(crate) at_goal: AtGoal,
}

/// Why a run of visits stopped. Packing stays out of their loop, where a call would push its
/// vectors to memory.
enum Stop<S: Simd> {
    Over(Turn),
    /// The next tile has to be packed before its visit.
    AtGuess {
        slot: usize,
    },
    /// These `cells` touch a tile that has no slot yet.
    AtUnclaimed {
        slot: usize,
        cells: Tile<S>,
    },
}

/// What a tally is told of one visit.
struct Visit {
    level: u32,
    waiting: usize,
    flood_steps: u32,
    simd: Instructions,
}

impl Visit {
    #[cold]
    #[inline(never)]
    fn count(self, tally: &mut Tally, cells: impl Iterator<Item = Point>) {
        tally.visit(self.level, self.waiting);
        tally.flood_steps(self.flood_steps);
        tally.runs_at(self.simd.into());
        tally.covers(cells);
    }
}

impl Search {
    /// Begins with no tile claimed.
    #[inline]
    pub(crate) fn reset(&mut self, layout: Layout, goals: &[Point]) {
        self.board.reset(layout, goals);
        self.restart();
    }

    /// Begins another search of the same board, at level 0 and with no source.
    #[inline]
    pub(crate) fn restart(&mut self) {
        for half in &mut self.halves {
            half.lists.iter_mut().for_each(|list| list.reset(self.board.layout.tiles()));
            (half.level, half.target) = (0, None);
        }
        self.length = 0;
    }

    /// Starts one `end` at `from`, which becomes floor, and steers it `toward` a point.
    #[inline]
    pub(crate) fn start<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        end: End,
        from: Point,
        toward: Point,
    ) {
        let layout = self.board.layout;
        self.board.claim_and_pack(simd, grid, layout.place_of(from));
        let slot = self.board.slot_of(from);
        let planes = &mut self.board.planes[slot];
        planes.floor.insert(layout.shifted(from));
        planes.touched(end, 0).insert(layout.shifted(from));
        self.halves[end].lists[0].lend().push_if(true, slot, planes.is_listed(end, 0));
        self.halves[end].target = Some(layout.place_of(toward));
        self.length = layout.place_of(from).steps_to(layout.place_of(toward));
    }

    /// Notes that the search has a limit, so a far goal is no reason to pack the whole grid.
    pub(crate) fn may_end_early(&mut self) {
        self.length = 0;
    }

    /// Steers the other end at the tile where this `end` paused in level 0, or they might pass
    /// each other.
    #[inline(always)]
    pub(crate) fn beckon(&mut self, end: End) {
        let top = self.halves[end].lists[0].lend().top();
        if let Some(slot) = top {
            self.halves[end.other()].target = Some(self.board.places[slot]);
        }
    }

    /// Makes a packed `point` a source at `level`, as if the level before had touched it.
    pub(crate) fn seed(&mut self, point: Point, level: u32) {
        let slot = self.board.slot_of(point);
        let (planes, lists) = (&mut self.board.planes[slot], &mut self.halves[End::Start].lists);
        planes.touched(End::Start, level + 1).insert(self.board.layout.shifted(point));
        lists[level as usize % 2].lend().push_if(true, slot, planes.is_listed(End::Start, level));
    }

    /// Steps onto the goal cells from outside: floor is entered at level 0, and doors at 1. They
    /// are goals no longer.
    #[inline(always)]
    pub(crate) fn seed_goals<S: Simd>(&mut self, simd: S) {
        let lists = &mut self.halves[End::Start].lists;
        let mut frontier = Frontier::new(&mut self.board.planes, lists, End::Start, 0);
        for slot in FIRST_SLOT..self.board.places.len() {
            let goals = std::mem::replace(frontier.planes[slot].goals(), Rows::EMPTY);
            frontier.touch(slot as u32, Tile::load(simd, &goals));
        }
    }

    /// Runs the start's end through `levels`, and returns the level at which it meets a goal.
    pub(crate) fn run(
        &mut self,
        simd: Instructions,
        grid: &Grid,
        levels: RangeInclusive<u32>,
        at_goal: AtGoal,
        mut recorder: Recorder<'_>,
    ) -> Option<u32> {
        let (mut level, last) = levels.into_inner();
        dispatch!(simd, simd => {
            while level <= last && self.waiting(End::Start) > 0 {
                let orders = Orders { end: End::Start, level, visits: usize::MAX, at_goal };
                if self.take_turn(simd, grid, orders, &mut recorder) == Turn::Met {
                    return Some(level);
                }
                level += 1;
            }
            None
        })
    }

    /// Visits tiles, and packs those that the visits come to.
    #[inline(always)]
    pub(crate) fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        mut orders: Orders,
        recorder: &mut Recorder<'_>,
    ) -> Turn {
        self.halves[orders.end].level = orders.level;
        if self.board.layout.tiles() >= policy::MANY_TILES {
            guard::checkpoint();
        }
        let mut so_far = Turn::Finished;
        loop {
            recorder.prepare(self.board.places.len(), orders.level);
            match self.visit_tiles(simd, &mut orders, &mut so_far, recorder) {
                Stop::Over(turn) => return turn,
                Stop::AtGuess { slot } => self.board.replace_guess(simd, grid, slot),
                Stop::AtUnclaimed { slot, cells } => {
                    self.claim_around(simd, grid, orders.end, slot, &cells.to_rows())
                }
            }
        }
    }

    /// The kernel's loop. A goal that does not stop it is noted in `so_far`.
    #[inline(always)]
    fn visit_tiles<S: Simd>(
        &mut self,
        simd: S,
        orders: &mut Orders,
        so_far: &mut Turn,
        recorder: &mut Recorder<'_>,
    ) -> Stop<S> {
        let Orders { end, level, at_goal, .. } = *orders;
        let others_level = self.halves[end.other()].level;
        let Half { lists, target, .. } = &mut self.halves[end];
        let target = target.filter(|_| policy::is_steered(level));
        let Board { planes, places, layout, .. } = &mut self.board;
        let mut frontier = Frontier::new(planes, lists, end, level);
        while orders.visits > 0 {
            if let Some(target) = target {
                frontier.now.steer(|slot| places[slot].steps_to(target));
            }
            let Some(slot) = frontier.now.top() else { return Stop::Over(*so_far) };
            if frontier.planes[slot].is_guessed {
                return Stop::AtGuess { slot };
            }
            frontier.now.pop();
            orders.visits -= 1;
            let (waiting, mut flood_steps) = (frontier.now.len() + frontier.next.len(), 0);

            let cells = frontier.enter_and_flood(simd, slot, &mut flood_steps);
            recorder.record(slot, cells, level);
            if let Some(tally) = &mut self.tally {
                let visit =
                    Visit { level: level + others_level, waiting, flood_steps, simd: simd.level() };
                visit.count(tally, layout.points(places[slot], cells.to_rows()));
            }
            if frontier.meets(slot, cells, others_level) {
                if at_goal == AtGoal::Stop || level == 0 {
                    return Stop::Over(Turn::Met);
                }
                *so_far = Turn::Met;
            }
            if frontier.touch_around(slot, cells) {
                return Stop::AtUnclaimed { slot, cells };
            }
        }
        Stop::Over(Turn::Paused)
    }

    /// Claims the tiles that the `cells` of one `slot` touch, and touches them.
    #[inline(never)]
    fn claim_around<S: Simd>(&mut self, simd: S, grid: &Grid, end: End, slot: usize, cells: &Rows) {
        let (level, board) = (self.halves[end].level, &mut self.board);
        let tiles = board.layout.tiles();
        if policy::will_cover_the_grid(level, self.length, tiles) {
            board.pack_all(simd, grid);
        }
        simd.vectorize(
            #[inline(always)]
            || {
                for side in Side::ALL.into_iter().filter(|&side| cells.reaches(side)) {
                    match board.layout.beside(board.places[slot], side) {
                        Some(place) if policy::should_guess(level, tiles) => {
                            board.claim_and_guess(simd, place)
                        }
                        Some(place) => board.claim_and_pack(simd, grid, place),
                        None => {}
                    }
                }
                Frontier::new(&mut board.planes, &mut self.halves[end].lists, end, level)
                    .touch_around(slot, Tile::load(simd, cells));
            },
        );
    }

    /// The tiles on the work lists of one `end`.
    #[inline(always)]
    pub(crate) fn waiting(&self, end: End) -> usize {
        self.halves[end].lists.iter().map(WorkList::len).sum()
    }

    /// Tells the tally that the search is over.
    #[inline(always)]
    pub(crate) fn stop(&mut self) {
        let waiting = self.waiting(End::Start) + self.waiting(End::Goal);
        self.tally.iter_mut().for_each(|tally| tally.stop(waiting));
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        let lists = self.halves.iter().flat_map(|half| &half.lists);
        self.board.scratch_bytes() + lists.map(WorkList::scratch_bytes).sum::<usize>()
    }
}

//! The order of the visits: level by level, and within a level newest first.

use std::ops::RangeInclusive;

use fearless_simd::{Level as Instructions, Simd, dispatch};
use gridbreak_core::both_ends::{End, Expansion};
use gridbreak_core::guard;
use gridbreak_core::meter::{Meter, Tally};
use gridbreak_core::{Grid, Point, Side, Tiling};

use crate::costs::recorder::Recorder;
use crate::kernel::frontier::{Frontier, WorkLists};
use crate::kernel::planes::FIRST_SLOT;
use crate::kernel::tile::{StoredTile, Tile, WIDTH};
use crate::kernel::work_list::WorkList;
use crate::packing::board::TileBoard;
use crate::packing::layout::{TileLayout, TilePosition};
use crate::policy;

#[derive(Clone, Debug, Default)]
pub(crate) struct TileSearch {
    pub(crate) board: TileBoard,
    pub(crate) tally: Option<Tally>,
    /// One for each end. The goal's runs only in a search from both ends.
    halves: [HalfSearch; 2],
    /// The tiles from the start to the goal, or 0 if there is no goal.
    length: u32,
}

/// The search from one end.
#[derive(Clone, Debug, Default)]
struct HalfSearch {
    lists: WorkLists,
    level: u32,
    /// The tile that it is steered at.
    target: Option<TilePosition>,
}

/// What an expansion does when it meets a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtGoal {
    Stop,
    /// Unless the level is 0, it finishes the level first.
    FinishLevel,
}

/// What one expansion is to do.
#[derive(Clone, Copy)]
pub(crate) struct ExpansionRequest {
    pub(crate) end: End,
    pub(crate) level: u32,
    /// The most visits that it may still make.
    pub(crate) visits: usize,
    pub(crate) at_goal: AtGoal,
}

/// Why a run of visits stopped. Packing stays out of their loop, where a call would push its
/// vectors to memory.
enum Interruption<S: Simd> {
    Over(Expansion),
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
struct VisitRecord {
    level: u32,
    waiting: usize,
    flood_steps: u32,
    simd: Instructions,
    offset: Point,
}

impl VisitRecord {
    #[cold]
    #[inline(never)]
    fn count(self, tally: &mut Tally, cells: impl Iterator<Item = Point>) {
        tally.visit(self.level, self.waiting);
        tally.flood_steps(self.flood_steps);
        tally.runs_at(self.simd.into());
        tally.has_tiles(Tiling { side: WIDTH, offset: self.offset });
        tally.covers(cells);
    }
}

impl TileSearch {
    /// Begins with no tile claimed.
    #[inline]
    pub(crate) fn reset(&mut self, layout: TileLayout, goals: &[Point]) {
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
    pub(crate) fn steer_other_end(&mut self, end: End) {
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
            let goals = std::mem::replace(frontier.planes[slot].goals(), StoredTile::EMPTY);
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
                let request = ExpansionRequest { end: End::Start, level, visits: usize::MAX, at_goal };
                if self.expand(simd, grid, request, &mut recorder) == Expansion::Met {
                    return Some(level);
                }
                level += 1;
            }
            None
        })
    }

    /// Visits tiles, and packs those that the visits come to.
    #[inline(always)]
    pub(crate) fn expand<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        mut request: ExpansionRequest,
        recorder: &mut Recorder<'_>,
    ) -> Expansion {
        self.halves[request.end].level = request.level;
        if self.board.layout.tiles() >= policy::MANY_TILES {
            guard::checkpoint();
        }
        let mut so_far = Expansion::Finished;
        loop {
            recorder.prepare(self.board.places.len(), request.level);
            match self.visit_tiles(simd, &mut request, &mut so_far, recorder) {
                Interruption::Over(expansion) => return expansion,
                Interruption::AtGuess { slot } => self.board.replace_guess(simd, grid, slot),
                Interruption::AtUnclaimed { slot, cells } => {
                    self.claim_around(simd, grid, request.end, slot, &cells.to_rows())
                }
            }
        }
    }

    /// The kernel's loop. A goal that does not stop it is noted in `so_far`.
    #[inline(always)]
    fn visit_tiles<S: Simd>(
        &mut self,
        simd: S,
        request: &mut ExpansionRequest,
        so_far: &mut Expansion,
        recorder: &mut Recorder<'_>,
    ) -> Interruption<S> {
        let ExpansionRequest { end, level, at_goal, .. } = *request;
        let others_level = self.halves[end.other()].level;
        let HalfSearch { lists, target, .. } = &mut self.halves[end];
        let target = target.filter(|_| policy::is_steered(level));
        let TileBoard { planes, places, layout, .. } = &mut self.board;
        let mut frontier = Frontier::new(planes, lists, end, level);
        while request.visits > 0 {
            if let Some(target) = target {
                frontier.now.steer(|slot| places[slot].steps_to(target));
            }
            let Some(slot) = frontier.now.top() else { return Interruption::Over(*so_far) };
            if frontier.planes[slot].is_guessed {
                return Interruption::AtGuess { slot };
            }
            frontier.now.pop();
            request.visits -= 1;
            let (waiting, mut flood_steps) = (frontier.now.len() + frontier.next.len(), 0);

            let cells = frontier.enter_and_flood(simd, slot, &mut flood_steps);
            recorder.record(slot, cells, level);
            if let Some(tally) = &mut self.tally {
                let visit = VisitRecord {
                    level: level + others_level,
                    waiting,
                    flood_steps,
                    simd: simd.level(),
                    offset: layout.offset,
                };
                visit.count(tally, layout.points(places[slot], cells.to_rows()));
            }
            if frontier.meets(slot, cells, others_level) {
                if at_goal == AtGoal::Stop || level == 0 {
                    return Interruption::Over(Expansion::Met);
                }
                *so_far = Expansion::Met;
            }
            if frontier.touch_around(slot, cells) {
                return Interruption::AtUnclaimed { slot, cells };
            }
        }
        Interruption::Over(Expansion::Paused)
    }

    /// Claims the tiles that the `cells` of one `slot` touch, and touches them.
    #[inline(never)]
    fn claim_around<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        end: End,
        slot: usize,
        cells: &StoredTile,
    ) {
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

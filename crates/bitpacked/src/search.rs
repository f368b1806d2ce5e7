//! The order of the visits: level by level, from one end or from both.

use std::ops::RangeInclusive;

use fearless_simd::{Level, Simd, dispatch};
use gridbreak_core::both_ends::{Ends, Turn};
use gridbreak_core::meter::Meter;
use gridbreak_core::{Grid, Point};

use crate::board::{Board, FIRST_SLOT};
use crate::frontier::{End, Frontier};
use crate::layout::Layout;
use crate::recorder::Recorder;
use crate::tile::{Rows, SIDE, Tile};
use crate::work_list::WorkList;

/// The visits of a short turn from one end.
const SHORT_TURN: usize = 8;
/// Only in its first levels can a search have far to go on floor, so only there is it steered.
const STEERED_LEVELS: u32 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Search<M> {
    pub(crate) board: Board,
    pub(crate) meter: M,
    /// End 0 is the start's. End 1 runs only in a search from both ends.
    ends: [End; 2],
}

/// What a turn does when it meets a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtGoal {
    Stop,
    /// Unless the level is 0, it finishes the level first.
    FinishLevel,
}

impl<M: Meter> Search<M> {
    /// Begins with no tile packed.
    #[inline]
    pub(crate) fn reset(&mut self, layout: Layout, goals: &[Point]) {
        self.board.reset(layout, goals);
        self.restart();
    }

    /// Begins another search of the same board, at level 0 and with no source.
    #[inline]
    pub(crate) fn restart(&mut self) {
        for end in &mut self.ends {
            end.lists.iter_mut().for_each(|list| list.reset(self.board.layout.tiles()));
            (end.level, end.aim) = (0, None);
        }
    }

    /// Starts one `end` at `from`, which becomes floor, and steers it toward a point if there is one.
    #[inline]
    pub(crate) fn start<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        end: usize,
        from: Point,
        toward: Option<Point>,
    ) {
        let layout = self.board.layout;
        let slot = self.board.pack(simd, grid, layout.place_of(from));
        let stack = &mut self.board.stacks[slot];
        stack.floor.insert(layout.shifted(from));
        stack.touched(end, 0).insert(layout.shifted(from));
        self.ends[end].lists[0].lend().push_if(true, slot, stack.is_listed(end, 0));
        self.ends[end].aim = toward.map(|to| layout.place_of(to));
    }

    /// Makes a packed `point` a source at `level`, as if the level before had touched it.
    pub(crate) fn seed(&mut self, point: Point, level: u32) {
        let slot = self.board.slot_of(point);
        let stack = &mut self.board.stacks[slot];
        stack.touched(0, level + 1).insert(self.board.layout.shifted(point));
        self.ends[0].lists[level as usize % 2].lend().push_if(
            true,
            slot,
            stack.is_listed(0, level),
        );
    }

    /// Steps onto the goal cells from outside: floor is entered at level 0, and doors at 1. They
    /// are goals no longer.
    #[inline(always)]
    pub(crate) fn seed_goals<S: Simd>(&mut self, simd: S) {
        let mut frontier = Frontier::new(&mut self.board.stacks, &mut self.ends[0], 0, 0);
        for slot in FIRST_SLOT..self.board.places.len() {
            let goals = std::mem::replace(frontier.stacks[slot].goals(), Rows::EMPTY);
            frontier.touch(slot as u32, Tile::load(simd, &goals));
        }
    }

    /// Runs the start's end through `levels`, and returns the level at which it meets a goal.
    pub(crate) fn run(
        &mut self,
        simd: Level,
        grid: &Grid,
        levels: RangeInclusive<u32>,
        at_goal: AtGoal,
        mut recorder: Recorder<'_>,
    ) -> Option<u32> {
        let (mut level, last) = levels.into_inner();
        dispatch!(simd, simd => {
            while level <= last && self.waiting(0) > 0 {
                if self.take_turn(simd, grid, (0, level), usize::MAX, at_goal, &mut recorder) == Turn::Met {
                    return Some(level);
                }
                level += 1;
            }
            None
        })
    }

    /// Makes up to `visits` visits at one `level` of one `end`.
    #[inline(always)]
    fn take_turn<S: Simd>(
        &mut self,
        simd: S,
        grid: &Grid,
        (end, level): (usize, u32),
        mut visits: usize,
        at_goal: AtGoal,
        recorder: &mut Recorder<'_>,
    ) -> Turn {
        let (other, others_level) = (1 - end, self.ends[1 - end].level);
        let aim = self.ends[end].aim.filter(|_| level < STEERED_LEVELS);
        let mut turn = Turn::Finished;
        loop {
            recorder.prepare(self.board.places.len(), level);
            let mut frontier =
                Frontier::new(&mut self.board.stacks, &mut self.ends[end], end, level);
            let (slot, cells) = loop {
                if visits == 0 {
                    return Turn::Paused;
                }
                visits -= 1;
                if let Some(aim) = aim {
                    frontier.now.steer(|slot| self.board.places[slot].steps_to(aim));
                }
                let Some(slot) = frontier.now.pop() else { return turn };
                self.meter.visit(level + others_level, frontier.now.len() + frontier.next.len());
                let cells = frontier.enter_and_flood(simd, slot, &mut self.meter);
                recorder.record(slot, cells, level);
                if self.meter.is_tracing() {
                    self.meter
                        .covers(self.board.layout.points(self.board.places[slot], cells.to_rows()));
                }
                if (cells & Tile::load(simd, frontier.stacks[slot].touched(other, others_level)))
                    .any()
                {
                    if at_goal == AtGoal::Stop || level == 0 {
                        return Turn::Met;
                    }
                    turn = Turn::Met;
                }
                if frontier.touch_around(slot, cells) {
                    break (slot, cells);
                }
            };
            // Packing stays out of the loop above, where a call would push its vectors to memory.
            drop(frontier);
            if self.is_wide(level) {
                self.board.pack_all(simd, grid);
            }
            pack_and_touch(
                simd,
                grid,
                &mut self.board,
                (&mut self.ends[end], end),
                slot,
                &cells.to_rows(),
            );
        }
    }

    /// Whether the search is long enough that the whole grid had better be packed now: its length
    /// in tiles is at least the side of a square with the grid's area.
    #[inline(always)]
    fn is_wide(&self, level: u32) -> bool {
        let (tiles, start) = (self.board.layout.tiles(), self.board.places[FIRST_SLOT]);
        let aims = self.ends.iter().filter_map(|end| end.aim);
        let length = aims.map(|aim| aim.steps_to(start) as usize).max().unwrap_or(0);
        length.saturating_pow(2) >= tiles && level >= STEERED_LEVELS
    }

    #[inline(always)]
    fn waiting(&self, end: usize) -> usize {
        self.ends[end].lists.iter().map(WorkList::len).sum()
    }

    /// Tells the meter that the search is over.
    #[inline(always)]
    pub(crate) fn stop(&mut self) {
        self.meter.stop(self.waiting(0) + self.waiting(1));
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        let lists = self.ends.iter().flat_map(|end| &end.lists);
        self.board.scratch_bytes() + lists.map(WorkList::scratch_bytes).sum::<usize>()
    }
}

/// Packs the tiles that the `cells` of one `slot` touch, and touches them.
#[inline(never)]
fn pack_and_touch<S: Simd>(
    simd: S,
    grid: &Grid,
    board: &mut Board,
    (state, end): (&mut End, usize),
    slot: usize,
    cells: &Rows,
) {
    let columns = cells.0.iter().fold(0, |all, row| all | row);
    let edges = [cells.row(0), columns & 1, columns >> (SIDE - 1), cells.row(SIDE - 1)];
    for side in (0..4).filter(|&side| edges[side] != 0) {
        if let Some(place) = board.layout.beside(board.places[slot], side) {
            board.pack(simd, grid, place);
        }
    }
    let level = state.level;
    simd.vectorize(
        #[inline(always)]
        || {
            Frontier::new(&mut board.stacks, state, end, level)
                .touch_around(slot, Tile::load(simd, cells))
        },
    );
}

/// A search whose two ends have both started.
pub(crate) struct BothEnds<'a, S, M>(
    pub(crate) S,
    pub(crate) &'a Grid,
    pub(crate) &'a mut Search<M>,
);

impl<S: Simd, M: Meter> Ends for BothEnds<'_, S, M> {
    #[inline(always)]
    fn take_turn(&mut self, end: usize, level: u32, is_short: bool) -> Turn {
        let visits = if is_short { SHORT_TURN } else { usize::MAX };
        self.2.take_turn(
            self.0,
            self.1,
            (end, level),
            visits,
            AtGoal::Stop,
            &mut Recorder::default(),
        )
    }

    #[inline(always)]
    fn waiting(&self, end: usize) -> usize {
        self.2.waiting(end)
    }
}

//! Backtracking through a maze, a straight run at a time.
//!
//! In a corridor a flood gains one cell, so 64 cells at a time is no gain, and nearly every step is a
//! detour. But where the tight steps form a tree, there is only one cheapest route, and nothing to
//! compare. So this walks all of that tree depth first, and gives up if two ways ever meet.
//!
//! It stops only where there is something to decide: at a bend, a fork, a dead end or a block's edge.
//! Two ways that meet between such stops go on together, and so are found out at the next one.

use super::bitboard::Bitboard;
use super::blocks::Blocks;
use super::packed::{PackedPoint, Sides};
use super::query::BackwardQuery;
use crate::guard;
use crate::meter::reserved;
use crate::search::patch::{WIDTH, corner_of};
use crate::{Grid, Point, Side};

/// On a shorter route there is little to gain, and to look for corridors would cost up to 2%.
const FEWEST_STEPS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// The stops on the way from the goal to the current cell.
    way: Vec<PackedPoint>,
    /// The forks on it.
    forks: Vec<Fork>,
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    /// The length of the path up to it.
    length: u32,
    untried: Sides,
}

impl Corridors {
    /// The only route of tight steps from `source` to `goal`; or `None` if there may be others.
    #[inline(never)]
    pub(super) fn only_route(
        &mut self,
        blocks: &mut Blocks,
        query: &BackwardQuery<'_>,
        source: Point,
        goal: Point,
    ) -> Option<Vec<Point>> {
        if source.steps_to(goal) < FEWEST_STEPS
            || has_a_room(Bitboard(!query.patch(corner_of(goal)).cells_holding(Grid::WALL)))
        {
            return None;
        }
        blocks.reset(query.grid.size());
        self.way.clear();
        self.forks.clear();
        let source = PackedPoint::of(source);
        let mut place = PackedPoint::of(goal);
        let mut way_back = Sides::NONE;
        let mut route = None;
        loop {
            let corner = place.corner();
            let slot = blocks.come_to(query, corner.point());
            let steps = blocks.steps_to_open_cells(query, slot);
            let block = &mut blocks.all[slot];
            if has_a_room(block.open()) {
                return None;
            }
            let mut entered = block.entered().0;
            let stops = stops_of_runs(steps, block.source);
            // A maze turns at random, so only a fork, a dead end or the block's edge is a branch.
            while place.corner() == corner {
                let cell = 1 << place.bit();
                if entered & cell != 0 {
                    return None;
                }
                entered |= cell;
                guard::reserve(&mut self.way, 1);
                self.way.push(place);
                let mut onward = Sides::holding(steps, cell).without(way_back);
                if place == source {
                    route = Some(filled_in(&self.way));
                    // The rest of the tree is walked too, in case it holds another way.
                    onward = Sides::NONE;
                }
                if onward.is_empty() {
                    let Some(fork) = self.forks.pop() else { return route };
                    self.way.truncate(fork.length as usize);
                    place = *self.way.last()?;
                    onward = fork.untried;
                }
                let (side, untried) = onward.split_first();
                if !untried.is_empty() {
                    self.forks.push(Fork { length: self.way.len() as u32, untried });
                }
                // The fork may be in another block, whose stops are not at hand. Every cell is a stop then.
                let stops = if place.corner() == corner { stops[side] } else { u64::MAX };
                place = place.after(side, place.run(side, stops));
                way_back = Sides::only(side.opposite());
            }
            block.enter::<false>(Bitboard(entered), Side::North);
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.way) + reserved(&self.forks)
    }
}

/// For each side, the cells at which a run to that side stops: where it cannot go on, can turn, or is `source`.
#[inline(always)]
fn stops_of_runs(steps: [Bitboard; 4], source: Bitboard) -> [u64; 4] {
    let [north, west, east, south] = steps.map(|cells| cells.0);
    let ends_level_run = north | south | source.0;
    let ends_upright_run = west | east | source.0;
    [
        !north | ends_upright_run,
        !west | ends_level_run,
        !east | ends_level_run,
        !south | ends_upright_run,
    ]
}

/// Every cell of a `way`, from its last stop back to its first.
fn filled_in(way: &[PackedPoint]) -> Vec<Point> {
    let runs = || way.windows(2).rev().map(|two| [two[1].point(), two[0].point()]);
    let steps: usize = runs().map(|[from, to]| from.steps_to(to)).sum();
    let mut route = Vec::new();
    guard::reserve(&mut route, steps + WIDTH);
    for [from, to] in runs() {
        // The longest run is written and then cut short, as a loop's end would be hard to predict.
        let (across, down) = (to.x.cmp(&from.x) as isize, to.y.cmp(&from.y) as isize);
        let length = route.len() + from.steps_to(to);
        route.extend((0..WIDTH as isize).map(|step| {
            Point::new(
                from.x.wrapping_add_signed(step * across),
                from.y.wrapping_add_signed(step * down),
            )
        }));
        route.truncate(length);
    }
    route.extend(way.first().map(|goal| goal.point()));
    route
}

/// Whether four `open` cells form a square, which no corridor has.
fn has_a_room(open: Bitboard) -> bool {
    let pairs = open & open.moved(Side::East);
    (pairs & pairs.moved(Side::South)).any()
}

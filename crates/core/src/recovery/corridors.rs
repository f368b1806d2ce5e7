//! The way back through a maze, a straight run at a time.
//!
//! In a corridor a flood gains one cell, so 64 cells at a time is no gain, and nearly every step is a
//! detour. But where the tight steps form a tree, there is only one cheapest route, and nothing to
//! compare. So this walks all of that tree depth first, and gives up if two ways ever meet.
//!
//! It stops only where there is something to decide: at a bend, a fork, a dead end or a square's edge.
//! Two ways that meet between such stops go on together, and so are found out at the next one.

use std::hint::select_unpredictable as select;

use super::block::Block;
use super::squares::Squares;
use super::trip::Trip;
use crate::guard;
use crate::meter::reserved;
use crate::search::patch::{WIDTH, corner_of};
use crate::{Grid, Point, Side};

/// On a shorter route there is little to gain, and to look for corridors would cost up to 2%.
const FEWEST_STEPS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// The stops on the way from the goal to the current cell.
    way: Vec<Place>,
    /// The forks on it.
    forks: Vec<Fork>,
}

/// A point in one register: its row in the high half, and its column in the low.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Place(u64);

impl Place {
    fn of(point: Point) -> Self {
        Self((point.y as u64) << 32 | point.x as u64)
    }

    fn point(self) -> Point {
        Point::new(self.0 as u32 as usize, (self.0 >> 32) as usize)
    }

    /// The cell so many `steps` away, on the side with this place in [`Side::ALL`].
    fn after(self, side: usize, steps: u32) -> Self {
        const STEPS: [i64; 4] = [-1 << 32, -1, 1, 1 << 32];
        Self(self.0.wrapping_add_signed(STEPS[side] * i64::from(steps)))
    }

    /// The number of its bit in its square.
    fn bit(self) -> u32 {
        ((self.0 >> 29 | self.0 & 7) % 64) as u32
    }

    /// The steps to one `side` that lead to the next of some `stops`, or else out of its square.
    #[inline(always)]
    fn run(self, side: usize, stops: u64) -> u32 {
        /// The cells that lie to each side of the last cell of a square, or of the first.
        const LINES: [u64; 4] = [0x0080_8080_8080_8080, 0x7F << 56, 0xFE, 0x0101_0101_0101_0100];
        let (bit, is_forward, is_upright) = (self.bit(), side >= 2, side == 0 || side == 3);
        let bits_on = select(
            is_forward,
            (stops >> bit & LINES[side]).trailing_zeros(),
            (stops << (63 - bit) & LINES[side]).leading_zeros(),
        );
        let shift = 3 * u32::from(is_upright);
        let place = (bit >> shift) % 8;
        (bits_on >> shift).min(select(is_forward, 8 - place, place + 1))
    }

    fn corner(self) -> Self {
        Self(self.0 & !(7 << 32 | 7))
    }
}

#[derive(Clone, Copy, Debug)]
struct Fork {
    /// The length of the way up to it.
    length: u32,
    /// The sides that are yet to be tried, as bits.
    sides: u32,
}

impl Corridors {
    /// The only route of tight steps from `home` to `goal`; or `None` if there may be others.
    #[inline(never)]
    pub(super) fn only_route(
        &mut self,
        squares: &mut Squares,
        trip: &Trip<'_>,
        home: Point,
        goal: Point,
    ) -> Option<Vec<Point>> {
        if home.steps_to(goal) < FEWEST_STEPS
            || has_a_room(Block(!trip.patch(corner_of(goal)).cells_holding(Grid::WALL)))
        {
            return None;
        }
        squares.reset(trip.grid.size());
        self.way.clear();
        self.forks.clear();
        let (mut route, mut place, mut way_back, home) =
            (None, Place::of(goal), 0, Place::of(home));
        loop {
            let corner = place.corner();
            let slot = squares.come_to(trip, corner.point());
            let steps = squares.steps_to_open_cells(trip, slot);
            let square = &mut squares.all[slot];
            if has_a_room(square.open()) {
                return None;
            }
            let (mut entered, [north, west, east, south]) =
                (square.entered().0, steps.map(|it| it.0));
            let (upright, level) = (north | south | square.home.0, west | east | square.home.0);
            let stops = [!north | level, !west | upright, !east | upright, !south | level];
            // A maze turns at random, so only a fork, a dead end or the square's edge is a branch.
            while place.corner() == corner {
                let cell = 1 << place.bit();
                if entered & cell != 0 {
                    return None;
                }
                entered |= cell;
                guard::reserve(&mut self.way, 1);
                self.way.push(place);
                let [north, west, east, south] = steps.map(|cells| u32::from(cells.0 & cell != 0));
                let mut sides = (north + 2 * west + 4 * east + 8 * south) & !way_back;
                if place == home {
                    (route, sides) = (Some(filled_in(&self.way)), 0);
                }
                if sides == 0 {
                    let Some(fork) = self.forks.pop() else { return route };
                    self.way.truncate(fork.length as usize);
                    (place, sides) = (*self.way.last()?, fork.sides);
                }
                let (side, others) = (sides.trailing_zeros() as usize % 4, sides & (sides - 1));
                if others != 0 {
                    self.forks.push(Fork { length: self.way.len() as u32, sides: others });
                }
                // The fork may be in another square, whose stops are not at hand.
                let run =
                    place.run(side, if place.corner() == corner { stops[side] } else { u64::MAX });
                (place, way_back) = (place.after(side, run), 8 >> side);
            }
            square.enter::<false>(Block(entered), Side::North);
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.way) + reserved(&self.forks)
    }
}

/// Every cell of a `way`, from its last stop back to its first.
fn filled_in(way: &[Place]) -> Vec<Point> {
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
fn has_a_room(open: Block) -> bool {
    let pairs = open & open.moved(Side::East);
    (pairs & pairs.moved(Side::South)).any()
}

//! The way back through a maze, a cell at a time.
//!
//! In a corridor a flood gains one cell, so 64 cells at a time is no gain, and nearly every step is a
//! detour. But where the tight steps form a tree, there is only one cheapest route, and nothing to
//! compare. So this walks all of that tree depth first, and gives up if two ways ever meet.

use super::block::Block;
use super::squares::Squares;
use super::trip::Trip;
use crate::meter::reserved;
use crate::search::patch::corner_of;
use crate::{Grid, Point, Side};

/// On a shorter route there is little to gain, and to look for corridors would cost up to 2%.
const FEWEST_STEPS: usize = 32;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// The way from the goal to the current cell.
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

    /// The neighbour on the side with this place in [`Side::ALL`].
    fn beside(self, side: usize) -> Self {
        const STEPS: [i64; 4] = [-1 << 32, -1, 1, 1 << 32];
        Self(self.0.wrapping_add_signed(STEPS[side]))
    }

    /// Its bit in its square.
    fn cell(self) -> u64 {
        1 << ((self.0 >> 29 | self.0 & 7) % 64)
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
            let mut entered = square.entered().0;
            // A maze turns at random, so only a fork, a dead end or the square's edge is a branch.
            while place.corner() == corner {
                let cell = place.cell();
                if entered & cell != 0 {
                    return None;
                }
                entered |= cell;
                self.way.push(place);
                let [north, west, east, south] = steps.map(|cells| u32::from(cells.0 & cell != 0));
                let mut sides = (north + 2 * west + 4 * east + 8 * south) & !way_back;
                if place == home {
                    (route, sides) =
                        (Some(self.way.iter().rev().map(|it| it.point()).collect()), 0);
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
                (place, way_back) = (place.beside(side), 8 >> side);
            }
            square.enter::<false>(Block(entered), Side::North);
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.way) + reserved(&self.forks)
    }
}

/// Whether four `open` cells form a square, which no corridor has.
fn has_a_room(open: Block) -> bool {
    let pairs = open & open.moved(Side::East);
    (pairs & pairs.moved(Side::South)).any()
}

//! Which steps are tight.

use super::Costs;
use crate::{Cell, Grid, Point, Size};

/// A fifth side, which stays in place. A goal is entered by it. Tables of sides are padded to 8, so
/// that an index needs no check.
pub(super) const STAY: usize = 4;

/// The neighbour on one `side`: 0 is above, 1 left, 2 right and 3 below, so `3 - side` is the
/// opposite. Beyond the top or the left edge, a coordinate wraps.
#[inline(always)]
pub(super) fn beside(point: Point, side: usize) -> Point {
    const OFFSETS: [(isize, isize); 8] =
        [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0), (0, 0), (0, 0), (0, 0)];
    let (across, down) = OFFSETS[side % 8];
    Point::new(point.x.wrapping_add_signed(across), point.y.wrapping_add_signed(down))
}

/// The sides whose bits are set in `mask`.
#[inline(always)]
pub(super) fn sides(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let side = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        side
    })
}

/// Where a search began, as far as that bears on which steps are tight.
#[derive(Clone, Copy)]
pub(super) enum Began {
    /// At these cells, which count as floor whatever they hold: the start, or the prisoners.
    OnFloor([Point; 2]),
    /// Anywhere, perhaps on a door that costs less than entering it would.
    Anywhere,
}

/// A grid, and the costs of one search on it. It is small, so that a loop can hold its own copy.
pub(super) struct Steps<'a, C> {
    bytes: &'a [u8],
    pub(super) size: Size,
    costs: &'a C,
    /// The indices of the cells that count as floor.
    opened: [usize; 2],
    /// Whether the search began on floor alone, so that the grid's bytes tell the whole truth.
    is_plain: bool,
    /// The level that the search may not have finished.
    unfinished: Option<u32>,
}

impl<C> Clone for Steps<'_, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C> Copy for Steps<'_, C> {}

impl<'a, C: Costs> Steps<'a, C> {
    #[inline]
    pub(super) fn new(grid: &'a Grid, costs: &'a C, began: Began, unfinished: Option<u32>) -> Self {
        let door = |point: Point| {
            grid.size().index(point).ok().filter(|_| grid.get(point) == Some(Cell::Door))
        };
        let doors = if let Began::OnFloor(points) = began { Some(points.map(door)) } else { None };
        let opened = doors.unwrap_or_default().map(|index| index.unwrap_or(usize::MAX));
        Self {
            bytes: grid.as_bytes(),
            size: grid.size(),
            costs,
            opened,
            is_plain: doors == Some([None; 2]),
            unfinished,
        }
    }

    #[inline(always)]
    pub(super) fn index(&self, point: Point) -> usize {
        point.y * self.size.width() + point.x
    }

    /// The cost of entering a cell, or the byte of a wall.
    #[inline(always)]
    fn entry(&self, index: usize) -> u8 {
        if !self.is_plain && self.opened.contains(&index) { Grid::FLOOR } else { self.bytes[index] }
    }

    /// What a step to each side adds to an index, with wrapping.
    #[inline(always)]
    pub(super) fn offsets(&self) -> [usize; 8] {
        let width = self.size.width();
        [width.wrapping_neg(), usize::MAX, 1, width, 0, 0, 0, 0]
    }

    /// Whether a step to `side` leads from floor between two walls onto more floor, so that it is
    /// tight and the only way on. A cell on the border never counts.
    #[inline(always)]
    pub(super) fn is_corridor(&self, point: Point, index: usize, side: usize) -> bool {
        let (ahead, last) = (self.offsets()[side], self.size.bottom_right());
        let across = if matches!(side, 1 | 2) { self.size.width() } else { 1 };
        let byte = |at: usize| self.bytes.get(at).copied();
        byte(index + across) == Some(Grid::WALL)
            && byte(index.wrapping_sub(across)) == Some(Grid::WALL)
            && (1..last.x).contains(&point.x)
            && (1..last.y).contains(&point.y)
            && self.bytes[index] | self.bytes[index.wrapping_add(ahead)] == Grid::FLOOR
    }

    /// For a cell that costs `cost`: the sides from which a tight step enters it, and the cost of
    /// the cells there.
    #[inline(always)]
    pub(super) fn before(&self, point: Point, index: usize, cost: u32) -> (u8, u32) {
        let (width, last, entry) = (self.size.width(), self.size.bottom_right(), self.bytes[index]);
        if !self.is_plain || entry == Grid::WALL || u32::from(entry) > cost {
            return self.look_up(point, cost);
        }
        let cost = cost - u32::from(entry);
        let is_known = self.unfinished == Some(cost);
        let byte = |is_inside: bool, at: usize| if is_inside { self.bytes[at] } else { Grid::WALL };
        let around = u32::from_le_bytes([
            byte(point.y != 0, index.wrapping_sub(width)),
            byte(point.x != 0, index.wrapping_sub(1)),
            byte(point.x != last.x, index + 1),
            byte(point.y != last.y, index + width),
        ]);
        let (floors, open) =
            (sides_holding(around, Grid::FLOOR), 15 ^ sides_holding(around, Grid::WALL));
        // Floor next to floor costs the same, so only a door needs the costs to be looked up.
        let tight = if cost == 0 && entry == Grid::FLOOR {
            floors
        } else if is_known || floors == open && entry == Grid::FLOOR {
            open
        } else {
            self.costs.neighbours_with_cost(point, cost)
        };
        (tight, cost)
    }

    #[inline(never)]
    fn look_up(&self, point: Point, cost: u32) -> (u8, u32) {
        let entry = self.entry(self.index(point));
        match cost.checked_sub(entry.into()).filter(|_| entry != Grid::WALL) {
            None => (0, 0),
            Some(cost) if self.unfinished == Some(cost) => {
                (self.neighbours_within(point, cost), cost)
            }
            Some(cost) => (self.costs.neighbours_with_cost(point, cost), cost),
        }
    }

    /// The last level needs no costs. A door next to its floor may cost more than the floor does,
    /// but then no neighbour has the cost that the door asks for, and it is a dead end.
    #[inline(always)]
    fn neighbours_within(&self, point: Point, cost: u32) -> u8 {
        let dearest = cost.min(Grid::MAX_COST.into()) as u8;
        let suits = |side: usize| {
            let index = self.size.index(beside(point, side));
            u8::from(index.is_ok_and(|index| self.entry(index) <= dearest)) << side
        };
        suits(0) | suits(1) | suits(2) | suits(3)
    }

    /// The doors along some `legs`, which cost `cost` together.
    pub(super) fn doors(&self, legs: &[&[Point]], cost: u32) -> Vec<Point> {
        let cells: usize = legs.iter().map(|leg| leg.len()).sum();
        let mut doors = Vec::with_capacity(cells.min(cost as usize));
        for leg in legs.iter().filter(|_| cost > 0) {
            doors.extend(leg.iter().filter(|&&point| self.entry(self.index(point)) != Grid::FLOOR));
        }
        doors
    }
}

/// A bit for each of four bytes, set where it is `byte`.
#[inline(always)]
fn sides_holding(around: u32, byte: u8) -> u8 {
    let differences = around ^ u32::from_le_bytes([byte; 4]);
    // Adding carries into the top bit of every byte that is not zero. Multiplying gathers those bits.
    let equal = !(differences | ((differences & 0x7F7F_7F7F) + 0x7F7F_7F7F)) & 0x8080_8080;
    (equal.wrapping_mul(0x0020_4081) >> 28) as u8
}

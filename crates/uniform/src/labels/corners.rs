//! The corners of a map, numbered row by row.

use gridbreak_core::guard;

use crate::UniformMap;
use crate::bits::Bits;
use crate::compass::{Heading, Xy};
use crate::plane::Plane;

#[derive(Clone, Debug)]
pub(super) struct Corners {
    pub(super) cells: Vec<Xy>,
    /// For each word of the plane for runs east: its corners, and how many come before those. A corner's number is
    /// then its *rank*, which takes a count of bits and no table of all cells.
    words: Vec<(u64, u32)>,
}

/// The corners among the 64 cells of one word of a `plane`.
pub(super) fn corners_in(plane: &Plane, index: usize) -> u64 {
    let open = &plane.open;
    let beside = |line: usize| {
        let behind = open.word_behind(index) & !open.word_behind(line);
        let ahead = open.word_ahead(index) & !open.word_ahead(line);
        open.word(line) & (behind | ahead)
    };
    open.word(index) & (beside(index - plane.stride) | beside(index + plane.stride))
}

/// How many corners a `map` has.
pub(super) fn count(map: &UniformMap) -> usize {
    let east = map.plane(Heading::East);
    east.lines().map(|index| corners_in(east, index).count_ones() as usize).sum()
}

/// At least so many walls stand free, so that a route can pass them on either side. It is the *Euler number* of the
/// walls, which is their pieces less the pieces of floor, and by Gray's formula takes only a count of squares of 2x2 cells.
pub(super) fn islands(map: &UniformMap) -> usize {
    let east = map.plane(Heading::East);
    let open = &east.open;
    let quarter_turns = |index: usize| {
        let above = index - east.stride;
        let [a, b, c, d] =
            [open.word_behind(above), open.word(above), open.word_behind(index), open.word(index)];
        let are_odd = a ^ b ^ c ^ d;
        let one_wall = are_odd & (a & b | c & d);
        let three_walls = are_odd & !one_wall;
        let chequered = (a ^ b) & (a ^ c) & !(a ^ d);
        let count = |squares: u64| i64::from(squares.count_ones());
        count(one_wall) - count(three_walls) - 2 * count(chequered)
    };
    let lines = east.lines();
    ((lines.start..lines.end + east.stride).map(quarter_turns).sum::<i64>() / 4).max(0) as usize
}

/// A bit for each wall and each corner of a `plane`.
pub(super) fn walls_and_corners(plane: &Plane) -> Bits {
    let mut stops = Bits::zeros(plane.open.words());
    for index in 0..stops.words() {
        let corners = if plane.lines().contains(&index) { corners_in(plane, index) } else { 0 };
        stops.set_word(index, !plane.open.word(index) | corners);
    }
    stops
}

impl Corners {
    pub(super) fn of(map: &UniformMap) -> Self {
        let east = map.plane(Heading::East);
        let mut this = Self { cells: Vec::new(), words: guard::filled(east.open.words(), (0, 0)) };
        guard::reserve_exact(&mut this.cells, count(map));
        for (offset, index) in east.lines().enumerate() {
            let mut corners = corners_in(east, index);
            this.words[index] = (corners, this.cells.len() as u32);
            while corners != 0 {
                let x = offset % east.stride * 64 + corners.trailing_zeros() as usize;
                this.cells.push(Xy { x: x as i32, y: (offset / east.stride) as i32 });
                corners &= corners - 1;
            }
        }
        this
    }

    /// The number of the corner at a `cell` of their `map`.
    #[inline]
    pub(super) fn number(&self, map: &UniformMap, cell: Xy) -> u32 {
        let place = map.plane(Heading::East).place(cell);
        let (corners, before) = self.words[place / 64];
        before + (corners & ((1 << (place % 64)) - 1)).count_ones()
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.words[..])
    }
}

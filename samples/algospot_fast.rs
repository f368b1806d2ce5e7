//! Baekjoon 1261, "Algospot": the fewest walls to break from the top left to the bottom right.
//! Such a wall is a *door* here. It needs no library: `rustc -O --edition 2021 algospot_fast.rs`.
//!
//! This is a 0-1 breadth-first search that moves 64 cells at once. The grid is cut into *tiles* of
//! 8x8 cells, and a set of a tile's cells is one `u64`, with a byte for each column:
//!
//! ```text
//! 0  8 16 .. 56      cells << 1 moves every cell down, and cells << 8 moves it right.
//! 1  9 17 .. 57      What falls off a side enters the next tile: cells >> 56 is the
//! :           :      right column, moved to the left edge.
//! 7 15 23 .. 63
//! ```
//!
//! A *level* is the cells of one cost. The search takes a tile from a stack, floods its floor, and
//! touches the cells around that. Touched floor waits for this level, and a door for the next.

use std::{io::Read, mem};

const TOP: u64 = 0x0101_0101_0101_0101;
const BOTTOM: u64 = TOP << 7;

#[derive(Clone, Copy, Default)]
struct Tile {
    floor: u64,
    /// The floor and the doors that the search has not yet touched.
    untouched: u64,
    /// The cells that wait for an even level, and those that wait for an odd one.
    waiting: [u64; 2],
}

/// The fewest doors between two cells. A byte's lowest bit marks a door, and its highest a cell
/// that cannot be entered. So `b'0'` and `b'1'` can be read as they are.
pub fn search<'a>(
    (width, height): (usize, usize),
    rows: impl Iterator<Item = &'a [u8]>,
    ends: [(usize, usize); 2],
) -> Option<usize> {
    // With a frame of empty tiles, no step needs a test for an edge.
    let stride = width / 8 + 2;
    let mut tiles = vec![Tile::default(); stride * (height / 8 + 3)];
    let place = |(x, y): (usize, usize)| ((y / 8 + 1) * stride + x / 8, 1 << (x % 8 * 8 + y % 8));
    let mut padded = vec![u8::MAX; 8 * stride];
    for (y, row) in rows.enumerate() {
        padded[..width].copy_from_slice(row);
        for (tile, cells) in tiles[place((0, y)).0..].iter_mut().zip(padded.chunks_exact(8)) {
            // Eight cells of a row are a byte apart, just as they are in a tile.
            let bytes = !u64::from_le_bytes(cells.try_into().unwrap());
            tile.floor |= (bytes & TOP) << (y % 8);
            tile.untouched |= (bytes >> 7 & TOP) << (y % 8);
        }
    }

    let [(start, first), (goal, last)] = ends.map(place);
    let [mut now, mut later] = [(); 2].map(|()| Stack { tiles: vec![0; tiles.len()], len: 0 });
    tiles[start].waiting[0] = first;
    now.push_if(true, start);
    let mut level = 0;
    while now.len > 0 {
        let (this, next) = (level % 2, 1 - level % 2);
        while let Some(at) = now.pop() {
            let tile = &mut tiles[at];
            let cells = flood(mem::take(&mut tile.waiting[this]), tile.floor & tile.untouched);
            if at == goal && cells & last != 0 {
                return Some(level);
            }
            // In its own tile, the flood has left only doors to touch.
            let doors = neighbours(cells) & tile.untouched & !cells;
            later.push_if((doors != 0) & (tile.waiting[next] == 0), at);
            tile.waiting[next] |= doors;
            tile.untouched &= !(cells | doors);

            let mut touch = |at: usize, cells: u64| {
                let tile = &mut tiles[at];
                let new = cells & tile.untouched;
                if new != 0 {
                    let (floor, doors) = (new & tile.floor, new & !tile.floor);
                    now.push_if((floor != 0) & (tile.waiting[this] == 0), at);
                    later.push_if((doors != 0) & (tile.waiting[next] == 0), at);
                    tile.waiting[this] |= floor;
                    tile.waiting[next] |= doors;
                    tile.untouched ^= new;
                }
            };
            touch(at - stride, (cells & TOP) << 7);
            touch(at - 1, cells << 56);
            touch(at + 1, cells >> 56);
            touch(at + stride, (cells & BOTTOM) >> 7);
        }
        mem::swap(&mut now, &mut later);
        level += 1;
    }
    None
}

/// The cells of the same tile that are one step from some `cells`.
fn neighbours(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !BOTTOM) << 1 | (cells & !TOP) >> 1
}

/// Some `cells`, and all the `floor` that they can walk to. Two steps for each test save branches.
fn flood(mut cells: u64, floor: u64) -> u64 {
    loop {
        let once = cells | neighbours(cells) & floor;
        cells = once | neighbours(once) & floor;
        if cells == once {
            return cells;
        }
    }
}

/// No tile is on a stack twice, so it never has to grow.
struct Stack {
    tiles: Vec<usize>,
    len: usize,
}

impl Stack {
    /// It always writes, and only sometimes counts. A branch here would often be mispredicted.
    fn push_if(&mut self, is_wanted: bool, tile: usize) {
        self.tiles[self.len] = tile;
        self.len += usize::from(is_wanted);
    }

    fn pop(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.tiles[self.len])
    }
}

/// Takes the next word, which has `least` bytes or more. Those need no scan.
fn word<'a>(text: &mut &'a [u8], least: usize) -> &'a [u8] {
    let rest = &text[text.iter().take_while(|byte| **byte <= b' ').count()..];
    let length = least + rest[least..].iter().take_while(|byte| **byte > b' ').count();
    *text = &rest[length..];
    &rest[..length]
}

/// Reads a case, and answers it.
pub fn answer(text: &mut &[u8]) -> usize {
    let mut number = || std::str::from_utf8(word(text, 1)).unwrap().parse().unwrap();
    let (width, height) = (number(), number());
    let rows = (0..height).map(|_| word(text, width));
    search((width, height), rows, [(0, 0), (width - 1, height - 1)]).unwrap()
}

fn main() {
    let mut input = Vec::new();
    std::io::stdin().read_to_end(&mut input).unwrap();
    println!("{}", answer(&mut &input[..]));
}

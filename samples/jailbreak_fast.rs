//! Baekjoon 9376, which is `jailbreak` on Kattis: the fewest doors to open so that two prisoners
//! both get out. It needs no library: `rustc -O --edition 2021 jailbreak_fast.rs`.
//!
//! The two leave apart, or they meet at a cell and leave together. So search from each of them and
//! from outside, and add up the three costs. Each search stops at the level of an exit, since no
//! cell beyond is a better place to meet. They run on *tiles* of 8x8 cells, as `algospot_fast.rs`
//! explains: a set of cells is one `u64`, in which column `x` of row `y` is bit `8 * x + y`.

use std::io::{BufRead, BufReader};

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

/// A 0-1 breadth-first search. It has a stack of the tiles that wait for an even *level*, which is
/// the cells of one cost, beside a stack for an odd one.
#[derive(Clone)]
struct Search {
    tiles: Vec<Tile>,
    stride: usize,
    stacks: Vec<[usize; 2]>,
    lens: [usize; 2],
}

impl Search {
    /// Of some `cells`, new floor waits for `this` level, and a new door for the next.
    #[inline(always)]
    fn touch(&mut self, at: usize, cells: u64, this: usize) {
        let tile = &mut self.tiles[at];
        if let new @ 1.. = cells & tile.untouched {
            for (level, new) in [(this, new & tile.floor), (1 - this, new & !tile.floor)] {
                // To write always, and count only sometimes, saves a branch that is hard to predict.
                self.stacks[self.lens[level]][level] = at;
                self.lens[level] += usize::from((new != 0) & (tile.waiting[level] == 0));
                tile.waiting[level] |= new;
            }
            tile.untouched ^= new;
        }
    }

    /// Tells `visit` of a tile, some of its cells and their level. Once that returns false, the
    /// search only finishes with the cells that already wait for this level.
    fn run(mut self, starts: &[(usize, u64)], mut visit: impl FnMut(usize, u64, usize) -> bool) {
        starts.iter().for_each(|&(at, cells)| self.touch(at, cells, 0));
        let around = |it: u64| it << 8 | it >> 8 | (it & !BOTTOM) << 1 | (it & !TOP) >> 1;
        let (mut level, mut goes_on) = (0, true);
        while goes_on && self.lens != [0; 2] {
            let this = level % 2;
            while self.lens[this] > 0 {
                self.lens[this] -= 1;
                let at = self.stacks[self.lens[this]][this];
                let tile = &mut self.tiles[at];
                let mut cells = std::mem::take(&mut tile.waiting[this]);
                while let new @ 1.. = around(cells) & tile.floor & tile.untouched {
                    (cells, tile.untouched) = (cells | new, tile.untouched ^ new);
                }
                goes_on &= visit(at, cells, level);
                if goes_on {
                    self.touch(at, around(cells), this);
                    self.touch(at - self.stride, (cells & TOP) << 7, this);
                    self.touch(at - 1, cells << 56, this);
                    self.touch(at + 1, cells >> 56, this);
                    self.touch(at + self.stride, (cells & BOTTOM) >> 7, this);
                }
            }
            level += 1;
        }
    }
}

/// The fewest doors that free both prisoners. The `map` is its rows, one after another.
pub fn rescue(map: &[u8], width: usize, prisoners: [(usize, usize); 2]) -> Option<usize> {
    // With a frame of empty tiles, no step needs a test for an edge.
    let (height, stride) = (map.len() / width, width / 8 + 2);
    let mut tiles = vec![Tile::default(); stride * (height / 8 + 3)];
    let place = |(x, y): (usize, usize)| ((y / 8 + 1) * stride + x / 8, 1 << (x % 8 * 8 + y % 8));
    let mut padded = vec![b'*'; 8 * stride];
    for (y, row) in map.chunks(width).enumerate() {
        padded[..width].copy_from_slice(row);
        for (tile, cells) in tiles[place((0, y)).0..].iter_mut().zip(padded.chunks_exact(8)) {
            // In ASCII, only `.` and `$` have bit 2 set, and only `#` has bit 0.
            let bytes = u64::from_le_bytes(cells.try_into().unwrap());
            tile.floor |= (bytes >> 2 & TOP) << (y % 8);
            tile.untouched |= ((bytes >> 2 | bytes) & TOP) << (y % 8);
        }
    }
    let mut border = Vec::from_iter((0..tiles.len()).map(|at| (at, 0)));
    let rows = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
    let columns = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
    rows.chain(columns).map(place).for_each(|(at, cell)| border[at].1 |= cell);
    let fresh = Search { stacks: vec![[0; 2]; tiles.len()], tiles, stride, lens: [0; 2] };

    // A visit is some cells, their level, and where the visit before it to the same tile is.
    let (mut visits, mut exits) = (vec![(0, 0, 0)], [None; 2]);
    let mut latest = vec![[0; 2]; border.len()];
    for who in 0..2 {
        fresh.clone().run(&[place(prisoners[who])], |at, cells, level| {
            visits.push((cells, level, latest[at][who]));
            latest[at][who] = visits.len() - 1;
            exits[who] = if cells & border[at].1 != 0 { Some(level) } else { exits[who] };
            exits[who].is_none()
        });
    }
    let (mut best, last) = (exits[0]? + exits[1]?, exits[0]?.min(exits[1]?));
    let visits_with = |cells: u64, latest: usize| {
        let chain = std::iter::successors(Some(visits[latest]), |visit| Some(visits[visit.2]));
        chain.take_while(|visit| visit.0 != 0).filter(move |visit| visit.0 & cells != 0)
    };
    // A prisoner who gets out for nothing has no door to share.
    fresh.clone().run(if last == 0 { &[] } else { &border }, |at, cells, level| {
        for first in visits_with(cells, if latest[at][1] == 0 { 0 } else { latest[at][0] }) {
            for second in visits_with(cells & first.0, latest[at][1]) {
                // All three searches paid for a door here, and it is opened only once.
                let is_door = cells & first.0 & second.0 & !fresh.tiles[at].floor != 0;
                best = best.min(level + first.1 + second.1 - 2 * usize::from(is_door));
            }
        }
        level < last
    });
    Some(best)
}

/// The numbers on the next line that has any.
fn numbers(input: &mut impl BufRead) -> Vec<usize> {
    let line = input.lines().map(Result::unwrap).find(|line| !line.trim().is_empty()).unwrap();
    line.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Reads a case, and answers it.
pub fn answer(input: &mut impl BufRead) -> usize {
    let [height, width] = numbers(input)[..] else { panic!("a case starts with its size") };
    let (mut map, mut prisoners) = (Vec::with_capacity((height + 1) * width), Vec::new());
    for y in 0..height {
        input.read_until(b'\n', &mut map).unwrap();
        map.truncate((y + 1) * width);
        if map[y * width..].contains(&b'$') {
            prisoners.extend((0..width).filter(|x| map[y * width + x] == b'$').map(|x| (x, y)));
        }
    }
    rescue(&map, width, [prisoners[0], prisoners[1]]).unwrap()
}

fn main() {
    // One small buffer stays in the cache. To read all the input first would fault in a megabyte.
    let input = &mut BufReader::with_capacity(1 << 16, std::io::stdin());
    let answers: Vec<String> = (0..numbers(input)[0]).map(|_| answer(input).to_string()).collect();
    println!("{}", answers.join("\n"));
}

// LeetCode 2290, "Minimum Obstacle Removal to Reach Corner". It is Baekjoon 1261 with up to 100,000
// cells in any shape, and an obstacle is a *door* here. Paste this file as it is.
//
// This is a 0-1 breadth-first search on *tiles* of 8x8 cells, as `algospot_fast.rs` explains: a set
// of cells is one `u64`, in which column `x` of row `y` is bit `8 * x + y`. A strip would leave its
// tiles nearly empty, but it needs no search at all.

impl Solution {
    pub fn minimum_obstacles(grid: Vec<Vec<i32>>) -> i32 {
        match (grid.len(), grid[0].len()) {
            (1, _) | (_, 1) => grid.iter().map(|row| row.iter().sum::<i32>()).sum(),
            (2, length) => along_strip::<2>(length, |x, y| grid[y][x]),
            (3, length) => along_strip::<3>(length, |x, y| grid[y][x]),
            (4, length) => along_strip::<4>(length, |x, y| grid[y][x]),
            (length, 2) => along_strip::<2>(length, |y, x| grid[y][x]),
            (length, 3) => along_strip::<3>(length, |y, x| grid[y][x]),
            (length, 4) => along_strip::<4>(length, |y, x| grid[y][x]),
            _ => search(&grid),
        }
    }
}

/// Dynamic programming along a strip of `N` lanes. To double back, a route needs three lanes that
/// do not touch, and so five in all. With fewer, each line of cells follows from the one before.
fn along_strip<const N: usize>(length: usize, cell: impl Fn(usize, usize) -> i32) -> i32 {
    let mut costs = [i32::MAX / 2; N];
    costs[0] = 0;
    for along in 0..length {
        let line: [i32; N] = std::array::from_fn(|lane| cell(along, lane));
        (0..N).for_each(|lane| costs[lane] += line[lane]);
        (1..N).for_each(|lane| costs[lane] = costs[lane].min(costs[lane - 1] + line[lane]));
        (0..N - 1)
            .rev()
            .for_each(|lane| costs[lane] = costs[lane].min(costs[lane + 1] + line[lane]));
    }
    costs[N - 1]
}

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

/// It takes a tile from a stack, floods its floor, and touches the cells around that. Touched floor
/// waits for this *level*, which is the cells of one cost, and a touched door for the next.
fn search(grid: &[Vec<i32>]) -> i32 {
    // With a frame of empty tiles, no step needs a test for an edge.
    let (width, height, stride) = (grid[0].len(), grid.len(), grid[0].len() / 8 + 2);
    let mut tiles = vec![Tile::default(); stride * (height / 8 + 3)];
    let place = |(x, y): (usize, usize)| ((y / 8 + 1) * stride + x / 8, 1 << (x % 8 * 8 + y % 8));
    let mut padded = vec![u8::MAX; 8 * stride];
    for (y, row) in grid.iter().enumerate() {
        padded.iter_mut().zip(row).for_each(|(byte, &cell)| *byte = cell as u8);
        for (tile, cells) in tiles[place((0, y)).0..].iter_mut().zip(padded.chunks_exact(8)) {
            // Eight cells of a row are a byte apart, just as they are in a tile.
            let bytes = !u64::from_le_bytes(cells.try_into().unwrap());
            tile.floor |= (bytes & TOP) << (y % 8);
            tile.untouched |= (bytes >> 7 & TOP) << (y % 8);
        }
    }

    let [(start, first), (goal, last)] = [(0, 0), (width - 1, height - 1)].map(place);
    let [mut now, mut later] = [(); 2].map(|()| Stack { tiles: vec![0; tiles.len()], len: 0 });
    tiles[start].waiting[0] = first;
    now.push_if(true, start);
    let mut level = 0;
    loop {
        let (this, next) = (level % 2, 1 - level % 2);
        while let Some(at) = now.pop() {
            let tile = &mut tiles[at];
            let cells = flood(std::mem::take(&mut tile.waiting[this]), tile.floor & tile.untouched);
            if at == goal && cells & last != 0 {
                return level as i32;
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
        std::mem::swap(&mut now, &mut later);
        level += 1;
    }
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

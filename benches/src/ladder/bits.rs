//! From bytes to bits, for the rungs that need it, so that they differ only in their searches.

use gridbreak::{Grid, Point};

/// A bit for each of up to eight `cells` that is floor, and one for each that is a door.
pub(super) fn floor_and_doors(cells: &[u8]) -> [u8; 2] {
    let padded = || std::array::from_fn(|at| cells.get(at).copied().unwrap_or(Grid::WALL));
    let bytes = u64::from_le_bytes(cells.try_into().unwrap_or_else(|_| padded()));
    // One multiplication gathers the lowest bit of each byte into the top byte.
    let gather = |bytes: u64| {
        ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    // Floor is 0, a door is 1, and a wall has every bit set.
    let (closed, walls) = (gather(bytes), gather(bytes >> 7));
    [!closed, closed & !walls]
}

/// Bit `8 * y + x` is a cell, so these are a tile's left and right columns.
const LEFT: u64 = 0x0101_0101_0101_0101;
const RIGHT: u64 = LEFT << 7;

/// The neighbours of some `cells` inside their own tile.
pub(super) fn around(cells: u64) -> u64 {
    cells << 8 | cells >> 8 | (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1
}

/// The neighbours of some `cells` of a `tile`, in that tile and in the four beside it.
#[inline]
pub(super) fn neighbours(tile: usize, cells: u64, stride: usize) -> [(usize, u64); 5] {
    [
        (tile, around(cells)),
        (tile - stride, cells << 56),
        (tile - 1, (cells & LEFT) << 7),
        (tile + 1, (cells & RIGHT) >> 7),
        (tile + stride, cells >> 56),
    ]
}

/// A grid as squares of 8x8 cells, in a frame of empty ones.
#[derive(Clone)]
pub(super) struct Tiles {
    pub(super) floor: Vec<u64>,
    pub(super) doors: Vec<u64>,
    pub(super) stride: usize,
}

impl Tiles {
    #[inline]
    pub(super) fn of(grid: &Grid) -> Self {
        let stride = grid.size().width().div_ceil(8) + 1;
        let mut floor = vec![0_u64; stride * (grid.size().height().div_ceil(8) + 2)];
        let mut doors = floor.clone();
        for (y, row) in grid.rows().enumerate() {
            for (tile, cells) in ((y / 8 + 1) * stride..).zip(row.chunks(8)) {
                let [is_floor, is_door] =
                    floor_and_doors(cells).map(|it| u64::from(it) << (y % 8 * 8));
                floor[tile] |= is_floor;
                doors[tile] |= is_door;
            }
        }
        Self { floor, doors, stride }
    }

    /// The tile of a cell, and its bit there.
    pub(super) fn place(&self, Point { x, y }: Point) -> (usize, u64) {
        ((y / 8 + 1) * self.stride + x / 8, 1 << (y % 8 * 8 + x % 8))
    }
}

//! The flat array that the middle rungs share, so that they differ only in their searches.

use gridbreak::{Grid, Point};

/// The cost of a cell that a search did not reach. Three of them still add up in a `u32`.
pub(super) const FAR: u32 = u32::MAX / 4;

/// A grid inside a ring, inside a frame of walls.
pub(super) struct Prison {
    pub(super) cells: Vec<u8>,
    pub(super) stride: usize,
    pub(super) prisoners: [usize; 2],
    /// A cell of the ring.
    pub(super) outside: usize,
}

impl Prison {
    /// Every cell of the ring holds the byte `ring`.
    pub(super) fn new(grid: &Grid, prisoners: [Point; 2], ring: u8) -> Self {
        let stride = grid.size().width() + 3;
        let mut cells = vec![Grid::WALL; stride * (grid.size().height() + 4)];
        for row in cells[stride..].chunks_mut(stride).take(grid.size().height() + 2) {
            row[..stride - 1].fill(ring);
        }
        for (row, framed) in grid.rows().zip(cells[2 * stride..].chunks_mut(stride)) {
            framed[1..=row.len()].copy_from_slice(row);
        }
        let prisoners = prisoners.map(|Point { x, y }| (y + 2) * stride + x + 1);
        for prisoner in prisoners {
            cells[prisoner] = Grid::FLOOR;
        }
        Self { cells, stride, prisoners, outside: stride }
    }

    /// The least price of any cell as the one where the three searches meet.
    pub(super) fn cheapest_meeting(&self, [outside, first, second]: [Vec<u32>; 3]) -> Option<u32> {
        let sums = outside
            .iter()
            .zip(first)
            .zip(second)
            .map(|((outside, first), second)| outside + first + second);
        let prices =
            sums.zip(&self.cells).map(|(sum, &cell)| sum - 2 * u32::from(cell == Grid::DOOR));
        prices.min().filter(|&price| price < FAR - 2)
    }
}

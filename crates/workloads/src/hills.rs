//! Smooth hills: random heights on a coarse lattice, blended in between. It is all integers, so
//! that every machine draws the same.

use gridbreak_core::{Grid, Point, Size};

use crate::random::{Random, below, of_bytes};

pub(crate) const HIGHEST: u8 = 30;
/// The cells between two points of the lattice.
const SPACING: usize = 16;
/// The heights below that of cost 1, which are under water.
const LAKE: usize = 9;
/// What [`weight`] gives at a lattice point.
const FULL: usize = SPACING.pow(3);

pub(crate) fn draw(size: Size, random: &mut Random) -> Grid {
    let columns = size.width() / SPACING + 2;
    let lattice: Vec<_> = (0..columns * (size.height() / SPACING + 2))
        .map(|_| below(LAKE + usize::from(HIGHEST), random))
        .collect();
    of_bytes(size, |Point { x, y }| {
        let blend =
            |at: usize, [near, far]: [usize; 2]| near * (FULL - weight(at)) + far * weight(at);
        let row =
            |row: usize| blend(x, [0, 1].map(|step| lattice[row * columns + x / SPACING + step]));
        let height = blend(y, [0, 1].map(|step| row(y / SPACING + step))) / (FULL * FULL);
        height.checked_sub(LAKE).map_or(Grid::WALL, |above| above as u8 + 1)
    })
}

/// The share of the far lattice point in a cell's height: an S-curve, so that hills have no creases.
fn weight(at: usize) -> usize {
    let along = at % SPACING;
    along * along * (3 * SPACING - 2 * along)
}

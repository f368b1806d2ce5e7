//! A price for each step, as the user gives it.

use super::direction::Direction;
use super::lengths::Lengths;
use crate::numbers::lesser;
use crate::{Error, Extent, WALL, cost_of};

/// Nine planes of cells. The plane `3 * (1 + down) + (1 + across)` has that step out of each cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moves {
    pub(crate) prices: Vec<f64>,
    pub(crate) least: Lengths,
    pub(crate) highest: f64,
}

impl Moves {
    pub(crate) fn new(extent: Extent, mut prices: Vec<f64>) -> Result<Self, Error> {
        if prices.len() != 9 * extent.cells() {
            return Err(Error::Count {
                what: "prices",
                found: prices.len(),
                wanted: 9 * extent.cells(),
            });
        }
        prices.iter_mut().for_each(|price| *price = cost_of(*price));
        let mut moves = Self { prices, least: Lengths::default(), highest: 0.0 };
        let least = |directions: &[Direction]| {
            let planes = directions.iter().flat_map(|&direction| moves.plane(direction));
            planes.copied().fold(WALL, lesser)
        };
        moves.least = Lengths {
            across: least(&[Direction::Left, Direction::Right]),
            down: least(&[Direction::Up, Direction::Down]),
            diagonal: least(&Direction::ALL[4..]),
        };
        let all = Direction::ALL.into_iter().flat_map(|direction| moves.plane(direction));
        moves.highest = all.copied().filter(|&price| price != WALL).fold(0.0, f64::max);
        Ok(moves)
    }

    #[inline(always)]
    pub(crate) fn plane(&self, direction: Direction) -> &[f64] {
        let [down, across] = direction.offset();
        let cells = self.prices.len() / 9;
        &self.prices[(3 * (1 + down) + 1 + across) as usize * cells..][..cells]
    }
}

/// The price of a step whose cells make it cost `level`, and that has a `stored` price.
#[inline(always)]
pub(crate) fn price(level: f64, stored: f64) -> f64 {
    // Zero times infinity is NaN, and the step is blocked.
    lesser(level * stored, WALL)
}

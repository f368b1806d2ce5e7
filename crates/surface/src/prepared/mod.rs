//! What preparing leaves with a ground, to make later routes faster. `ground/prepare.rs` chooses it and builds it.

mod boundaries;
pub(crate) mod floor;
pub(crate) mod landmarks;
mod table;

use gridbreak_core::Point;

use crate::{SearchParams, WALL};
use floor::FloorMap;
use landmarks::Landmarks;

#[derive(Clone, Debug)]
pub(crate) enum Preparation {
    Landmarks(Landmarks),
    Floor(FloorMap),
}

impl Preparation {
    /// Whether it helps a route with these `params` to these `goals`.
    #[inline]
    pub(crate) fn serves(&self, params: &SearchParams, goals: &[Point]) -> bool {
        match self {
            Self::Landmarks(_) => goals.len() <= landmarks::MOST_GOALS,
            Self::Floor(floor) => floor.serves(params, goals),
        }
    }

    /// Takes in that the cell at `point` now has a higher `cost`, and says whether it is still valid.
    pub(crate) fn raise(&mut self, point: Point, cost: f64) -> bool {
        match self {
            Self::Landmarks(_) => true,
            Self::Floor(floor) => cost == WALL && floor.add_wall(point).is_ok(),
        }
    }

    /// The memory that it holds.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Landmarks(landmarks) => landmarks.bytes(),
            Self::Floor(floor) => floor.bytes(),
        }
    }
}

//! What [`Router::prepare`] leaves with a surface, to make later routes faster.

mod floor;
mod landmarks;
mod lines;
mod marks;

use gridbreak_core::Point;

use crate::{Error, Field, Origin, Reach, Router, Surface, WALL};
pub(crate) use floor::Floor;
pub(crate) use landmarks::{Bearing, Landmarks};

/// The fields that may be spent on finding the largest open area.
const MOST_TRIES: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Guide {
    Landmarks(Landmarks),
    Floor(Floor),
}

impl Guide {
    /// The better guide for a `surface`. The `field` is scratch memory.
    pub(crate) fn new(
        surface: &Surface,
        router: &mut Router,
        field: &mut Field,
    ) -> Result<Self, Error> {
        search_largest_area(surface, router, field)?;
        match Floor::size_for(surface) {
            Some(size) => Floor::new(surface, size, field).map(Self::Floor),
            None => Landmarks::new(surface, router, field).map(Self::Landmarks),
        }
    }

    /// Takes in that the cell at `point` now has a higher `cost`. Says whether the guide is still true.
    pub(crate) fn bears_a_rise(&mut self, point: Point, cost: f64) -> bool {
        match self {
            Self::Landmarks(_) => true,
            Self::Floor(floor) => cost == WALL && floor.wall_up(point).is_ok(),
        }
    }
}

impl Surface {
    /// About the fields that it takes to [prepare](Router::prepare) it, if it is mostly one open area.
    pub fn fields_to_prepare(&self) -> usize {
        1 + if Floor::size_for(self).is_some() { 1 } else { Landmarks::fields_for(self) }
    }

    /// Whether it has been [prepared](Router::prepare), and no edit has undone that.
    pub fn is_prepared(&self) -> bool {
        self.guide.get().is_some()
    }

    /// Whether that gave it landmarks. A map whose steps all cost the same, with four neighbours, needs none.
    pub fn has_landmarks(&self) -> bool {
        self.landmarks().is_some()
    }

    /// Whether it has a guide that helps a route from this `origin` to these `goals`.
    #[inline]
    pub(crate) fn guides(&self, origin: &Origin, goals: &[Point]) -> bool {
        self.guide.get().is_some_and(|guide| match guide {
            Guide::Landmarks(_) => goals.len() <= landmarks::MOST_GOALS,
            Guide::Floor(floor) => floor.serves(origin, goals),
        })
    }

    #[inline(always)]
    pub(crate) fn landmarks(&self) -> Option<&Landmarks> {
        match self.guide.get()? {
            Guide::Landmarks(landmarks) => Some(landmarks),
            Guide::Floor(_) => None,
        }
    }

    #[inline]
    pub(crate) fn floor(&self) -> Option<&Floor> {
        match self.guide.get()? {
            Guide::Floor(floor) => Some(floor),
            Guide::Landmarks(_) => None,
        }
    }
}

/// Fills `field` from some cell of the largest open area that a few tries find.
fn search_largest_area(
    surface: &Surface,
    router: &mut Router,
    field: &mut Field,
) -> Result<(), Error> {
    let looks = surface.extent().scattered().take(1 << 10);
    let mut unseen: Vec<_> = looks.filter(|&cell| surface.cost(cell).is_some()).collect();
    let mut best = None;
    let mut largest = 0;
    let mut holds_the_best = false;
    for _ in 0..MOST_TRIES {
        let Some(&start) = unseen.first().filter(|_| unseen.len() > largest) else { break };
        router.field(surface, [start], Reach::default(), field)?;
        let before = unseen.len();
        unseen.retain(|&cell| field.get(cell).is_none());
        holds_the_best = before - unseen.len() > largest;
        if holds_the_best {
            largest = before - unseen.len();
            best = Some(start);
        }
    }
    if holds_the_best { Ok(()) } else { router.field(surface, best, Reach::default(), field) }
}

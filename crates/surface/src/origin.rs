//! What a search was asked, which its field remembers.

use gridbreak_core::Point;

use crate::ground::Version;
use crate::{Error, Extent, Travel, WALL, surface};

/// A cell where a search begins, and what it has cost by then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    /// Where it is.
    pub point: Point,
    /// The cost that it starts at.
    pub cost: f64,
}

/// A start that costs nothing.
impl From<Point> for Start {
    #[inline]
    fn from(point: Point) -> Self {
        Self { point, cost: 0.0 }
    }
}

/// How far a field goes, and which way. The default is everywhere, and away from the starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reach {
    /// Cells that cost more than this stay unreached.
    pub limit: Option<f64>,
    /// Whether the costs are those of travel from the starts, or to them.
    pub travel: Travel,
}

/// A [`Start`] in half the memory, as every cell may be one.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Seed {
    pub(crate) cell: u32,
    pub(crate) cost: f64,
}

/// The starts and the [`Reach`] of a search. A field's numbers do not show them all.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(crate) extent: Extent,
    /// In order of their cells, with the cheapest for each. None is on a wall, or beyond the limit.
    pub(crate) seeds: Vec<Seed>,
    pub(crate) limit: f64,
    pub(crate) travel: Travel,
    /// The ground that was searched, if that is known.
    pub(crate) version: Option<Version>,
}

impl Default for Origin {
    fn default() -> Self {
        Self {
            extent: Extent::NO_CELLS,
            seeds: Vec::new(),
            limit: WALL,
            travel: Travel::Away,
            version: None,
        }
    }
}

impl Origin {
    /// Takes in a new question. A start is kept if its cell `is_open`.
    #[inline]
    pub(crate) fn ask(
        &mut self,
        extent: Extent,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
        is_open: impl Fn(Point) -> bool,
    ) -> Result<(), Error> {
        self.extent = extent;
        self.limit = reach.limit.unwrap_or(WALL);
        self.travel = reach.travel;
        self.version = None;
        if self.limit.is_nan() || self.limit < 0.0 {
            return Err(Error::Limit(self.limit));
        }
        let starts = starts.into_iter();
        self.seeds.clear();
        self.seeds.try_reserve_exact(starts.size_hint().0)?;
        for Start { point, cost } in starts.map(Into::into) {
            let cell = extent.index(point)? as u32;
            if !(0.0..WALL).contains(&cost) {
                return Err(Error::StartCost(cost));
            }
            surface::check(cost, 1.0, extent)?;
            if is_open(point) && cost <= self.limit {
                self.seeds.try_reserve(1)?;
                // Adding 0 turns -0 into 0.
                self.seeds.push(Seed { cell, cost: cost + 0.0 });
            }
        }
        // Floats from 0 up are in the order of their bits.
        self.seeds.sort_unstable_by_key(|&Seed { cell, cost }| (cell, cost.to_bits()));
        self.seeds.dedup_by_key(|seed| seed.cell);
        Ok(())
    }

    /// The starts that count: one for each cell, and none on a wall or beyond the limit.
    #[inline]
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Start> + Clone {
        self.seeds
            .iter()
            .map(|&Seed { cell, cost }| Start { point: self.extent.point(cell as usize), cost })
    }

    /// The limit and the way of travel.
    pub fn reach(&self) -> Reach {
        Reach { limit: Some(self.limit).filter(|&limit| limit != WALL), travel: self.travel }
    }

    /// The cost of the start at a `cell`, if there is one.
    #[inline]
    pub(crate) fn start_at(&self, cell: usize) -> Option<f64> {
        let found = self.seeds.binary_search_by_key(&(cell as u32), |seed| seed.cell).ok()?;
        Some(self.seeds[found].cost)
    }
}

//! What a search was asked, which its field remembers.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridbreak_core::Point;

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

/// How far a field goes, and in which direction. The default is everywhere, and away from the starts.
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
pub(crate) struct PackedStart {
    pub(crate) cell: u32,
    pub(crate) cost: f64,
}

/// Which ground a field was found on, and after which edit. Each number is used only once in a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) ground: u64,
    /// It is the ground's own number until the first edit.
    pub(crate) edit: u64,
}

impl Version {
    pub(crate) fn of_new_ground() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let number = NEXT.fetch_add(1, Relaxed);
        Self { ground: number, edit: number }
    }

    pub(crate) fn edited(self) -> Self {
        Self { edit: Self::of_new_ground().edit, ..self }
    }
}

/// The starts and the [`Reach`] of a search, once they have been validated. A field's numbers do not show them all.
#[derive(Clone, Debug)]
pub struct SearchParams {
    pub(crate) extent: Extent,
    /// In order of their cells, with the cheapest for each. None is on a wall, or too costly to matter.
    pub(crate) starts: Vec<PackedStart>,
    pub(crate) limit: f64,
    pub(crate) travel: Travel,
    /// `None` for a search of a bare surface.
    pub(crate) version: Option<Version>,
}

impl Default for SearchParams {
    fn default() -> Self {
        Self {
            extent: Extent::NO_CELLS,
            starts: Vec::new(),
            limit: WALL,
            travel: Travel::Away,
            version: None,
        }
    }
}

impl SearchParams {
    /// Makes these the parameters of a new search. A start is kept if its cell `is_open`. One beyond the limit
    /// matters only if the surface is not causal.
    #[inline]
    pub(crate) fn set(
        &mut self,
        extent: Extent,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
        is_causal: bool,
        is_open: impl Fn(Point) -> bool,
    ) -> Result<(), Error> {
        self.extent = extent;
        self.limit = reach.limit.unwrap_or(WALL);
        self.travel = reach.travel;
        self.version = None;
        if self.limit.is_nan() {
            return Err(Error::NotANumber("a limit"));
        } else if self.limit < 0.0 {
            return Err(Error::Limit(self.limit));
        }
        let starts = starts.into_iter();
        self.starts.clear();
        self.starts.try_reserve_exact(starts.size_hint().0)?;
        for Start { point, cost } in starts.map(Into::into) {
            let cell = extent.index(point)? as u32;
            if cost.is_nan() {
                return Err(Error::NotANumber("a start's cost"));
            } else if !(0.0..WALL).contains(&cost) {
                return Err(Error::StartCost(cost));
            }
            surface::require_no_overflow(cost, 1.0, extent)?;
            if is_open(point) && (cost <= self.limit || !is_causal) {
                self.starts.try_reserve(1)?;
                // Adding 0 turns -0 into 0.
                self.starts.push(PackedStart { cell, cost: cost + 0.0 });
            }
        }
        // Floats from 0 up are in the order of their bits.
        self.starts.sort_unstable_by_key(|&PackedStart { cell, cost }| (cell, cost.to_bits()));
        self.starts.dedup_by_key(|start| start.cell);
        Ok(())
    }

    /// The starts that count: one for each cell, and none on a wall or too costly to matter.
    #[inline]
    pub fn starts(&self) -> impl ExactSizeIterator<Item = Start> + Clone {
        self.starts.iter().map(|&PackedStart { cell, cost }| Start {
            point: self.extent.point(cell as usize),
            cost,
        })
    }

    /// The limit and the direction of travel.
    #[inline]
    pub fn reach(&self) -> Reach {
        Reach { limit: Some(self.limit).filter(|&limit| limit != WALL), travel: self.travel }
    }

    /// The first start cost that is not a whole number below 2^32, if there is one. A grid's solver takes only
    /// those that are: to add any other to its sums at the end would round differently from a search.
    #[inline]
    pub fn fractional_start_cost(&self) -> Option<f64> {
        self.starts.iter().map(|start| start.cost).find(|&cost| f64::from(cost as u32) != cost)
    }

    /// The cost of the start at a `cell`, if there is one.
    #[inline]
    pub(crate) fn start_at(&self, cell: usize) -> Option<f64> {
        let found = self.starts.binary_search_by_key(&(cell as u32), |start| start.cell).ok()?;
        Some(self.starts[found].cost)
    }
}

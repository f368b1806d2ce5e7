use crate::{Distances, Point, Size};

/// Where a search did its work, as [`Query::trace`](crate::Query::trace) gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visits {
    /// For each cell, the number of the first visit that dealt with it, from 1.
    pub order: Distances,
    /// For each cell that was visited, how often.
    pub counts: Distances,
    /// The visits in all.
    pub total: u32,
    /// What one visit takes.
    pub unit: Unit,
    /// The name of the SIMD level at which its vector kernel ran, if it has one.
    pub simd: Option<&'static str>,
    /// What it chose, if it is a solver that picks among others.
    pub pick: Option<Pick>,
}

/// What a solver that picks among others did with one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pick {
    /// What it chose.
    pub chose: &'static str,
    /// The variant with which it started again, if its choice gave up.
    pub restarted_with: Option<&'static str>,
}

/// What one visit takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    /// One cell, from a queue.
    Cell,
    /// A tile. It deals with the cells that it reaches.
    Tile,
    /// Every cell of a diagonal.
    Diagonal,
}

impl Visits {
    pub(crate) fn new(size: Size, unit: Unit) -> Self {
        let mut none = Distances::new();
        none.reset(size);
        Self { order: none.clone(), counts: none, total: 0, unit, simd: None, pick: None }
    }

    /// The cells that were visited at all, and the visits to them together.
    pub fn covered(&self) -> (u64, u64) {
        let counts = self.counts.costs.iter().filter(|&&count| count != Distances::UNREACHED);
        counts.fold((0, 0), |(cells, visits), &count| (cells + 1, visits + u64::from(count)))
    }

    /// Adds so many `visits` to the same `cells`. Those that are outside the grid are ignored.
    pub(crate) fn add(&mut self, visits: u32, cells: impl Iterator<Item = Point>) {
        let first = self.total.saturating_add(1);
        self.total = self.total.saturating_add(visits);
        let size = self.order.size;
        for index in cells.filter_map(|cell| size.index(cell).ok()) {
            let (order, count) = (&mut self.order.costs[index], &mut self.counts.costs[index]);
            *count = if *order == Distances::UNREACHED { visits } else { *count + visits };
            *order = first.min(*order);
        }
    }
}

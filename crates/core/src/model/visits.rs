use crate::{Distances, Point, Size, VisitLog};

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
    /// Where its tiles lie, if it has any.
    pub tiling: Option<Tiling>,
    /// What each visit dealt with, if the grid has at most [`VisitLog::MOST_CELLS`].
    pub log: Option<VisitLog>,
}

/// How a grid is cut into square tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    /// The width and the height of a tile.
    pub side: usize,
    /// Where the grid's top left cell lies in its tile.
    pub offset: Point,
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
        let log = (size.cells() <= VisitLog::MOST_CELLS).then(VisitLog::default);
        Self {
            order: none.clone(),
            counts: none,
            total: 0,
            unit,
            simd: None,
            pick: None,
            tiling: None,
            log,
        }
    }

    /// The cells that were visited at all, and the visits to them together.
    pub fn covered(&self) -> (u64, u64) {
        let counts = self.counts.costs.iter().filter(|&&count| count != Distances::UNREACHED);
        counts.fold((0, 0), |(cells, visits), &count| (cells + 1, visits + u64::from(count)))
    }

    /// Adds some `visits`, each of which is the place of one of the `groups` of cells. Those outside the grid are ignored.
    pub(crate) fn add(
        &mut self,
        groups: impl Iterator<Item = impl Iterator<Item = Point>>,
        visits: impl Iterator<Item = usize> + Clone,
    ) {
        let logged = self.log.as_ref().map_or(0, VisitLog::groups);
        for (group, cells) in groups.enumerate() {
            let mut own = (self.total.saturating_add(1)..=u32::MAX)
                .zip(visits.clone())
                .filter(|it| it.1 == group);
            if let Some((first, _)) = own.next() {
                self.add_group(cells, first, 1 + own.count() as u32);
            }
            self.log.iter_mut().for_each(VisitLog::end_group);
        }
        for group in visits {
            self.total = self.total.saturating_add(1);
            self.log.iter_mut().for_each(|log| log.push_visit(logged + group));
        }
    }

    /// Notes that some `cells` had so many `visits`, and the number of the `first`.
    fn add_group(&mut self, cells: impl Iterator<Item = Point>, first: u32, visits: u32) {
        let size = self.order.size;
        for index in cells.filter_map(|cell| size.index(cell).ok()) {
            let (order, count) = (&mut self.order.costs[index], &mut self.counts.costs[index]);
            *count = if *order == Distances::UNREACHED { visits } else { *count + visits };
            *order = first.min(*order);
            self.log.iter_mut().for_each(|log| log.push_cell(index));
        }
    }
}

use crate::raw::{self, UNREACHED};
use crate::{Error, Point, Size};

/// The cost of reaching each cell of a grid, as [`Solver::field`](crate::Solver::field) fills it.
///
/// Pass the same value to the next search and its memory is reused.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Distances {
    pub(crate) size: Size,
    pub(crate) costs: Vec<u32>,
}

impl Distances {
    /// One unreached cell. A search resizes it.
    pub fn new() -> Self {
        Self { size: Size::ONE_CELL, costs: vec![UNREACHED] }
    }

    /// The size of the grid last searched.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cost at `point`, or `None` if it was not reached or is outside the grid.
    #[inline]
    pub fn get(&self, point: Point) -> Option<u32> {
        let cost = self.costs[self.size.index(point).ok()?];
        (cost != UNREACHED).then_some(cost)
    }

    /// Resizes, and marks every cell unreached. A solver starts with this.
    pub fn reset(&mut self, size: Size) {
        raw::costs_mut(self, size).fill(UNREACHED);
    }

    /// Records the cost at `point`. No true cost exceeds the number of cells.
    ///
    /// # Errors
    /// If the point is outside the grid.
    #[inline]
    pub fn set(&mut self, point: Point, cost: u32) -> Result<(), Error> {
        self.costs[self.size.index(point)?] = cost;
        Ok(())
    }
}

impl Default for Distances {
    fn default() -> Self {
        Self::new()
    }
}

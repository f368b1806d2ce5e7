use super::limits;
use crate::guard;
use crate::{Error, Point, Rect, Size};

/// The cost of reaching each cell of a grid, as [`Solver::field`](crate::Solver::field) fills it.
///
/// Pass the same value to the next search and its memory is reused.
#[derive(Clone, Debug, Eq)]
pub struct Distances {
    pub(crate) size: Size,
    pub(crate) costs: Vec<u32>,
    /// No cell outside this is reached.
    written: Rect,
}

impl Distances {
    /// What stands for an unreached cell in [`as_slice`](Self::as_slice).
    pub const UNREACHED: u32 = u32::MAX;
    /// The highest cost that a search holds. Only a huge grid of costly doors can exceed it.
    pub const MAX_COST: u32 = u32::MAX - limits::HEADROOM;

    /// One unreached cell. A search resizes it.
    pub fn new() -> Self {
        Self { size: Size::ONE_CELL, costs: vec![Self::UNREACHED], written: Rect::default() }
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
        (cost != Self::UNREACHED).then_some(cost)
    }

    /// Resizes, and marks every cell unreached. A solver starts with this.
    pub fn reset(&mut self, size: Size) {
        self.overwrite(size).fill(Self::UNREACHED);
    }

    /// Every cost, row by row, with [`UNREACHED`](Self::UNREACHED) where there is none.
    #[inline]
    pub fn as_slice(&self) -> &[u32] {
        &self.costs
    }

    /// Resizes, and lends the costs to a solver that will write every one of them.
    #[inline]
    pub fn overwrite(&mut self, size: Size) -> &mut [u32] {
        (self.size, self.written) = (size, Rect::whole(size));
        guard::resize(&mut self.costs, size.cells(), Self::UNREACHED);
        &mut self.costs
    }

    /// Like [`overwrite`](Self::overwrite), for a solver that will write only every cell of a `subgrid`.
    /// If the size stays, this takes only as long as it takes to wipe the subgrid before.
    pub fn overwrite_subgrid(&mut self, size: Size, subgrid: Rect) -> &mut [u32] {
        if subgrid == Rect::whole(size) {
            return self.overwrite(size);
        } else if size != self.size {
            self.reset(size);
        } else {
            let Rect { first, width, height } = self.written;
            let rows = self.costs.chunks_exact_mut(size.width()).skip(first.y).take(height);
            rows.for_each(|row| row[first.x..][..width].fill(Self::UNREACHED));
        }
        self.written = subgrid;
        &mut self.costs
    }

    /// Records the cost at `point`.
    ///
    /// # Errors
    /// If the point is outside the grid.
    #[inline]
    pub fn set(&mut self, point: Point, cost: u32) -> Result<(), Error> {
        self.costs[self.size.index(point)?] = cost;
        self.written = Rect::whole(self.size);
        Ok(())
    }
}

impl Default for Distances {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for Distances {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.costs) == (other.size, &other.costs)
    }
}

impl std::hash::Hash for Distances {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.size, &self.costs).hash(state);
    }
}

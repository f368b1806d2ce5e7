//! What [recovery](crate::recovery) asks of a search.

use super::patch::Patch;
use crate::{Distances, Point};

/// The costs that a search found, in whatever form it keeps them.
pub trait Costs {
    /// Whether the search reached `point` at `cost`. A point outside the grid has no cost.
    ///
    /// Where all doors cost 1, the true cost of a reached point is `cost`, `cost + 1` or
    /// `cost + 2`, so it is enough to keep costs modulo 3.
    fn has_cost(&self, point: Point, cost: u32) -> bool;

    /// For each [`Side`](crate::Side), the cells of a `patch` from which a step back to that side
    /// is tight. Steps from or to a wall, or out of the grid, may be set or not.
    ///
    /// [`Patch::steps_from_costs`] makes the answer from whole costs.
    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4];
}

impl Costs for &Distances {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.size.index(point).is_ok_and(|index| self.costs[index] == cost)
    }

    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4] {
        patch.steps_from_costs(|Point { x, y }, run| {
            run.copy_from_slice(&self.costs[y * self.size.width() + x..][..run.len()]);
        })
    }
}

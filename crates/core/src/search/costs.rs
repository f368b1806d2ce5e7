//! What [recovery](crate::recovery) asks of a search.

use super::patch::Patch;
use crate::{Distances, Point, Side};

/// The costs that a search found, in whatever form it keeps them.
pub trait Costs {
    /// Whether the search reached `point` at `cost`. A point outside the grid has no cost.
    ///
    /// Where all doors cost 1, the true cost of a reached point is `cost`, `cost + 1` or
    /// `cost + 2`, so it is enough to keep costs modulo 3.
    fn has_cost(&self, point: Point, cost: u32) -> bool;

    /// [`has_cost`](Self::has_cost) for the neighbours of `point`: bits 0 to 3 stand for those
    /// above, left, right and below.
    #[inline(always)]
    fn neighbours_with_cost(&self, point: Point, cost: u32) -> u8 {
        let has = |side| u8::from(self.has_cost(point.beside(side), cost)) << side as u8;
        Side::ALL.map(has).into_iter().sum()
    }

    /// For each [`Side`], the cells of a `patch` from which a step back to that side is tight.
    /// Steps from or to a wall, or out of the grid, may be set or not.
    ///
    /// [`Patch::steps_from_costs`] makes the answer from whole costs. The default is `None`.
    /// Recovery then asks for one cell after another, which is slower, and gives the same route.
    fn tight_steps(&self, patch: &Patch<'_>) -> Option<[u64; 4]> {
        let _ = patch;
        None
    }
}

impl Costs for Distances {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.size.index(point).is_ok_and(|index| self.costs[index] == cost)
    }

    fn tight_steps(&self, patch: &Patch<'_>) -> Option<[u64; 4]> {
        (self.size == patch.grid.size()).then(|| {
            patch.steps_from_costs(|Point { x, y }, run| {
                run.copy_from_slice(&self.costs[y * self.size.width() + x..][..run.len()]);
            })
        })
    }
}

impl<C: Costs> Costs for &C {
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        C::has_cost(self, point, cost)
    }

    fn neighbours_with_cost(&self, point: Point, cost: u32) -> u8 {
        C::neighbours_with_cost(self, point, cost)
    }

    fn tight_steps(&self, patch: &Patch<'_>) -> Option<[u64; 4]> {
        C::tight_steps(self, patch)
    }
}

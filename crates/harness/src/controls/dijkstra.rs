//! The control where doors have costs. It is frozen:
//! any change to its speed would make old records incomparable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source};

/// Dijkstra's algorithm as tutorials teach it: a heap of costs and points, made anew for each
/// case, with no early exit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dijkstra;

impl Solver for Dijkstra {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        distances.reset(grid.size());
        let mut heap = BinaryHeap::new();
        let mut offer = |heap: &mut BinaryHeap<_>, point: Point, cost: u32| {
            if cost <= limit.unwrap_or(u32::MAX)
                && distances.get(point).is_none_or(|old| cost < old)
            {
                if cost > Distances::MAX_COST {
                    return Err(Error::Overflow);
                }
                heap.push(Reverse((cost, point)));
                distances.set(point, cost)?;
            }
            Ok(())
        };
        for source in sources {
            if grid.are_open([source.point()])? {
                offer(&mut heap, source.point(), source.cost())?;
            }
        }
        while let Some(Reverse((cost, point))) = heap.pop() {
            for next in grid.size().neighbours(point) {
                if let Some(entry) = grid.cost(next) {
                    offer(&mut heap, next, cost + entry)?;
                }
            }
        }
        Ok(())
    }

    fn highest_cost(&self) -> u8 {
        Grid::MAX_COST
    }
}

#[cfg(test)]
mod tests {
    gridbreak_conformance::suite!(super::Dijkstra);
}

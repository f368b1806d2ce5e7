//! The plain method: a binary heap of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Point, guard};

use crate::any_angle::Interpolator;
use crate::moving::direction::Direction;
use crate::numbers::{inlined, lesser};
use crate::target::Target;
use crate::{Error, Field, Surface, Travel, WALL};

/// A few milliseconds of work.
const CELLS_BETWEEN_CHECKPOINTS: u32 = 1 << 14;

/// Dijkstra's algorithm for a field, and A* for a route: O(cells x log(frontier)).
///
/// A step's price depends on where it comes from, so a cell can be lowered after it was pushed. It is
/// then pushed again, and the older entry is skipped when it is popped (*lazy deletion*). With any angle this is the
/// *fast marching method*.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellHeap {
    open: BinaryHeap<Reverse<HeapEntry>>,
}

/// A cell and its key in one integer. Floats from 0 up are in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct HeapEntry(u128);

impl HeapEntry {
    #[inline(always)]
    fn new(key: f64, Point { x, y }: Point) -> Reverse<Self> {
        Reverse(Self(u128::from(key.to_bits()) << 64 | (y as u128) << 32 | x as u128))
    }

    #[inline(always)]
    fn parts(self) -> (f64, Point) {
        (
            f64::from_bits((self.0 >> 64) as u64),
            Point::new(self.0 as u32 as usize, (self.0 >> 32) as u32 as usize),
        )
    }
}

impl CellHeap {
    /// Lowers the costs in `field`, which has reached only its starts, as far as the `target` needs.
    /// Returns the nearest goal, if it has reached one.
    pub(crate) fn search(
        &mut self,
        surface: &Surface,
        target: &Target<'_>,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        // Each of these gets a loop of its own, which does not test for it.
        match target.travel {
            travel if surface.rules().any_angle => self.run::<true>(surface, target, travel, field),
            Travel::Away => self.run::<false>(surface, target, Travel::Away, field),
            Travel::Toward => self.run::<false>(surface, target, Travel::Toward, field),
        }
    }

    #[inline(always)]
    fn run<const ANY_ANGLE: bool>(
        &mut self,
        surface: &Surface,
        target: &Target<'_>,
        travel: Travel,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let open = &mut self.open;
        open.clear();
        open.try_reserve(field.params.starts.len())?;
        open.extend(
            field
                .params
                .starts()
                .map(|start| HeapEntry::new(target.key(start.point, start.cost), start.point)),
        );
        let mut visits = 0_u32;
        while let Some((key, point)) = open.pop().map(|Reverse(entry)| entry.parts())
            && target.wants(key)
        {
            let cost = field.costs[point.y * surface.extent().width() + point.x];
            if target.key(point, cost) < key {
                continue;
            } else if target.goals_in(point.x..=point.x, point.y..=point.y).next().is_some() {
                return Ok(Some(point));
            }
            visits = visits.wrapping_add(1);
            if visits.is_multiple_of(CELLS_BETWEEN_CHECKPOINTS) {
                guard::checkpoint();
            }
            open.try_reserve(8)?;
            let mut relax = inlined(
                #[inline(always)]
                |field: &mut Field, next: Point, index: usize, new: f64| {
                    let old = field.costs[index];
                    if new < old * target.improvement && new <= target.limit {
                        field.costs[index] = new;
                        open.push(HeapEntry::new(target.key(next, new), next));
                        if old == WALL {
                            field.touch(next);
                        }
                    }
                },
            );
            if !ANY_ANGLE {
                surface.for_each_step(
                    point,
                    travel,
                    #[inline(always)]
                    |next, index, price| relax(field, next, index, cost + price),
                );
                continue;
            }
            for direction in Direction::ALL {
                if let Some((next, price)) = surface.step(point, direction, travel)
                    && let index = next.y * surface.extent().width() + next.x
                    && (field.costs[index] > cost || !surface.is_causal())
                    && let Some(interpolator) = Interpolator::new(surface, &field.costs, travel)
                {
                    let by_triangles = interpolator.cost_through(next, direction.opposite());
                    relax(field, next, index, lesser(cost + price, by_triangles));
                }
            }
        }
        Ok(None)
    }
}

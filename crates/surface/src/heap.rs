//! The plain method: a binary heap of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Point, guard};

use crate::aim::Aim;
use crate::{Error, Field, Surface, Travel, WALL};

/// A few milliseconds of work.
const CELLS_BETWEEN_CHECKPOINTS: u32 = 1 << 14;

/// Dijkstra's algorithm for a field, and A* for a route: O(cells x log(frontier)).
///
/// A step's price depends on where it comes from, so a cell can be lowered after it was pushed. It is
/// then pushed again, and the older entry is passed over when its turn comes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Heap {
    waiting: BinaryHeap<Reverse<Entry>>,
}

/// A cell and its key in one integer. Floats from 0 up are in the order of their bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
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

impl Heap {
    /// Lowers the costs in `field`, which has reached only its starts, as far as the `aim` needs.
    /// Returns the nearest goal, if it has reached one.
    pub(crate) fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        // The usual case gets a loop in which the way of travel is known.
        match aim.travel {
            Travel::Away => self.run(surface, aim, Travel::Away, field),
            Travel::Toward => self.run(surface, aim, Travel::Toward, field),
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        travel: Travel,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let waiting = &mut self.waiting;
        waiting.clear();
        waiting.try_reserve(field.origin.seeds.len())?;
        waiting.extend(
            field
                .origin
                .starts()
                .map(|start| Entry::new(aim.key(start.point, start.cost), start.point)),
        );
        let mut visits = 0_u32;
        while let Some((key, point)) = waiting.pop().map(|Reverse(entry)| entry.parts())
            && key <= aim.limit
        {
            let cost = field.costs[point.y * surface.extent().width() + point.x];
            if aim.key(point, cost) < key {
                continue;
            } else if aim.goals_in(point.x..=point.x, point.y..=point.y).next().is_some() {
                return Ok(Some(point));
            }
            visits = visits.wrapping_add(1);
            if visits.is_multiple_of(CELLS_BETWEEN_CHECKPOINTS) {
                guard::checkpoint();
            }
            waiting.try_reserve(8)?;
            surface.for_each_step(
                point,
                travel,
                #[inline(always)]
                |next, index, price| {
                    let (new, old) = (cost + price, field.costs[index]);
                    if new < old * aim.gain && new <= aim.limit {
                        field.costs[index] = new;
                        waiting.push(Entry::new(aim.key(next, new), next));
                        if old == WALL {
                            field.touch(next);
                        }
                    }
                },
            );
        }
        Ok(None)
    }
}

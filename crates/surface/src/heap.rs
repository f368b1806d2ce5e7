//! The plain method: a binary heap of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::{Point, guard};

use crate::aim::Aim;
use crate::guide::{Bearing, Landmarks};
use crate::moving::rules::greater;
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
        // Each case gets a loop of its own, so that the usual one tests for neither of the others.
        match (aim.travel, surface.landmarks().zip(aim.bearing.as_ref())) {
            (Travel::Away, None) => self.run(surface, aim, Travel::Away, None, field),
            (Travel::Away, guide) => self.run(surface, aim, Travel::Away, guide, field),
            (Travel::Toward, _) => self.run(surface, aim, Travel::Toward, None, field),
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        travel: Travel,
        guide: Option<(&Landmarks, &Bearing)>,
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
            && aim.wants(key)
        {
            let cost = field.costs[point.y * surface.extent().width() + point.x];
            // An inherited key cannot be worked out again, so with landmarks an old entry is not passed over.
            if guide.is_none() && aim.key(point, cost) < key {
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
                        let plain = aim.key(next, new);
                        let steered = guide.map(|guide| steered_key(guide, next, new, key));
                        let next_key = steered.map_or(plain, |steered| greater(steered, plain));
                        waiting.push(Entry::new(next_key, next));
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

/// The key that landmarks give a cell of this `cost`, which was reached from one whose key was `before`.
///
/// They know only the cells on their lines, so any other inherits that key, which is known as *pathmax*. It is raised
/// by its last bit, so that the cells between lines go breadth first.
#[inline(always)]
fn steered_key(
    (landmarks, goals): (&Landmarks, &Bearing),
    point: Point,
    cost: f64,
    before: f64,
) -> f64 {
    match landmarks.lines.slot(point) {
        Some(slot) => cost + landmarks.bound(slot, goals),
        None => before * (1.0 + f64::EPSILON),
    }
}

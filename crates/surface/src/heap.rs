//! The plain method: a binary heap of cells.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use gridbreak_core::Point;

use crate::{Aim, Error, Field, Method, Surface, WALL};

/// Dijkstra's algorithm for a field, and A* for a route: O(cells x log(frontier)).
///
/// A step's price depends on where it comes from, so a cell can be lowered after it was pushed. It is
/// then pushed again, and the older entry is passed over when its turn comes.
#[derive(Clone, Debug, Default)]
pub struct Heap {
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

impl Method for Heap {
    fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let (waiting, entries, rules) = (&mut self.waiting, surface.costs(), surface.rules());
        waiting.clear();
        waiting.try_reserve(field.starts.len())?;
        waiting.extend(
            field
                .starts
                .iter()
                .map(|start| Entry::new(aim.key(start.point, start.cost + 0.0), start.point)),
        );
        while let Some((key, point)) = waiting.pop().map(|Reverse(entry)| entry.parts()) {
            let index = point.y * surface.extent().width() + point.x;
            let (cost, entry) = (field.costs[index], entries[index]);
            if aim.key(point, cost) < key {
                continue;
            } else if aim.goals_in(point.x..=point.x, point.y..=point.y).next().is_some() {
                return Ok(Some(point));
            }
            waiting.try_reserve(8)?;
            surface.for_each_step(
                point,
                #[inline(always)]
                |next, index, length| {
                    let (new, old) =
                        (cost + rules.price(entry, entries[index], length), field.costs[index]);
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

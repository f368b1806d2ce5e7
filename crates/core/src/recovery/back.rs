//! The search back over tight steps, for the fewest of them.
//!
//! It is A*: a cell's *bound* is the steps taken to it, plus an estimate of the steps left. A step
//! raises the bound by 0, 1 or 2, so a few stacks serve as its queue.

use super::Costs;
use super::goals::Goals;
use super::marks::Marks;
use super::steps::{Steps, beside, sides};
use crate::meter::reserved;
use crate::{Point, Size};

/// Where a search back ends.
pub(super) trait Home {
    /// No more than the steps from `point` to here. Neighbours' estimates differ by at most 1.
    fn estimate(&self, point: Point) -> usize;

    /// Whether a point whose estimate is 0 is part of it.
    fn holds(&self, _: Point) -> bool {
        true
    }
}

impl Home for Point {
    #[inline(always)]
    fn estimate(&self, point: Point) -> usize {
        self.steps_to(point)
    }
}

/// The border of a grid of this size.
impl Home for Size {
    #[inline(always)]
    fn estimate(&self, Point { x, y }: Point) -> usize {
        let last = self.bottom_right();
        x.min(y).min(last.x - x).min(last.y - y)
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    x: u32,
    y: u32,
    cost: u32,
    /// The side that leads on toward the goal; or [`GOAL`].
    onward: u32,
}

/// In place of a side: this cell is the goal.
const GOAL: u32 = 4;

impl Entry {
    #[inline(always)]
    fn new(point: Point, cost: u32, onward: u32) -> Self {
        Self { x: point.x as u32, y: point.y as u32, cost, onward }
    }

    #[inline(always)]
    fn point(self) -> Point {
        Point::new(self.x as usize, self.y as usize)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Back {
    /// A visited cell holds its `onward`, plus 1.
    pub(super) marks: Marks,
    /// The entries of each bound, modulo 4.
    stacks: [Vec<Entry>; 4],
}

impl Back {
    /// Appends to `route` the fewest tight steps from `home` to one of `goals`, ends included.
    #[inline]
    pub(super) fn search(
        &mut self,
        steps: &Steps<'_, impl Costs>,
        home: &impl Home,
        mut goals: impl Goals,
        route: &mut Vec<Point>,
    ) -> Option<()> {
        let (Self { marks, stacks }, steps) = (self, *steps);
        stacks.iter_mut().for_each(Vec::clear);
        let (mut bound, cost) = (goals.next_estimate()?, goals.cost());
        goals.take(|goal| stacks[bound % 4].push(Entry::new(goal, cost, GOAL)));
        let mut waiting = stacks[bound % 4].len();
        let near = stacks[bound % 4].first().map_or(0, |goal| steps.index(goal.point()));
        let mut marks = marks.lend(steps.size.cells(), near);
        let offsets = [steps.size.width().wrapping_neg(), usize::MAX, 1, steps.size.width()];

        let mut point = 'search: loop {
            let Some(entry) = stacks[bound % 4].pop() else {
                bound = if waiting == 0 { goals.next_estimate()? } else { bound + 1 };
                if goals.next_estimate() == Some(bound) {
                    waiting -= stacks[bound % 4].len();
                    goals.take(|goal| stacks[bound % 4].push(Entry::new(goal, cost, GOAL)));
                    waiting += stacks[bound % 4].len();
                }
                continue;
            };
            waiting -= 1;
            let (mut point, Entry { mut cost, mut onward, .. }) = (entry.point(), entry);
            let (mut index, mut estimate) = (steps.index(point), home.estimate(point));
            let is_alone = waiting == 0 && goals.next_estimate().is_none();
            while marks.bytes[index] == 0 {
                marks.mark(index, onward as u8 + 1);
                if estimate == 0 && home.holds(point) {
                    break 'search point;
                }
                let tight;
                (tight, cost) = steps.before(point, cost);
                let tight = tight & !(1 << onward);
                // A corridor that is the only way left is followed with no stack. Going straight on
                // has a branch of its own, so that the CPU can run ahead.
                if is_alone && tight.is_power_of_two() {
                    if u32::from(tight) != 8 >> onward {
                        onward = turn(tight);
                    }
                    (point, index) = (
                        beside(point, 3 - onward as usize),
                        index.wrapping_add(offsets[(3 - onward as usize) % 4]),
                    );
                    bound = bound + 1 + home.estimate(point) - estimate;
                    estimate = home.estimate(point);
                    continue;
                }
                let is_new = |side: usize| {
                    u8::from(marks.bytes.get(index.wrapping_add(offsets[side])) == Some(&0)) << side
                };
                for side in sides(tight & (is_new(0) | is_new(1) | is_new(2) | is_new(3))) {
                    let next = beside(point, side);
                    stacks[(bound + 1 + home.estimate(next) - estimate) % 4].push(Entry::new(
                        next,
                        cost,
                        3 - side as u32,
                    ));
                    waiting += 1;
                }
                break;
            }
        };

        // At home the estimate is 0, so the bound is the steps taken.
        route.reserve_exact(bound + 1);
        route.push(point);
        while let mark @ 1..=4 = marks.bytes[steps.index(point)] {
            let side = usize::from(mark - 1);
            while marks.bytes[steps.index(point)] == mark {
                point = beside(point, side);
                route.push(point);
            }
        }
        Some(())
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        self.marks.scratch_bytes() + self.stacks.iter().map(reserved).sum::<usize>()
    }
}

/// The side that leads back to a cell, from the one neighbour in `tight`. It is kept out of line,
/// or the compiler would do away with the branch that calls it.
#[inline(never)]
fn turn(tight: u8) -> u32 {
    3 - tight.trailing_zeros()
}

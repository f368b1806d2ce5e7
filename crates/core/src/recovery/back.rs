//! The search back over tight steps, for the fewest of them.
//!
//! It is A*: a cell's *bound* is the steps taken to it, plus an estimate of the steps left. A step
//! raises the bound by 0, 1 or 2, so a few stacks serve as its queue. A step that keeps the bound
//! is taken at once, straight ahead if there is a choice.

use super::Costs;
use super::goals::Goals;
use super::marks::{Lent, Marks};
use super::stacks::Stacks;
use super::steps::{STAY, Steps, beside, sides};
use crate::{Point, Size};

/// Where a search back ends.
pub(super) trait Home {
    /// No more than the steps from `point` to here. Neighbours' estimates differ by at most 1.
    fn estimate(&self, point: Point) -> usize;

    /// Sorts some sides of `point` by whether a step there raises the bound by 0, by 1 or by 2.
    #[inline(always)]
    fn rises(&self, point: Point, among: u8) -> [u8; 3] {
        let mut rises = [0; 3];
        for side in sides(among) {
            rises[1 + self.estimate(beside(point, side)) - self.estimate(point)] |= 1 << side;
        }
        rises
    }

    /// Whether `point` is part of it.
    #[inline(always)]
    fn holds(&self, point: Point) -> bool {
        self.estimate(point) == 0
    }
}

impl Home for Point {
    #[inline(always)]
    fn estimate(&self, point: Point) -> usize {
        self.steps_to(point)
    }

    #[inline(always)]
    fn rises(&self, Point { x, y }: Point, among: u8) -> [u8; 3] {
        let nearer = u8::from(y > self.y)
            | u8::from(x > self.x) << 1
            | u8::from(x < self.x) << 2
            | u8::from(y < self.y) << 3;
        [among & nearer, 0, among & !nearer]
    }

    #[inline(always)]
    fn holds(&self, point: Point) -> bool {
        *self == point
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

#[derive(Clone, Debug, Default)]
pub(super) struct Back {
    /// A visited cell holds the side of the step that entered it, plus 1.
    pub(super) marks: Marks,
    stacks: Stacks,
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
        stacks.clear();
        let (mut bound, goal_cost, mut near) = (goals.next_estimate()?, goals.cost(), 0);
        goals.take(|goal| {
            near = steps.index(goal);
            stacks.push(bound, goal, goal_cost, 1 << STAY);
        });
        let (mut marks, offsets) = (marks.lend(steps.size.cells(), near), steps.offsets());

        let mut point = 'search: loop {
            let Some((mut point, mut cost, mut open)) = stacks.pop(bound) else {
                bound = if stacks.are_empty() { goals.next_estimate()? } else { bound + 1 };
                if goals.next_estimate() == Some(bound) {
                    goals.take(|goal| stacks.push(bound, goal, goal_cost, 1 << STAY));
                }
                continue;
            };
            let (mut index, mut side) = (steps.index(point), open.trailing_zeros() as usize % 8);
            while open != 0 {
                if open >> side & 1 == 0 {
                    side = turn(open) % 8;
                }
                stacks.push(bound, point, cost, open & !(1 << side));
                (point, index) = (beside(point, side), index.wrapping_add(offsets[side]));
                if marks.bytes[index] != 0 {
                    break;
                }
                marks.mark(index, side as u8 + 1);
                if home.holds(point) {
                    break 'search point;
                }

                let tight;
                (tight, cost) = steps.before(point, index, cost);
                let is_new = |side: usize| {
                    u8::from(marks.bytes.get(index.wrapping_add(offsets[side])) == Some(&0)) << side
                };
                open = tight & (is_new(0) | is_new(1) | is_new(2) | is_new(3));
                // The only way left is taken whatever its bound.
                if open.is_power_of_two() && stacks.are_empty() && goals.next_estimate().is_none() {
                    let mut taken = bound - home.estimate(point);
                    if open == 1 << side {
                        taken += run(&steps, home, &mut marks, (&mut point, &mut index), side);
                    }
                    bound =
                        taken + 1 + home.estimate(beside(point, open.trailing_zeros() as usize));
                    continue;
                }
                let [same, one, two] = home.rises(point, open);
                if one != 0 {
                    stacks.push(bound + 1, point, cost, one);
                }
                stacks.push(bound + 2, point, cost, two);
                open = same;
            }
        };

        // At home the estimate is 0, so the bound is the steps taken.
        route.reserve_exact(bound + 1);
        route.push(point);
        let mut index = steps.index(point);
        while let mark @ 1..=4 = marks.bytes[index] {
            let side = usize::from(4 - mark);
            while marks.bytes[index] == mark {
                (point, index) = (beside(point, side), index.wrapping_add(offsets[side]));
                route.push(point);
            }
        }
        Some(())
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        self.marks.scratch_bytes() + self.stacks.scratch_bytes()
    }
}

/// Moves on to one `side` through a straight corridor, which needs no look at the costs, and returns
/// the steps that it took. The step after them is tight too, and leads to a new cell.
#[inline(always)]
fn run(
    steps: &Steps<'_, impl Costs>,
    home: &impl Home,
    marks: &mut Lent<'_>,
    (point, index): (&mut Point, &mut usize),
    side: usize,
) -> usize {
    let (offset, mut taken) = (steps.offsets()[side], 0);
    loop {
        let (next, at) = (beside(*point, side), index.wrapping_add(offset));
        if !steps.is_corridor(next, at, side)
            || home.holds(next)
            || marks.bytes[at.wrapping_add(offset)] != 0
        {
            return taken;
        }
        marks.mark(at, side as u8 + 1);
        (*point, *index, taken) = (next, at, taken + 1);
    }
}

/// The first of the `open` sides. It is kept out of line so that going straight on stays a branch,
/// which lets the CPU run ahead.
#[inline(never)]
fn turn(open: u8) -> usize {
    open.trailing_zeros() as usize
}

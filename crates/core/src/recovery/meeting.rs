//! The plan of a rescue in which the prisoners meet.
//!
//! Many meeting cells may share the least price. They meet at the one with the fewest steps in
//! all, so that nobody doubles back.

use super::Costs;
use super::back::{Back, Home};
use super::goals::Listed;
use super::marks::Marks;
use super::steps::{Began, Steps, beside, sides};
use crate::meter::reserved;
use crate::rescue::KeptSearches;
use crate::{Grid, Plan, Point};

/// The low four bits of a mark are the sides from which tight steps enter the cell.
const FOUND: u8 = 1 << 4;
const CANDIDATE: u8 = 1 << 5;

#[derive(Clone, Copy, Debug)]
struct Candidate {
    point: Point,
    costs: [u32; 3],
    steps: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Meetings {
    /// In reading order.
    candidates: Vec<Candidate>,
    /// Cells with their costs on the way back, and with their steps on the way forward.
    queues: [Vec<(Point, u32)>; 2],
    goal: Vec<Point>,
    /// From each prisoner, and from the border, to the meeting cell.
    legs: [Vec<Point>; 3],
}

impl Meetings {
    pub(super) fn plan(
        &mut self,
        back: &mut Back,
        grid: &Grid,
        prisoners: [Point; 2],
        searches: &impl KeptSearches,
        price: u32,
    ) -> Option<Plan> {
        self.candidates.clear();
        searches.meetings(price, |point, costs| {
            self.candidates.push(Candidate { point, costs, steps: 0 })
        });
        self.candidates.sort_unstable_by_key(|candidate| reading_order(candidate.point));
        let costs = [0, 1, 2].map(|search| searches.costs(search));
        let steps =
            costs.each_ref().map(|costs| Steps::new(grid, costs, Began::OnFloor(prisoners), None));
        if self.candidates.len() > 1 {
            self.count_steps(&mut back.marks, 0, &steps[0], &prisoners[0]);
            self.count_steps(&mut back.marks, 1, &steps[1], &prisoners[1]);
            self.count_steps(&mut back.marks, 2, &steps[2], &grid.size());
        }
        let meeting = *self.candidates.iter().min_by_key(|candidate| candidate.steps)?;
        self.find_leg(back, 0, &steps[0], &prisoners[0], meeting)?;
        self.find_leg(back, 1, &steps[1], &prisoners[1], meeting)?;
        self.find_leg(back, 2, &steps[2], &grid.size(), meeting)?;

        self.legs[2].reverse();
        let [first, second] = [0, 1].map(|who| &self.legs[who][..self.legs[who].len() - 1]);
        let shared = &self.legs[2][..];
        Some(Plan {
            cost: price,
            doors: steps[0].doors(&[first, second, shared], price),
            routes: vec![[first, shared].concat(), [second, shared].concat()],
            meeting: Some(meeting.point),
        })
    }

    fn find_leg(
        &mut self,
        back: &mut Back,
        leg: usize,
        steps: &Steps<'_, impl Costs>,
        home: &impl Home,
        meeting: Candidate,
    ) -> Option<()> {
        self.legs[leg].clear();
        let goal = Listed::new(&mut self.goal, &[meeting.point], home, meeting.costs[leg]);
        back.search(steps, home, goal, &mut self.legs[leg])
    }

    /// Adds the steps of one leg to every candidate: it marks all cheapest routes to them from
    /// their far ends, and then walks those routes breadth first from `home`.
    fn count_steps(
        &mut self,
        marks: &mut Marks,
        leg: usize,
        steps: &Steps<'_, impl Costs>,
        home: &impl Home,
    ) {
        let Self { candidates, queues: [backward, forward], .. } = self;
        let size = steps.size;
        let mut marks = marks.lend(size.cells(), 0);
        forward.clear();
        for candidate in &*candidates {
            marks.mark(steps.index(candidate.point), FOUND | CANDIDATE);
            backward.push((candidate.point, candidate.costs[leg]));
        }
        while let Some((point, cost)) = backward.pop() {
            if home.estimate(point) == 0 {
                forward.push((point, 0));
                continue;
            }
            let (tight, cost) = steps.before(point, steps.index(point), cost);
            marks.bytes[steps.index(point)] |= tight;
            for before in sides(tight).map(|side| beside(point, side)) {
                if marks.bytes[steps.index(before)] == 0 {
                    marks.mark(steps.index(before), FOUND);
                    backward.push((before, cost));
                }
            }
        }

        let mut taken = 0;
        while let Some(&(point, walked)) = forward.get(taken) {
            taken += 1;
            if marks.bytes[steps.index(point)] & CANDIDATE != 0
                && let Ok(at) = candidates
                    .binary_search_by_key(&reading_order(point), |it| reading_order(it.point))
            {
                candidates[at].steps += walked as usize;
            }
            for side in 0..4 {
                let next = beside(point, side);
                if let Ok(index) = size.index(next)
                    && marks.bytes[index] & 1 << (3 - side) != 0
                {
                    marks.bytes[index] &= FOUND | CANDIDATE;
                    forward.push((next, walked + 1));
                }
            }
        }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        let lists = self.queues.iter().map(reserved).chain(self.legs.iter().map(reserved));
        reserved(&self.candidates) + reserved(&self.goal) + lists.sum::<usize>()
    }
}

fn reading_order(point: Point) -> (usize, usize) {
    (point.y, point.x)
}

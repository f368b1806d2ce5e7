//! From distances back to routes.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps, so a plain breadth-first search over tight steps finds
//! the shortest of them. It reads nothing but the distances, so every variant gives the same route.

use crate::raw::{self, UNREACHED};
use crate::{Distances, Grid, Point};

/// For each cell, the fewest steps among the cheapest routes to it.
pub(crate) struct Trails<'a> {
    grid: &'a Grid,
    distances: &'a Distances,
    steps: Vec<u32>,
}

impl<'a> Trails<'a> {
    /// Spreads from `starts`, the sources of `distances`; only as far as `goal`, if there is one.
    pub(crate) fn new(
        grid: &'a Grid,
        distances: &'a Distances,
        starts: impl IntoIterator<Item = Point>,
        goal: Option<Point>,
    ) -> Self {
        let (width, cells) = (grid.size().width(), grid.size().cells());
        let (costs, codes) = (&distances.costs[..cells], raw::codes(grid));
        let index = |point: Point| point.y * width + point.x;
        let mut steps = vec![UNREACHED; cells];
        // One spare place, because a neighbour is written before it is known to be wanted.
        let (mut queue, mut len) = (vec![(0, 0); cells + 1], 0);
        for start in starts {
            steps[index(start)] = 0;
            queue[len] = (index(start) as u32, start.x as u32);
            len += 1;
        }
        let (goal, mut taken) = (goal.map(index), 0);
        while taken < len && Some(queue[taken].0 as usize) != goal {
            let (here, x) = (queue[taken].0 as usize, queue[taken].1);
            let (cost, further) = (costs[here], steps[here] + 1);
            taken += 1;
            // Whether a step is tight is as hard to predict as the grid, so this does not branch.
            let mut offer = |there: usize, x: u32| {
                let is_new =
                    (steps[there] == UNREACHED) & (cost + u32::from(codes[there]) == costs[there]);
                steps[there] = std::hint::select_unpredictable(is_new, further, steps[there]);
                queue[len] = (there as u32, x);
                len += usize::from(is_new);
            };
            if here >= width {
                offer(here - width, x);
            }
            if x > 0 {
                offer(here - 1, x - 1);
            }
            if x as usize + 1 < width {
                offer(here + 1, x + 1);
            }
            if here + width < cells {
                offer(here + width, x);
            }
        }
        Self { grid, distances, steps }
    }

    /// The steps to `point`, which must have been reached.
    pub(crate) fn steps(&self, point: Point) -> u32 {
        self.steps[point.y * self.grid.size().width() + point.x]
    }

    /// The cells from `end`, which must have been reached, back to a start.
    pub(crate) fn back_from(&self, end: Point) -> Vec<Point> {
        let previous = |&point: &Point| {
            let steps = self.steps(point).checked_sub(1)?;
            let cost = self.distances.get(point)?.checked_sub(self.grid.get(point)?.cost()?);
            self.grid
                .size()
                .neighbours(point)
                .find(|&before| self.steps(before) == steps && self.distances.get(before) == cost)
        };
        std::iter::successors(Some(end), previous).collect()
    }
}

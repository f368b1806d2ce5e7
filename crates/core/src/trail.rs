//! From distances back to routes.
//!
//! A step is *tight* when the cost rises by exactly what the cell entered costs. The cheapest
//! routes are those made of tight steps, so a plain breadth-first search over tight steps finds
//! the shortest of them. It reads nothing but the distances, so every variant gives the same route.

use std::collections::VecDeque;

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
        let mut trails = Self { grid, distances, steps: vec![UNREACHED; grid.size().cells()] };
        let mut queue = VecDeque::from_iter(starts);
        for &start in &queue {
            let index = trails.index(start);
            trails.steps[index] = 0;
        }
        while let Some(point) = queue.pop_front().filter(|&point| Some(point) != goal) {
            let here = trails.index(point);
            grid.size().neighbours(point).for_each(|next| {
                let there = trails.index(next);
                if (trails.steps[there] == UNREACHED) & trails.is_tight(here, there) {
                    trails.steps[there] = trails.steps[here] + 1;
                    queue.push_back(next);
                }
            });
        }
        trails
    }

    /// The steps to `point`, which must have been reached.
    pub(crate) fn steps(&self, point: Point) -> u32 {
        self.steps[self.index(point)]
    }

    /// The cells from `end`, which must have been reached, back to a start.
    pub(crate) fn back_from(&self, end: Point) -> Vec<Point> {
        let previous = |&point: &Point| {
            let steps = self.steps(point).checked_sub(1)?;
            self.grid.size().neighbours(point).find(|&before| {
                self.steps(before) == steps && self.is_tight(self.index(before), self.index(point))
            })
        };
        std::iter::successors(Some(end), previous).collect()
    }

    fn index(&self, point: Point) -> usize {
        point.y * self.grid.size().width() + point.x
    }

    /// A wall is unreached, so no step into one is tight.
    fn is_tight(&self, from: usize, to: usize) -> bool {
        let costs = &self.distances.costs;
        costs[from] + u32::from(raw::codes(self.grid)[to]) == costs[to]
    }
}

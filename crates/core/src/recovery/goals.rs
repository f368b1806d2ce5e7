//! The cells from which a search goes back, in order of their distance from home.

use std::cmp::Reverse;

use super::back::Home;
use crate::{Point, Size};

/// Cells that may cost the least that any of them does. One that costs more is a dead end.
pub(super) trait Goals {
    /// That least cost.
    fn cost(&self) -> u32;

    /// The lowest estimate at which goals may be left.
    fn next_estimate(&self) -> Option<usize>;

    /// Hands over the goals of that estimate.
    fn take(&mut self, found: impl FnMut(Point));
}

pub(super) struct Listed<'a, H> {
    /// The nearest is last.
    points: &'a mut Vec<Point>,
    home: &'a H,
    cost: u32,
}

impl<'a, H: Home> Listed<'a, H> {
    #[inline]
    pub(super) fn new(points: &'a mut Vec<Point>, goals: &[Point], home: &'a H, cost: u32) -> Self {
        goals.clone_into(points);
        points.sort_unstable_by_key(|&goal| (Reverse(home.estimate(goal)), goal));
        Self { points, home, cost }
    }
}

impl<H: Home> Goals for Listed<'_, H> {
    fn cost(&self) -> u32 {
        self.cost
    }

    #[inline]
    fn next_estimate(&self) -> Option<usize> {
        self.points.last().map(|&goal| self.home.estimate(goal))
    }

    #[inline]
    fn take(&mut self, mut found: impl FnMut(Point)) {
        let estimate = self.next_estimate();
        while let Some(goal) =
            self.points.pop_if(|goal| Some(self.home.estimate(*goal)) == estimate)
        {
            found(goal);
        }
    }
}

/// The border of a grid, which is never listed: at most eight of its cells are equally far from a
/// prisoner.
pub(super) struct Border<F> {
    last: Point,
    prisoner: Point,
    cost: u32,
    is_exit: F,
    distance: usize,
    farthest: usize,
}

impl<F: Fn(Point) -> bool> Border<F> {
    pub(super) fn new(size: Size, prisoner: Point, cost: u32, is_exit: F) -> Self {
        let (last, Point { x, y }) = (size.bottom_right(), prisoner);
        let farthest = x.max(last.x - x) + y.max(last.y - y);
        Self { last, prisoner, cost, is_exit, distance: size.estimate(prisoner), farthest }
    }
}

impl<F: Fn(Point) -> bool> Goals for Border<F> {
    fn cost(&self) -> u32 {
        self.cost
    }

    fn next_estimate(&self) -> Option<usize> {
        (self.distance <= self.farthest).then_some(self.distance)
    }

    fn take(&mut self, mut found: impl FnMut(Point)) {
        let (Point { x, y }, last) = (self.prisoner, self.last);
        // The places on an edge that is `across` away, either side of the one `facing` the prisoner.
        let places = |across: usize, facing: usize, last: usize| {
            let along = self.distance.checked_sub(across);
            let both = along
                .into_iter()
                .flat_map(move |along| [facing.wrapping_sub(along), facing + along]);
            both.filter(move |&place| place <= last)
        };
        for (row, column) in [(0, 0), (last.y, last.x)] {
            places(y.abs_diff(row), x, last.x)
                .map(|x| Point::new(x, row))
                .chain(places(x.abs_diff(column), y, last.y).map(|y| Point::new(column, y)))
                .filter(|&point| (self.is_exit)(point))
                .for_each(&mut found);
        }
        self.distance += 1;
    }
}

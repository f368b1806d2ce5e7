//! A route between any two cells, from the labels of the corners around them.
//!
//! Unless it is direct, some shortest route leaves the start by way of a jump point that a scan from there finds. Those are
//! corners, and far fewer than all the corners in sight. From that one on, the same holds backward: either the goal's scans
//! see it, or the route comes in by way of one of the goal's jump points.

use gridbreak_core::{Point, guard};

use super::HubLabels;
use super::entry::{Entry, Link};
use crate::compass::{Diagonal, Heading, Xy};
use crate::scan::{STRETCH, Scanner};
use crate::{Path, UniformMap};

/// Finds routes with [`HubLabels`]. It owns its scratch memory, so reuse it.
#[derive(Debug, Default)]
pub struct LabelSearch {
    start: Surroundings,
    goal: Surroundings,
    /// For each hub, the shortest way to it from the start, with the jump point that it takes. Between searches there is none.
    by_hub: Vec<Entry>,
    path: Path,
}

/// What the scans from one end of a route have found.
#[derive(Debug, Default)]
struct Surroundings {
    /// The distance to each jump point, with its number as a corner.
    jump_points: Vec<Entry>,
    /// The steps of the scan along each diagonal.
    diagonal_steps: [usize; 4],
}

impl Surroundings {
    fn scan(&mut self, map: &UniformMap, labels: &HubLabels, end: Xy) {
        let scanner = Scanner::new(map, None);
        self.jump_points.clear();
        let mut add = |cell| {
            guard::reserve(&mut self.jump_points, 1);
            self.jump_points.push(Entry::new(
                labels.metric.distance(cell - end),
                labels.corners.number(map, cell),
            ));
        };
        for (heading, steps) in Heading::ALL.into_iter().zip(&mut self.diagonal_steps) {
            scanner.run(end, heading).map(&mut add);
            let diagonal = Diagonal(heading);
            *steps = 0;
            loop {
                let taken =
                    scanner.scan(end + diagonal.step() * *steps, diagonal, |cell, _| add(cell));
                *steps += taken;
                if taken < STRETCH {
                    break;
                }
            }
        }
    }

    /// Whether the leg from their `end` to a `cell` is free.
    #[inline]
    fn sees(&self, map: &UniformMap, end: Xy, cell: Xy) -> bool {
        let Diagonal(heading) = Diagonal::of(cell - end);
        (cell - end).steps().0 as usize <= self.diagonal_steps[heading as usize]
            && map.is_line_free(end.bend_toward(cell), cell)
    }
}

impl LabelSearch {
    /// A shortest route on a `map` whose `labels` these are, or `None` if an end is not open or there is no route.
    pub fn route(
        &mut self,
        map: &UniformMap,
        labels: &HubLabels,
        start: Point,
        goal: Point,
    ) -> Option<&Path> {
        if !map.is_open(start) || !map.is_open(goal) {
            return None;
        }
        let (start, goal) = (start.into(), goal.into());
        if map.find_direct(start, goal, &mut self.path) {
            return Some(&self.path);
        }
        self.start.scan(map, labels, start);
        self.goal.scan(map, labels, goal);
        let (by_hub, [first, last]) = self.best_hub(labels);
        let by_one_corner = self.best_bend(map, labels, goal);

        self.path.push(start);
        if by_one_corner.min(by_hub) >= Entry::NONE {
            return None;
        } else if by_one_corner.length() <= by_hub.length() {
            self.path.push(labels.corners.cells[by_one_corner.number()]);
        } else {
            push_way_to_hub(&mut self.path, labels, first, by_hub.number());
            self.path.ends.pop();
            let hub_at = self.path.ends.len();
            push_way_to_hub(&mut self.path, labels, last, by_hub.number());
            self.path.ends[hub_at..].reverse();
        }
        // The last leg was found from the goal, so this way round its straight steps come first.
        self.path.push(goal.bend_toward(*self.path.ends.last()?));
        self.path.push(goal);
        Some(&self.path)
    }

    /// The length of the shortest route through a jump point of each end, with its hub; and those two corners.
    fn best_hub(&mut self, labels: &HubLabels) -> (Entry, [u32; 2]) {
        if self.by_hub.len() < labels.corners.cells.len() {
            guard::resize(&mut self.by_hub, labels.corners.cells.len(), Entry::NONE);
        }
        let by_hub = &mut self.by_hub[..];
        let label = |jump_point: Entry| labels.label(jump_point.number() as u32);
        for &first in &self.start.jump_points {
            for &entry in label(first) {
                by_hub[entry.number()] = by_hub[entry.number()].min(first.plus(entry));
            }
        }
        let (mut best, mut corners) = (Entry::NONE, [0; 2]);
        for &last in &self.goal.jump_points {
            let routes = label(last).iter().map(|&entry| entry.plus(by_hub[entry.number()]));
            if let Some(route) =
                routes.min().map(|route| route.plus(last)).filter(|&route| route < best)
            {
                (best, corners) =
                    (route, [by_hub[route.number()], last].map(|it| it.number() as u32));
            }
        }
        for &first in &self.start.jump_points {
            label(first).iter().for_each(|entry| by_hub[entry.number()] = Entry::NONE);
        }
        (best, corners)
    }

    /// The length of the shortest route through a jump point of the start that the `goal` sees, with that corner.
    fn best_bend(&self, map: &UniformMap, labels: &HubLabels, goal: Xy) -> Entry {
        let through = |&jump_point: &Entry| {
            let cell = labels.corners.cells[jump_point.number()];
            self.goal
                .sees(map, goal, cell)
                .then(|| jump_point.plus(Entry::new(labels.metric.distance(goal - cell), 0)))
        };
        self.start.jump_points.iter().filter_map(through).min().unwrap_or(Entry::NONE)
    }
}

/// Adds a `corner` to a `path`, and each corner from there to one of its hubs.
fn push_way_to_hub(path: &mut Path, labels: &HubLabels, corner: u32, hub: usize) {
    let mut link =
        Link::new(corner, labels.label(corner).partition_point(|entry| entry.number() < hub));
    loop {
        path.push(labels.corners.cells[link.corner()]);
        let next = labels.links[labels.starts[link.corner()] as usize + link.index()];
        if next == link {
            return;
        }
        link = next;
    }
}

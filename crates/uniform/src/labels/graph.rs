//! The *subgoal graph* of Uras, Koenig and Hernández.
//!
//! The shortest ways between two cells in empty space fill a parallelogram. Two corners are joined if theirs holds no
//! wall and no other corner. Between any two corners, the graph then has a route that is as short as the map's.

use gridbreak_core::guard;

use super::corners::{self, Corners};
use super::entry::Entry;
use crate::bits::Bits;
use crate::compass::{Diagonal, Heading, Xy};
use crate::{Metric, UniformMap};

/// So many corners take about a millisecond.
const CORNERS_BETWEEN_CHECKPOINTS: usize = 1 << 10;

pub(super) struct Graph {
    /// The edges of each corner lie from its start up to the next one's.
    starts: Vec<usize>,
    /// The length of the way to a neighbour, with its number.
    edges: Vec<Entry>,
}

impl Graph {
    pub(super) fn new(map: &UniformMap, corners: &Corners, metric: Metric) -> Self {
        let stops = Heading::ALL.map(|heading| corners::walls_and_corners(map.plane(heading)));
        let (mut starts, mut edges) = (guard::filled(corners.cells.len() + 1, 0), Vec::new());
        for (number, &corner) in corners.cells.iter().enumerate() {
            if number.is_multiple_of(CORNERS_BETWEEN_CHECKPOINTS) {
                guard::checkpoint();
            }
            for_each_neighbour(map, &stops, corner, |other| {
                guard::reserve(&mut edges, 1);
                edges.push(Entry::new(metric.distance(other - corner), corners.number(map, other)));
            });
            starts[number + 1] = edges.len();
        }
        Self { starts, edges }
    }

    pub(super) fn corners(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn edges(&self, corner: u32) -> &[Entry] {
        &self.edges[self.starts[corner as usize]..self.starts[corner as usize + 1]]
    }
}

/// It is a scan whose runs stop at every corner, and in which no run may be longer than one before it.
fn for_each_neighbour(map: &UniformMap, stops: &[Bits; 4], corner: Xy, mut join: impl FnMut(Xy)) {
    let east = map.plane(Heading::East);
    let is_open = |cell| east.open.get(east.place(cell));
    let run = |from, heading: Heading| {
        stops[heading as usize].distance_to(true, map.plane(heading).place(from))
    };
    for heading in Heading::ALL {
        let end = corner + heading.step() * run(corner, heading);
        if is_open(end) {
            join(end);
        }

        let diagonal = Diagonal(heading);
        let mut shortest_runs = diagonal.headings().map(|side| (side, run(corner, side)));
        let mut cell = corner;
        while diagonal.headings().iter().all(|side| is_open(cell + side.step()))
            && is_open(cell + diagonal.step())
        {
            cell = cell + diagonal.step();
            if stops[Heading::East as usize].get(east.place(cell)) {
                join(cell);
                break;
            }
            for (side, shortest) in &mut shortest_runs {
                let steps = run(cell, *side);
                if steps < *shortest && is_open(cell + side.step() * steps) {
                    join(cell + side.step() * steps);
                }
                *shortest = steps.min(*shortest);
            }
        }
    }
}

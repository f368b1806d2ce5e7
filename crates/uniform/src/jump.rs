//! *Jump point search*, by Harabor and Grastien: A* in which only jump points enter the queue.
//!
//! ```text
//! . . * ^ /      A run east has come to the jump point J. Only the cells behind the wall cannot be reached
//! > > > J >      as cheaply without J. So the search goes on straight, around the wall, and along the
//! . . . . .      diagonal between those two.
//! ```
//!
//! Most of the time goes to scans, and most scans lead away from the goal. So a scan takes one stretch, and the rest of it
//! waits in the queue like any node, which is *partial expansion*. Most of those are never taken up again.
//!
//! The queue is a ring of buckets, with which a search is 1.3 to 1.9 times as fast as with a heap. Within one bucket, a node may be taken before a
//! better one. So a cell can be reached again by a shorter way, and the search ends only when the goal's bucket is empty.

use gridbreak_core::{Point, guard};

use crate::buckets::Buckets;
use crate::compass::{Diagonal, Heading, Xy};
use crate::metric::STEP_BITS;
use crate::scan::{STRETCH, Scanner};
use crate::{Metric, Path, UniformMap};

/// A bucket has 2 to this power of lengths, which is a quarter to a half of a step. Twice that is slower among
/// scattered walls, and a quarter of it is slower everywhere.
const BUCKET_BITS: u32 = STEP_BITS - 2;
/// So many nodes take about a millisecond.
const NODES_BETWEEN_CHECKPOINTS: usize = 1 << 14;

/// Jump point search. It owns its scratch memory, of 8 bytes a cell, so reuse it.
#[derive(Debug, Default)]
pub struct JumpSearch {
    /// In the order in which they were found. The start is the first.
    nodes: Vec<Node>,
    /// For each cell, `epoch` less the length of the shortest way to it so far. Each search raises `epoch` by more than
    /// any length, so what earlier searches left looks longer than every route, and nothing has to be cleared.
    marks: Vec<u64>,
    epoch: u64,
    queue: Buckets,
    path: Path,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    cell: Xy,
    /// The length of the way from the start.
    length: u64,
    /// The node at the other end of the leg to this one.
    parent: u32,
    /// The node below it in its bucket.
    below: u32,
    arrival: Arrival,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arrival {
    Start,
    Run(Heading),
    /// The rest of a scan.
    Scan(Diagonal),
}

impl JumpSearch {
    /// A shortest route, or `None` if an end is not open or there is no route. The search gives up a little beyond
    /// a length of `limit`, so a route may be longer than that.
    pub fn route(
        &mut self,
        map: &UniformMap,
        metric: Metric,
        start: Point,
        goal: Point,
        limit: f64,
    ) -> Option<&Path> {
        self.nodes.clear();
        if !map.is_open(start) || !map.is_open(goal) {
            return None;
        }
        let (start, goal) = (start.into(), goal.into());
        if map.find_direct(start, goal, &mut self.path) {
            return Some(&self.path);
        }
        self.begin_epoch(map.extent().cells());
        self.queue.reset(metric.distance(goal - start) >> BUCKET_BITS);
        let mut frontier = Frontier { memory: self, width: map.extent().width(), metric, goal };
        frontier.relax(start, 0, 0, Arrival::Start);
        let mut number = frontier.search(map, metric.bound(limit))?;

        self.path.ends.clear();
        while number != 0 {
            let node = self.nodes[number as usize];
            self.path.push(node.cell);
            number = node.parent;
        }
        self.path.push(start);
        self.path.ends.reverse();
        Some(&self.path)
    }

    fn begin_epoch(&mut self, cells: usize) {
        let longest_route = (cells as u64) << (STEP_BITS + 2);
        if self.marks.len() < cells || self.epoch.checked_add(longest_route).is_none() {
            (self.marks, self.epoch) = (guard::filled(cells, 0), 0);
        }
        self.epoch += longest_route;
    }

    /// The nodes that the last search made, which its time is about in proportion to.
    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    /// The jump points that the last search found, in that order. A direct route needs none.
    pub fn jump_points(&self) -> impl Iterator<Item = Point> {
        self.nodes
            .iter()
            .filter(|node| matches!(node.arrival, Arrival::Run(_)))
            .map(|node| node.cell.into())
    }
}

/// The open nodes of one search.
struct Frontier<'a> {
    memory: &'a mut JumpSearch,
    width: usize,
    metric: Metric,
    goal: Xy,
}

impl Frontier<'_> {
    /// The number of the goal's node, if a route is shorter than `limit`.
    fn search(&mut self, map: &UniformMap, mut limit: u64) -> Option<u32> {
        let scanner = Scanner::new(map, Some(self.goal));
        let mut found = None;
        for taken in 1_usize.. {
            if taken.is_multiple_of(NODES_BETWEEN_CHECKPOINTS) {
                guard::checkpoint();
            }
            let JumpSearch { nodes, queue, .. } = self.memory;
            let number = queue.pop(|top| nodes[top as usize].below);
            let Some(number) = number.filter(|_| queue.current <= limit >> BUCKET_BITS) else {
                break;
            };
            let node = nodes[number as usize];
            let estimate = self.estimate(node.cell, node.length);
            if estimate >= limit
                || self.memory.marks[self.index(node.cell)] > self.memory.epoch - node.length
            {
                // A shorter route, or a shorter way to this cell, has been found since it was queued.
            } else if estimate >> BUCKET_BITS > self.memory.queue.current {
                self.memory.nodes[number as usize].below =
                    self.memory.queue.push(estimate >> BUCKET_BITS, number);
            } else if node.cell == self.goal {
                (found, limit) = (Some(number), estimate);
            } else {
                self.expand(map, scanner, node, number);
            }
        }
        found
    }

    #[inline]
    fn expand(&mut self, map: &UniformMap, scanner: Scanner<'_>, node: Node, number: u32) {
        let metric = self.metric;
        let length_to = |cell| node.length + metric.distance(cell - node.cell);
        let (runs, scans) = successors(map, node);
        for heading in members(runs) {
            if let Some(cell) = scanner.run(node.cell, heading) {
                self.relax(cell, length_to(cell), number, Arrival::Run(heading));
            }
        }
        for diagonal in members(scans).map(Diagonal) {
            let steps = scanner.scan(node.cell, diagonal, |cell, heading| {
                self.relax(cell, length_to(cell), number, Arrival::Run(heading));
            });
            if steps == STRETCH {
                let cell = node.cell + diagonal.step() * steps;
                self.open(cell, length_to(cell), number, Arrival::Scan(diagonal));
            }
        }
    }

    #[inline]
    fn index(&self, cell: Xy) -> usize {
        cell.y as usize * self.width + cell.x as usize
    }

    /// The least that a route can take which comes to a `cell` by a way of this `length`.
    #[inline]
    fn estimate(&self, cell: Xy, length: u64) -> u64 {
        length + self.metric.distance(self.goal - cell)
    }

    /// Opens a node, unless its `cell` has been reached by a way that is as short.
    #[inline(always)]
    fn relax(&mut self, cell: Xy, length: u64, parent: u32, arrival: Arrival) {
        let (index, mark) = (self.index(cell), self.memory.epoch - length);
        if mark > self.memory.marks[index] {
            self.memory.marks[index] = mark;
            self.open(cell, length, parent, arrival);
        }
    }

    #[inline(always)]
    fn open(&mut self, cell: Xy, length: u64, parent: u32, arrival: Arrival) {
        let bucket = self.estimate(cell, length) >> BUCKET_BITS;
        let JumpSearch { nodes, queue, .. } = self.memory;
        guard::reserve(nodes, 1);
        let below = queue.push(bucket, nodes.len() as u32);
        nodes.push(Node { cell, length, parent, below, arrival });
    }
}

/// The runs and the scans that go on from a `node`, each as a set with a bit for each heading.
#[inline]
fn successors(map: &UniformMap, node: Node) -> (u8, u8) {
    let only = |heading: Heading, is_in: bool| u8::from(is_in) << heading as u8;
    match node.arrival {
        Arrival::Start => (0b1111, 0b1111),
        Arrival::Scan(Diagonal(heading)) => (0, only(heading, true)),
        Arrival::Run(ahead) => {
            let plane = map.plane(ahead);
            let place = plane.place(node.cell);
            let [turns_left, turns_right] = [ahead.left(), ahead.right()].map(|side| {
                let beside = plane.moved(place, side.step());
                plane.open.get(beside) & !plane.open.get(beside - 1)
            });
            let goes_on = plane.open.get(place + 1);
            (
                only(ahead, goes_on)
                    | only(ahead.left(), turns_left)
                    | only(ahead.right(), turns_right),
                only(ahead.left(), turns_left & goes_on) | only(ahead, turns_right & goes_on),
            )
        }
    }
}

#[inline]
fn members(mut set: u8) -> impl Iterator<Item = Heading> {
    std::iter::from_fn(move || {
        let heading = Heading::ALL.get(set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(*heading)
    })
}

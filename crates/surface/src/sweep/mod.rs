//! The fast method: Dijkstra's algorithm over *windows* of 16x16 cells.
//!
//! Windows share their edge rows and columns, so that every step lies inside one:
//!
//! ```text
//! a a a x b b b      x is in both. When the left window lowers it,
//! a a a x b b b      the right one is queued, with that cost as its key.
//!
//! take the window with the least key
//! copy it out, and sweep it until nothing changes            see `window.rs`
//! copy it back, and queue each neighbour whose shared cells were lowered
//! ```
//!
//! **Invariant.** Every cost held is that of some route, so it can only be too high. When no window is
//! queued with a key below `c`, every cost below `c` is right.
//!
//! **Speed.** A heap of cells spends its time on branches that cannot be predicted. Here one entry stands
//! for 225 cells, and inside a window nothing branches on a cell. A window is visited one to three
//! times. The worst case is a maze, where a pass may advance one cell.
//!
//! For a route, a key also holds a heuristic, as in A*.
//!
//! The windows cover one *partition*: the whole surface, or one thread's piece of it. Partitions share their edges too, and
//! the two sides of the seam do. See `partition.rs`.

mod any_angle;
mod kernels;
mod keys;
mod matrix;
pub(crate) mod parallel;
mod partition;
mod pricing;
mod queue;
mod row;
mod window;

use std::array;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::{Point, Rect, SimdLevel, guard};
use prefetch_index::prefetch_index;

use crate::field::STRIDE;
use crate::moving::direction::Direction;
use crate::numbers::lesser;
use crate::target::Target;
use crate::{Error, Field, Start, Surface, Travel, WALL};
use matrix::SIDE;
use partition::{Ghosts, Partition};
use queue::WindowQueue;
use window::Window;

/// A smaller surface stays in the cache.
const CELLS_TO_PREFETCH: usize = 1 << 17;
/// About a millisecond of work.
const WINDOWS_BETWEEN_CHECKPOINTS: u64 = 256;

/// Vector sweeps in windows of 16x16 cells: O(cells x the turns of a route inside a window).
#[derive(Clone, Debug)]
pub(crate) struct WindowSweep {
    simd: Instructions,
    window: Box<Window>,
    queue: WindowQueue,
    /// The cells that were lowered, and whose other copies have yet to be.
    lowered: Vec<Point>,
    /// Those of the whole surface, beyond its seam.
    ghosts: Ghosts,
    /// The windows that it has ever settled.
    visits: u64,
}

impl WindowSweep {
    pub(crate) fn with_simd(level: SimdLevel) -> Self {
        Self {
            simd: level.into(),
            window: Box::default(),
            queue: WindowQueue::default(),
            lowered: Vec::new(),
            ghosts: Ghosts::default(),
            visits: 0,
        }
    }

    /// Lowers the costs in `field`, which has reached only its starts, as far as the `target` needs.
    /// Returns the nearest goal, if it has reached one.
    pub(crate) fn search(
        &mut self,
        surface: &Surface,
        target: &Target<'_>,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let mut ghosts = std::mem::take(&mut self.ghosts);
        let mut whole = Partition::whole(surface, &mut field.costs, &mut ghosts);
        self.begin(&mut whole)?;
        for start in field.params.starts() {
            self.queue_around(&whole, target, start)?;
            if whole.is_shared(surface, start.point) {
                self.lowered.try_reserve(1)?;
                self.lowered.push(start.point);
            }
        }
        let mut nearest = None;
        let mut best = WALL;
        loop {
            // Here the only shared cells are those of the seam.
            while let Some(point) = self.lowered.pop() {
                field.touch(Point::new(0, point.y));
                let mut whole = Partition::whole(surface, &mut field.costs, &mut ghosts);
                let copy = Point::new(surface.extent().width() - point.x, point.y);
                let cost = whole.row_from(point)[0];
                self.lower(&mut whole, target, Start { point: copy, cost })?;
            }
            let Some((corner, _)) =
                self.queue.take().filter(|&(_, key)| key <= target.limit && key < best)
            else {
                break;
            };
            let mut whole = Partition::whole(surface, &mut field.costs, &mut ghosts);
            self.visit(&mut whole, surface, target, corner)?;
            field.touch(corner);
            for goal in target.goals_in(corner.x..=corner.x + STRIDE, corner.y..=corner.y + STRIDE)
            {
                if let Some(cost) =
                    field.get(goal).filter(|&cost| cost < best && cost <= target.limit)
                {
                    nearest = Some(goal);
                    best = cost;
                }
            }
        }
        if target.limit < WALL && target.is_every_cell() {
            field.cut_off(target.limit);
        }
        self.ghosts = ghosts;
        Ok(nearest)
    }

    fn begin(&mut self, partition: &mut Partition<'_>) -> Result<(), Error> {
        self.lowered.clear();
        partition.reset_ghosts()?;
        self.queue.reset(partition.bounds)
    }

    /// Gives a `cell` of the partition the cost that another copy of it has, if that is less.
    #[inline]
    fn lower(
        &mut self,
        partition: &mut Partition<'_>,
        target: &Target<'_>,
        cell: Start,
    ) -> Result<(), Error> {
        let cost = &mut partition.row_from_mut(cell.point)[0];
        let is_improved = cell.cost < *cost * target.improvement;
        *cost = lesser(cell.cost, *cost);
        if is_improved { self.queue_around(partition, target, cell) } else { Ok(()) }
    }

    /// Queues the windows around a cell that was lowered from outside them.
    #[inline]
    fn queue_around(
        &mut self,
        partition: &Partition<'_>,
        target: &Target<'_>,
        cell: Start,
    ) -> Result<(), Error> {
        let Rect { first, width, height } = partition.bounds;
        // A cell on an edge is in two windows, and on a corner in four.
        let around = |at: usize, first: usize, side: usize| {
            let last = side.saturating_sub(2);
            [(at - first).saturating_sub(1), (at - first).min(last)]
                .map(|at| first + at / STRIDE * STRIDE)
        };
        self.queue.reserve(4)?;
        let key = keys::of_cell(target, cell.point, cell.cost);
        for y in around(cell.point.y, first.y, height) {
            for x in around(cell.point.x, first.x, width) {
                self.queue.add(Point::new(x, y), key);
            }
        }
        Ok(())
    }

    /// Settles the window at `corner`, and passes on what it lowered.
    #[inline]
    fn visit(
        &mut self,
        partition: &mut Partition<'_>,
        surface: &Surface,
        target: &Target<'_>,
        corner: Point,
    ) -> Result<(), Error> {
        let bounds = partition.window_at(corner);
        self.window.copy_in(self.simd, partition, bounds);
        if let Some(next) =
            self.queue.peek().filter(|_| surface.extent().cells() >= CELLS_TO_PREFETCH)
        {
            prefetch(partition, surface, partition.window_at(next));
        }
        self.window.settle(self.simd, surface, bounds, target.travel);
        self.queue.reserve(8)?;
        self.queue_neighbours(partition, surface, target, corner);
        self.note_shared_cells(partition, surface, bounds)?;
        self.window.copy_back(self.simd, partition, bounds);
        self.visits += 1;
        if self.visits.is_multiple_of(WINDOWS_BETWEEN_CHECKPOINTS) {
            guard::checkpoint();
        }
        Ok(())
    }

    /// Queues each window around this one that shares a cell which it has lowered.
    #[inline]
    fn queue_neighbours(
        &mut self,
        partition: &Partition<'_>,
        surface: &Surface,
        target: &Target<'_>,
        corner: Point,
    ) {
        let Self { simd, window, queue, .. } = self;
        let point = |x: usize, y: usize| Point::new(corner.x + x, corner.y + y);
        // Before it and after it: the shared row or column of this window, and where the next window starts.
        let beside = |at: usize, first: usize, side: usize| {
            [
                (at > first).then(|| (0, at - STRIDE)),
                (at + SIDE < first + side).then_some((STRIDE, at + STRIDE)),
            ]
        };
        let columns = beside(corner.x, partition.bounds.first.x, partition.bounds.width);
        let rows = beside(corner.y, partition.bounds.first.y, partition.bounds.height);
        let has_diagonals = surface.rules().diagonal.is_some();
        dispatch!(*simd, _ => {
            for (x, next_x) in columns.into_iter().flatten() {
                let improved = array::from_fn(|y| window.improved_cost(x, y, target.improvement));
                let key = keys::of_edge(target, point(x, 0), Direction::Down, improved);
                queue.add(Point::new(next_x, corner.y), key);
                // Only a diagonal step leads from a corner into a window that shares nothing else.
                for (y, next_y) in rows.into_iter().flatten().filter(|_| has_diagonals) {
                    let key = keys::of_cell(target, point(x, y), improved[y]);
                    queue.add(Point::new(next_x, next_y), key);
                }
            }
            for (y, next_y) in rows.into_iter().flatten() {
                let improved = array::from_fn(|x| window.improved_cost(x, y, target.improvement));
                let key = keys::of_edge(target, point(0, y), Direction::Right, improved);
                queue.add(Point::new(corner.x, next_y), key);
            }
        });
    }

    /// Notes the cells that this window has lowered, if its partition shares them.
    #[inline]
    fn note_shared_cells(
        &mut self,
        partition: &Partition<'_>,
        surface: &Surface,
        bounds: Rect,
    ) -> Result<(), Error> {
        let Rect { first, width, height } = bounds;
        let last = Point::new(first.x + width - 1, first.y + height - 1);
        if !partition.is_shared(surface, first) && !partition.is_shared(surface, last) {
            return Ok(());
        }
        self.lowered.try_reserve(4 * SIDE)?;
        let rows = [0, height - 1].into_iter().flat_map(|y| (0..width).map(move |x| (x, y)));
        let columns = [0, width - 1].into_iter().flat_map(|x| (0..height).map(move |y| (x, y)));
        for (x, y) in rows.chain(columns) {
            let point = Point::new(first.x + x, first.y + y);
            if partition.is_shared(surface, point) && self.window.improved_cost(x, y, 1.0) != WALL {
                self.lowered.push(point);
            }
        }
        Ok(())
    }

    /// Calls `visit` with the cells on the edge of the window around a `goal`, and the cost from each to that
    /// goal inside the window. A cell from which it is unreachable there is left out.
    pub(crate) fn costs_around(
        &mut self,
        surface: &Surface,
        goal: Point,
        mut visit: impl FnMut(Point, f64),
    ) {
        let first = Point::new(goal.x / STRIDE * STRIDE, goal.y / STRIDE * STRIDE);
        let width = SIDE.min(surface.extent().width() + usize::from(surface.wraps) - first.x);
        let height = SIDE.min(surface.extent().height() - first.y);
        self.window.start_at(goal.x - first.x, goal.y - first.y);
        self.window.settle(self.simd, surface, Rect { first, width, height }, Travel::Toward);
        for y in 0..height {
            let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
            for x in (0..width).step_by(stride).filter(|&x| self.window.cost(x, y) != WALL) {
                visit(Point::new(first.x + x, first.y + y), self.window.cost(x, y));
            }
        }
    }
}

/// Asks the CPU to fetch the cells of a window, while it works on the one before. They lie in 32 places, and to
/// wait for them takes a third of a search.
#[inline]
fn prefetch(partition: &Partition<'_>, surface: &Surface, Rect { first, height, .. }: Rect) {
    let fetch =
        |row: &[f64]| [0, SIDE / 2, SIDE - 1].into_iter().for_each(|x| prefetch_index(row, x));
    for y in first.y..first.y + height {
        fetch(partition.row_from(Point::new(first.x, y)));
        fetch(&surface.costs()[y * surface.extent().width() + first.x..]);
    }
}

impl Default for WindowSweep {
    fn default() -> Self {
        Self::with_simd(SimdLevel::default())
    }
}

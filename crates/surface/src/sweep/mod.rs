//! The fast method: Dijkstra's algorithm over *windows* of 16x16 cells.
//!
//! Windows share their edge rows and columns, so that every step lies inside one:
//!
//! ```text
//! a a a x b b b      x is in both. When the left window lowers it,
//! a a a x b b b      the right one is listed, with that cost as its key.
//!
//! take the window whose edge was lowered to the least cost
//! copy it out, and sweep it until nothing changes            see `window.rs`
//! copy it back, and list each neighbour whose shared edge was lowered
//! ```
//!
//! **Invariant.** Every cost held is that of some route, so it can only be too high. When no window is
//! listed with a key below `c`, every cost below `c` is right.
//!
//! **Speed.** A heap of cells spends its time on branches that cannot be predicted. Here one entry stands
//! for 225 cells, and inside a window nothing branches on a cell. A window is visited one to three
//! times. The worst case is a maze, where a pass may gain one cell.
//!
//! For a route, a key also holds an estimate of what is left, as in A*.

mod row;
mod window;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fearless_simd::Level as Instructions;
use gridbreak_core::{Point, SimdLevel};

use crate::error::refill;
use crate::field::{BLOCK, blocks};
use crate::rules::lesser;
use crate::{Aim, Error, Extent, Field, Method, Surface, WALL};
use window::{SIDE, Window};

/// Vector sweeps in windows of 16x16 cells: O(cells x the turns of a route inside a window).
#[derive(Clone, Debug)]
pub struct Sweep {
    simd: Instructions,
    window: Box<Window>,
    list: List,
}

impl Sweep {
    /// A method that runs at this `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self { simd: level.into(), window: Box::default(), list: List::default() }
    }

    /// Lists each window around the one at `corner` that shares a cell which this one has lowered.
    /// The `field` still has the old costs.
    fn list_neighbours(&mut self, corner: Point, surface: &Surface, aim: &Aim, field: &Field) {
        let (extent, Self { window, list, .. }) = (surface.extent(), self);
        let (width, height) =
            (SIDE.min(extent.width() - corner.x), SIDE.min(extent.height() - corner.y));
        let old = &field.costs[corner.y * extent.width() + corner.x..];
        let key = |x: usize, y: usize| {
            let new = window.cost(x, y);
            if new < old[y * extent.width() + x] * aim.gain {
                aim.key(Point::new(corner.x + x, corner.y + y), new)
            } else {
                WALL
            }
        };
        // For each way, the shared row or column of this window, and where the next window starts.
        let beside = |at: usize, side: usize| {
            [
                at.checked_sub(BLOCK).map(|next| (0, next)),
                Some((BLOCK, at + BLOCK)).filter(|_| at + SIDE < side),
            ]
        };
        let (columns, rows) = (beside(corner.x, extent.width()), beside(corner.y, extent.height()));
        for (x, next_x) in columns.into_iter().flatten() {
            list.add(
                Point::new(next_x, corner.y),
                (0..height).map(|y| key(x, y)).fold(WALL, lesser),
            );
            // Only a diagonal step leads from a corner into a window that shares nothing else.
            for (y, next_y) in
                rows.into_iter().flatten().filter(|_| surface.rules().diagonal.is_some())
            {
                list.add(Point::new(next_x, next_y), key(x, y));
            }
        }
        for (y, next_y) in rows.into_iter().flatten() {
            list.add(
                Point::new(corner.x, next_y),
                (0..width).map(|x| key(x, y)).fold(WALL, lesser),
            );
        }
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self::with_simd(SimdLevel::default())
    }
}

impl Method for Sweep {
    fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        self.list.reset(surface.extent())?;
        for start in &field.starts {
            // A start on an edge is in two windows, and on a corner in four.
            let around = |at: usize| [at.saturating_sub(1), at].map(|at| at / BLOCK * BLOCK);
            self.list.order.try_reserve(4)?;
            for corner in around(start.point.y)
                .into_iter()
                .flat_map(|y| around(start.point.x).map(|x| Point::new(x, y)))
            {
                self.list.add(corner, aim.key(start.point, start.cost + 0.0));
            }
        }
        let (mut nearest, mut best) = (None, WALL);
        while let Some((corner, key)) = self.list.take()
            && key <= aim.limit
            && key < best
        {
            self.window.settle(self.simd, surface, &field.costs, corner);
            self.list.order.try_reserve(8)?;
            self.list_neighbours(corner, surface, aim, field);
            self.window.copy_back(self.simd, surface.extent(), &mut field.costs, corner);
            field.touch(corner);
            for goal in aim.goals_in(corner.x..=corner.x + BLOCK, corner.y..=corner.y + BLOCK) {
                if let Some(cost) = field.get(goal).filter(|&cost| cost < best) {
                    (nearest, best) = (Some(goal), cost);
                }
            }
        }
        if aim.limit < WALL {
            field.cut_off(aim.limit);
        }
        Ok(nearest)
    }
}

/// The windows that have a change to take in.
#[derive(Clone, Debug, Default)]
struct List {
    across: usize,
    /// For each window, its key if it is listed, and otherwise infinity.
    keys: Vec<f64>,
    /// The bits of each key, and its window. Floats from 0 up are in the order of their bits.
    order: BinaryHeap<Reverse<(u64, u32)>>,
}

impl List {
    fn reset(&mut self, extent: Extent) -> Result<(), Error> {
        self.order.drain().for_each(|Reverse((_, window))| self.keys[window as usize] = WALL);
        let [across, down] = blocks(extent);
        self.across = across;
        if self.keys.len() < across * down {
            refill(&mut self.keys, across * down, WALL)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn add(&mut self, corner: Point, key: f64) {
        let window = corner.y / BLOCK * self.across + corner.x / BLOCK;
        if key < self.keys[window] {
            self.keys[window] = key;
            self.order.push(Reverse((key.to_bits(), window as u32)));
        }
    }

    /// The top left cell of the window with the least key, and that key.
    fn take(&mut self) -> Option<(Point, f64)> {
        loop {
            let Reverse((bits, window)) = self.order.pop()?;
            let (key, window) = (&mut self.keys[window as usize], window as usize);
            if key.to_bits() == bits {
                let corner = Point::new(window % self.across * BLOCK, window / self.across * BLOCK);
                return Some((corner, std::mem::replace(key, WALL)));
            }
        }
    }
}

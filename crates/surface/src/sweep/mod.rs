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
//!
//! The windows cover one *part*: the whole surface, or a tile of it. A step that leaves the part, to another
//! tile or round the seam of a surface that wraps, is taken on its own, as an *offer* of a cost to a cell.

mod kernels;
mod keys;
mod list;
mod part;
mod pricing;
mod row;
mod square;
mod tiles;
mod window;

use std::array;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::{Point, SimdLevel, Window as Bounds, guard};
use prefetch_index::prefetch_index;

use crate::aim::Aim;
use crate::field::BLOCK;
use crate::moving::direction::Direction;
use crate::{Error, Field, Start, Surface, Travel, WALL};
use list::List;
use part::Part;
use square::SIDE;
pub use tiles::Tiling;
use window::Window;

/// A smaller surface stays in the cache.
const CELLS_TO_PREFETCH: usize = 1 << 17;
/// About a millisecond of work.
const WINDOWS_BETWEEN_CHECKPOINTS: u64 = 256;

/// Vector sweeps in windows of 16x16 cells: O(cells x the turns of a route inside a window).
#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    simd: Instructions,
    window: Box<Window>,
    list: List,
    /// Cells from which a step may leave the part, and that were lowered since their last offers.
    lowered: Vec<Point>,
    offers: Vec<Start>,
    /// The windows that it has ever settled.
    visits: u64,
}

impl Sweep {
    pub(crate) fn with_simd(level: SimdLevel) -> Self {
        Self {
            simd: level.into(),
            window: Box::default(),
            list: List::default(),
            lowered: Vec::new(),
            offers: Vec::new(),
            visits: 0,
        }
    }

    /// Lowers the costs in `field`, which has reached only its starts, as far as the `aim` needs.
    /// Returns the nearest goal, if it has reached one.
    pub(crate) fn spread(
        &mut self,
        surface: &Surface,
        aim: &Aim,
        field: &mut Field,
    ) -> Result<Option<Point>, Error> {
        let whole = Part::whole(surface.extent(), &mut field.costs);
        self.begin(&whole)?;
        for start in field.origin.starts() {
            self.announce(&whole, surface, aim, start)?;
        }
        let mut nearest = None;
        let mut best = WALL;
        loop {
            if surface.wraps {
                self.cross_seam(surface, aim, field)?;
            }
            let Some((corner, _)) =
                self.list.take().filter(|&(_, key)| key <= aim.limit && key < best)
            else {
                break;
            };
            self.visit(&mut Part::whole(surface.extent(), &mut field.costs), surface, aim, corner)?;
            field.touch(corner);
            for goal in aim.goals_in(corner.x..=corner.x + BLOCK, corner.y..=corner.y + BLOCK) {
                if let Some(cost) = field.get(goal).filter(|&cost| cost < best && cost <= aim.limit)
                {
                    nearest = Some(goal);
                    best = cost;
                }
            }
        }
        if aim.limit < WALL && aim.goals().is_empty() {
            field.cut_off(aim.limit);
        }
        Ok(nearest)
    }

    fn cross_seam(&mut self, surface: &Surface, aim: &Aim, field: &mut Field) -> Result<(), Error> {
        while !self.lowered.is_empty() {
            self.make_offers(&Part::whole(surface.extent(), &mut field.costs), surface, aim)?;
            while let Some(offer) = self.offers.pop() {
                field.touch(offer.point);
                self.accept(
                    &mut Part::whole(surface.extent(), &mut field.costs),
                    surface,
                    aim,
                    offer,
                )?;
            }
        }
        Ok(())
    }

    fn begin(&mut self, part: &Part<'_>) -> Result<(), Error> {
        self.lowered.clear();
        self.offers.clear();
        self.list.reset(part.bounds)
    }

    /// Takes an `offer` for a cell of the part, if that is a gain.
    #[inline]
    fn accept(
        &mut self,
        part: &mut Part<'_>,
        surface: &Surface,
        aim: &Aim,
        offer: Start,
    ) -> Result<(), Error> {
        let held = &mut part.onward_mut(offer.point)[0];
        if offer.cost < *held * aim.gain {
            *held = offer.cost;
            self.announce(part, surface, aim, offer)?;
        }
        Ok(())
    }

    /// Lists the windows around a cell that was lowered from outside them.
    #[inline]
    fn announce(
        &mut self,
        part: &Part<'_>,
        surface: &Surface,
        aim: &Aim,
        cell: Start,
    ) -> Result<(), Error> {
        let Bounds { first, width, height } = part.bounds;
        // A cell on an edge is in two windows, and on a corner in four.
        let around = |at: usize, first: usize, side: usize| {
            let last = side.saturating_sub(2);
            [(at - first).saturating_sub(1), (at - first).min(last)]
                .map(|at| first + at / BLOCK * BLOCK)
        };
        self.list.reserve(4)?;
        let key = keys::of_cell(surface, aim, cell.point, cell.cost);
        for y in around(cell.point.y, first.y, height) {
            for x in around(cell.point.x, first.x, width) {
                self.list.add(Point::new(x, y), key);
            }
        }
        if part.has_way_out(surface, cell.point) {
            self.lowered.try_reserve(1)?;
            self.lowered.push(cell.point);
        }
        Ok(())
    }

    /// Settles the window at `corner`, and passes on what it lowered.
    #[inline]
    fn visit(
        &mut self,
        part: &mut Part<'_>,
        surface: &Surface,
        aim: &Aim,
        corner: Point,
    ) -> Result<(), Error> {
        let bounds = part.window_at(corner);
        self.window.copy_in(self.simd, part, bounds);
        if let Some(next) =
            self.list.peek().filter(|_| surface.extent().cells() >= CELLS_TO_PREFETCH)
        {
            prefetch(part, surface, part.window_at(next));
        }
        self.window.settle(self.simd, surface, bounds, aim.travel);
        self.list.reserve(8)?;
        self.list_neighbours(part, surface, aim, corner);
        self.note_ways_out(part, surface, aim, bounds)?;
        self.window.copy_back(self.simd, part, bounds);
        self.visits += 1;
        if self.visits.is_multiple_of(WINDOWS_BETWEEN_CHECKPOINTS) {
            guard::checkpoint();
        }
        Ok(())
    }

    /// Lists each window around this one that shares a cell which it has lowered.
    #[inline]
    fn list_neighbours(&mut self, part: &Part<'_>, surface: &Surface, aim: &Aim, corner: Point) {
        let Self { simd, window, list, .. } = self;
        let point = |x: usize, y: usize| Point::new(corner.x + x, corner.y + y);
        // For each way, the shared row or column of this window, and where the next window starts.
        let beside = |at: usize, first: usize, side: usize| {
            [
                (at > first).then(|| (0, at - BLOCK)),
                (at + SIDE < first + side).then_some((BLOCK, at + BLOCK)),
            ]
        };
        let columns = beside(corner.x, part.bounds.first.x, part.bounds.width);
        let rows = beside(corner.y, part.bounds.first.y, part.bounds.height);
        let has_diagonals = surface.rules().diagonal.is_some();
        dispatch!(*simd, _ => {
            for (x, next_x) in columns.into_iter().flatten() {
                let gains = array::from_fn(|y| window.gain(x, y, aim.gain));
                let key = keys::of_edge(surface, aim, point(x, 0), Direction::Down, gains);
                list.add(Point::new(next_x, corner.y), key);
                // Only a diagonal step leads from a corner into a window that shares nothing else.
                for (y, next_y) in rows.into_iter().flatten().filter(|_| has_diagonals) {
                    let key = keys::of_cell(surface, aim, point(x, y), gains[y]);
                    list.add(Point::new(next_x, next_y), key);
                }
            }
            for (y, next_y) in rows.into_iter().flatten() {
                let gains = array::from_fn(|x| window.gain(x, y, aim.gain));
                let key = keys::of_edge(surface, aim, point(0, y), Direction::Right, gains);
                list.add(Point::new(corner.x, next_y), key);
            }
        });
    }

    /// Notes the cells that this window has lowered, and from which a step may leave the part.
    #[inline]
    fn note_ways_out(
        &mut self,
        part: &Part<'_>,
        surface: &Surface,
        aim: &Aim,
        bounds: Bounds,
    ) -> Result<(), Error> {
        let Bounds { first, width, height } = bounds;
        let last = Point::new(first.x + width - 1, first.y + height - 1);
        if !part.has_way_out(surface, first) && !part.has_way_out(surface, last) {
            return Ok(());
        }
        self.lowered.try_reserve(4 * SIDE)?;
        let rows = [0, height - 1].into_iter().flat_map(|y| (0..width).map(move |x| (x, y)));
        let columns = [0, width - 1].into_iter().flat_map(|x| (0..height).map(move |y| (x, y)));
        for (x, y) in rows.chain(columns) {
            let point = Point::new(first.x + x, first.y + y);
            if part.has_way_out(surface, point) && self.window.gain(x, y, aim.gain) != WALL {
                self.lowered.push(point);
            }
        }
        Ok(())
    }

    /// Turns the cells that were lowered into offers for their neighbours beyond the part, mostly one for each.
    fn make_offers(&mut self, part: &Part<'_>, surface: &Surface, aim: &Aim) -> Result<(), Error> {
        self.lowered.sort_unstable();
        self.lowered.dedup();
        for point in self.lowered.drain(..) {
            let cost = part.from(point)[0];
            self.offers.try_reserve(8)?;
            for &direction in surface.rules().directions() {
                if part.bounds.inside(direction.from(point)).is_none()
                    && let Some((point, price)) = surface.step(point, direction, aim.travel)
                    && aim.wants(cost + price)
                {
                    let cost = cost + price;
                    // Three cells in a row share a neighbour, and the cells of two edges may take turns.
                    match self.offers.iter_mut().rev().take(6).find(|offer| offer.point == point) {
                        Some(offer) => offer.cost = offer.cost.min(cost),
                        None => self.offers.push(Start { point, cost }),
                    }
                }
            }
        }
        Ok(())
    }

    /// Calls `visit` with the cells on the edge of the window around a `goal`, and the cost from each to that
    /// goal inside the window. A cell with no such way is left out.
    pub(crate) fn costs_around(
        &mut self,
        surface: &Surface,
        goal: Point,
        mut visit: impl FnMut(Point, f64),
    ) {
        let first = Point::new(goal.x / BLOCK * BLOCK, goal.y / BLOCK * BLOCK);
        let width = SIDE.min(surface.extent().width() - first.x);
        let height = SIDE.min(surface.extent().height() - first.y);
        self.window.start_at(goal.x - first.x, goal.y - first.y);
        self.window.settle(self.simd, surface, Bounds { first, width, height }, Travel::Toward);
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
fn prefetch(part: &Part<'_>, surface: &Surface, Bounds { first, height, .. }: Bounds) {
    let fetch =
        |row: &[f64]| [0, SIDE / 2, SIDE - 1].into_iter().for_each(|x| prefetch_index(row, x));
    for y in first.y..first.y + height {
        fetch(part.from(Point::new(first.x, y)));
        fetch(&surface.costs()[y * surface.extent().width() + first.x..]);
    }
}

impl Default for Sweep {
    fn default() -> Self {
        Self::with_simd(SimdLevel::default())
    }
}

//! The *tree* of a field: for each cell, a step toward its nearest start, and which start that is.
//!
//! It needs no change to the search. A step is *tight* if the cost before it and its price add up to the cost
//! after it, and any tight step will do. So there are three passes over the finished field:
//!
//! ```text
//! 1. mark each cell with its tight steps, in vectors, and take the first that comes from a cheaper cell
//! 2. where there is none, the steps are free or vanish in the sum, and could form a circle:
//!    cross such a plateau breadth first
//! 3. walk from each cell to one that has its start's number, and give that to the whole way
//! ```
//!
//! The field is the same for every method, and so the tree is too.

use std::collections::VecDeque;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::{Point, SimdLevel, crew, guard};

use super::Ground;
use crate::moving::direction::Direction;
use crate::{Error, Extent, Field, Route, Start, Travel, WALL};

/// A field, and the way from each of its cells to the nearest start. It outlives edits of its ground.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The cost of each cell.
    pub field: Field,
    /// For each cell, the number of its nearest start as they were given, or -1 if there is no way.
    pub nearest: Vec<i32>,
    /// For each cell, how far down and across the next one on the way to that start is. It is 0, 0 at the
    /// start, and with no way. On a surface that wraps, the columns go round.
    pub steps: Vec<[i8; 2]>,
}

const NO_STEP: [i8; 2] = [0, 0];
/// Until the last pass, `nearest` holds each cell's marks: a bit for each [`Direction`] that leads back over a
/// tight step to a cheaper cell, and this many bits higher one for each that leads to a cell of the same cost.
const LEVEL: usize = 8;
/// The mark of a cell that has its step, or is a start.
const LINKED: i32 = -2;
const NO_WAY: i32 = -1;
/// A thread marks about this many cells at once.
const BAND: usize = 1 << 17;

impl Tree {
    /// The tree of a `field` that `ground`, as it is now, gave for these `starts`.
    ///
    /// # Errors
    /// If the field is of other ground, or there is no memory.
    pub fn new(
        ground: &Ground,
        field: Field,
        starts: impl IntoIterator<Item = impl Into<Start>, IntoIter: Clone>,
        level: SimdLevel,
        threads: usize,
    ) -> Result<Self, Error> {
        if field.origin.version != Some(ground.version) {
            return Err(Error::ForeignField);
        }
        let cells = field.extent().cells();
        let mut tree = guard::guarded(None, || Self {
            field,
            nearest: guard::filled(cells, 0),
            steps: guard::filled(cells, NO_STEP),
        })?;
        tree.mark(ground, level.into(), threads)?;
        let starts = starts.into_iter().map(Into::into);
        for start in starts.clone() {
            if let Some(cell) = tree.root(start) {
                tree.nearest[cell] = LINKED;
                tree.steps[cell] = NO_STEP;
            }
        }
        tree.cross_plateaus()?;
        for (number, start) in (0..=i32::MAX).zip(starts) {
            if let Some(cell) = tree.root(start).filter(|&cell| tree.nearest[cell] == LINKED) {
                tree.nearest[cell] = number;
            }
        }
        tree.number()?;
        Ok(tree)
    }

    /// The route between `cell` and its nearest start, in the order of travel; or `None` if there is no way.
    ///
    /// # Errors
    /// If the cell is outside, or there is no memory.
    pub fn route(&self, cell: Point) -> Result<Option<Route>, Error> {
        let mut cells = way_back(self.field.extent(), &self.steps, cell)?;
        if self.field.origin.travel == Travel::Away {
            cells.reverse();
        }
        Ok(self.field.get(cell).map(|cost| Route { cost, cells }))
    }

    /// The cell of a `start` that no other reaches more cheaply.
    fn root(&self, start: Start) -> Option<usize> {
        self.field
            .extent()
            .index(start.point)
            .ok()
            .filter(|&cell| self.field.costs[cell] == start.cost)
    }

    fn mark(&mut self, ground: &Ground, simd: Instructions, threads: usize) -> Result<(), Error> {
        let width = self.field.extent().width();
        let band = BAND.div_ceil(width) * width;
        let bands = self.nearest.chunks_mut(band).zip(self.steps.chunks_mut(band)).enumerate();
        let field = &self.field;
        crew::share_out(
            threads,
            bands,
            &mut (),
            || (),
            |(), (number, (marks, steps))| {
                let first = number * band;
                let rows = first / width..(first + marks.len()) / width;
                dispatch!(simd, _ => ground.for_each_run(rows, field.origin.travel, #[inline(always)] |run| {
                    let count = run.prices.len();
                    let (before, after) = (&field.costs[run.from..][..count], &field.costs[run.to..][..count]);
                    let marks = &mut marks[run.to - first..][..count];
                    let bit = 1 << run.direction.opposite() as usize;
                    for at in 0..count {
                        let mark = if before[at] < after[at] { bit } else { bit << LEVEL };
                        marks[at] |= if before[at] + run.prices[at] == after[at] { mark } else { 0 };
                    }
                }))?;
                for ((marks, step), &cost) in marks.iter_mut().zip(steps).zip(&field.costs[first..])
                {
                    if cost == WALL {
                        *marks = NO_WAY;
                    } else if let Some(direction) =
                        Direction::ALL.get(marks.trailing_zeros() as usize)
                    {
                        *step = direction.offset();
                        *marks = LINKED;
                    }
                }
                Ok(())
            },
        )
    }

    fn cross_plateaus(&mut self) -> Result<(), Error> {
        let extent = self.field.extent();
        let leads = |marks: i32, direction: Direction| {
            marks > 0 && marks >> LEVEL >> direction as usize & 1 == 1
        };
        let beside = |cell: usize, direction: Direction| {
            extent.index(extent.beside(extent.point(cell), direction.offset())).ok()
        };
        // The first ring: the cells that are one step from a linked one.
        let mut queue = VecDeque::new();
        for (cell, &marks) in self.nearest.iter().enumerate().filter(|&(_, &marks)| marks > 0) {
            let is_linked = |direction| {
                beside(cell, direction).is_some_and(|next| self.nearest[next] == LINKED)
            };
            if let Some(direction) =
                Direction::ALL.into_iter().find(|&it| leads(marks, it) && is_linked(it))
            {
                self.steps[cell] = direction.offset();
                queue.try_reserve(1)?;
                queue.push_back(cell as u32);
            }
            checkpoint(cell);
        }
        queue.iter().for_each(|&cell| self.nearest[cell as usize] = LINKED);
        for taken in 0.. {
            let Some(cell) = queue.pop_front() else { break };
            queue.try_reserve(Direction::ALL.len())?;
            let point = extent.point(cell as usize);
            for direction in Direction::ALL {
                if let Ok(next) = extent.index(extent.beside(point, direction.offset()))
                    && leads(self.nearest[next], direction.opposite())
                {
                    self.steps[next] = direction.opposite().offset();
                    self.nearest[next] = LINKED;
                    queue.push_back(next as u32);
                }
            }
            checkpoint(taken);
        }
        Ok(())
    }

    fn number(&mut self) -> Result<(), Error> {
        let extent = self.field.extent();
        let index = |point: Point| point.y * extent.width() + point.x;
        let mut way = Vec::new();
        for y in 0..extent.height() {
            for x in 0..extent.width() {
                let mut point = Point::new(x, y);
                checkpoint(index(point));
                while self.nearest[index(point)] == LINKED {
                    way.try_reserve(1)?;
                    way.push(index(point) as u32);
                    point = extent.beside(point, self.steps[index(point)]);
                }
                let number = self.nearest[index(point)];
                for cell in way.drain(..) {
                    self.nearest[cell as usize] = number;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn checkpoint(count: usize) {
    if count.is_multiple_of(1 << 16) {
        guard::checkpoint();
    }
}

/// The cells from `cell` to where the [`steps`](Tree::steps) of a tree end.
///
/// # Errors
/// If the cell is outside, the steps are not a tree's, or there is no memory.
pub fn way_back(extent: Extent, steps: &[[i8; 2]], mut cell: Point) -> Result<Vec<Point>, Error> {
    let mut cells = Vec::new();
    while cells.len() < steps.len() {
        cells.try_reserve(1)?;
        cells.push(cell);
        match steps.get(extent.index(cell)?) {
            Some(&NO_STEP) => return Ok(cells),
            Some(&step) => cell = extent.beside(cell, step),
            None => break,
        }
    }
    Err(Error::ForeignField)
}

//! The *shortest-path tree* of a field: for each cell, a step toward its nearest start, and which start that is.
//!
//! It needs no change to the search. A step is *tight* if the cost before it and its price add up to the cost
//! after it, and any tight step will do. So there are three passes over the finished field:
//!
//! ```text
//! 1. find each cell's tight steps, in vectors, and take the first that leads back to a cheaper cell
//! 2. where there is none, the steps are free or vanish in the sum, and could form a cycle:
//!    cross such a plateau breadth first
//! 3. follow the steps from each cell to one that has its start's number, and give that to all on the path
//! ```
//!
//! With any angle, most cells have a tight triangle in place of a tight step, and the first pass takes a neighbour in that.
//!
//! The field is the same for every method, and so the tree is too.

use std::collections::VecDeque;

use fearless_simd::{Level as Instructions, dispatch};
use gridbreak_core::{Point, SimdLevel, guard, workers};

use super::Ground;
use crate::any_angle::Interpolator;
use crate::memory::{refill, zeroed};
use crate::moving::direction::Direction;
use crate::{Error, Extent, Field, Route, Start, Surface, Travel, WALL};

/// A field, and the route from each of its cells to the nearest start. It outlives edits of its ground.
#[derive(Clone, Debug)]
pub struct Tree {
    /// The cost of each cell.
    pub field: Field,
    /// For each cell, the number of its nearest start as they were given, or -1 if it is unreachable.
    pub nearest: Vec<i32>,
    /// For each cell, how far down and across the next one toward that start is. It is 0, 0 at the
    /// start, and at an unreachable cell. On a surface that wraps, the columns wrap around.
    pub steps: Vec<[i8; 2]>,
    /// With any angle, a copy of the costs, over which a route is made straight.
    surface: Option<Surface>,
}

const NO_STEP: [i8; 2] = [0, 0];
const NO_START: i32 = -1;
/// A thread takes about this many cells at once.
const BAND: usize = 1 << 17;

/// A bit for each [`Direction`].
type Directions = u8;

fn bit(direction: Direction) -> Directions {
    1 << direction as u8
}

/// The directions in which a tight step leads back from one cell. It is as wide as half a cost, to suit the vectors.
#[derive(Clone, Copy, Default)]
struct TightSteps(u32);

impl TightSteps {
    #[inline(always)]
    fn add(&mut self, back: Direction, is_tight: bool, is_cheaper: bool) {
        let bit = u32::from(bit(back));
        let bit = if is_cheaper { bit } else { bit << Directions::BITS };
        self.0 |= if is_tight { bit } else { 0 };
    }

    fn first_to_cheaper_cell(self) -> Option<Direction> {
        Direction::ALL.get(self.0.trailing_zeros() as usize).copied()
    }

    fn along_plateau(self) -> Directions {
        (self.0 >> Directions::BITS) as Directions
    }
}

impl Tree {
    /// The tree of a `field` that `ground`, as it is now, gave for these `starts`.
    ///
    /// # Errors
    /// If the field is of other ground, or there is no memory.
    pub fn new(
        ground: &Ground,
        field: Field,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        level: SimdLevel,
        threads: usize,
    ) -> Result<Self, Error> {
        if field.params.version != Some(ground.version) {
            return Err(Error::ForeignField);
        }
        let cells = field.extent().cells();
        let surface = ground.surface.get().filter(|surface| surface.rules().any_angle);
        guard::try_allocate::<u8>(surface.map_or(0, Surface::bytes))?;
        let (nearest, steps) = (zeroed(cells, 0)?, zeroed(cells, NO_STEP)?);
        let mut tree = Self { field, nearest, steps, surface: surface.cloned() };
        // For each cell that has no step yet, those along its plateau that it may take. For any other, none.
        let mut undecided = zeroed(cells, 0)?;
        tree.step_to_cheaper_cells(ground, &mut undecided, level.into(), threads)?;
        let (mut roots, mut last_number) = (0, NO_START);
        for (number, start) in (0..=i32::MAX).zip(starts) {
            if let Some(root) =
                tree.root(start.into()).filter(|&root| tree.nearest[root] == NO_START)
            {
                tree.nearest[root] = number;
                tree.steps[root] = NO_STEP;
                undecided[root] = 0;
                roots += 1;
                last_number = number;
            }
        }
        tree.cross_plateaus(&mut undecided)?;
        if roots == 1 {
            // To follow the steps takes a third of the whole time, and with one root they all end there.
            for (nearest, &cost) in tree.nearest.iter_mut().zip(&tree.field.costs) {
                *nearest = if cost == WALL { NO_START } else { last_number };
            }
        } else {
            tree.number_cells()?;
        }
        Ok(tree)
    }

    /// The route between `cell` and its nearest start, in the order of travel; or `None` if it is unreachable.
    ///
    /// # Errors
    /// If the cell is outside, or there is no memory.
    pub fn route(&self, cell: Point) -> Result<Option<Route>, Error> {
        let mut cells = follow_steps(self.field.extent(), &self.steps, cell)?;
        if self.field.params.travel == Travel::Away {
            cells.reverse();
        }
        let Some(cost) = self.field.get(cell) else { return Ok(None) };
        match &self.surface {
            Some(surface) => surface.route_along(cost, cells).map(Some),
            None => Ok(Some(Route::new(cost, cells))),
        }
    }

    /// The cell of a `start`, unless another reaches that more cheaply.
    fn root(&self, start: Start) -> Option<usize> {
        let cell = self.field.extent().index(start.point).ok()?;
        (self.field.costs[cell] == start.cost).then_some(cell)
    }

    /// The first pass, in bands of rows that the `threads` share.
    fn step_to_cheaper_cells(
        &mut self,
        ground: &Ground,
        undecided: &mut [Directions],
        simd: Instructions,
        threads: usize,
    ) -> Result<(), Error> {
        let Self { field, nearest, steps, surface } = self;
        let interpolator = surface
            .as_ref()
            .and_then(|it| Interpolator::new(it, &field.costs, field.params.travel));
        let width = field.extent().width();
        let band = BAND.div_ceil(width) * width;
        let bands =
            steps.chunks_mut(band).zip(undecided.chunks_mut(band)).zip(nearest.chunks_mut(band));
        workers::for_each(
            threads,
            bands.enumerate(),
            &mut Vec::new(),
            Vec::new,
            |tight, (number, ((steps, undecided), nearest))| {
                let first = number * band;
                nearest.fill(NO_START);
                refill(tight, steps.len(), TightSteps::default())?;
                find_tight_steps(simd, ground, field, first, tight)?;
                for (cell, (tight, &cost)) in tight.iter().zip(&field.costs[first..]).enumerate() {
                    if cost == WALL {
                        continue;
                    }
                    let by_triangle =
                        || interpolator?.parent(field.extent().point(first + cell), cost);
                    match tight.first_to_cheaper_cell().or_else(by_triangle) {
                        Some(direction) => steps[cell] = direction.offset(),
                        None => undecided[cell] = tight.along_plateau(),
                    }
                }
                Ok(())
            },
        )
    }

    /// The second pass: a breadth-first search into the `undecided` cells, from all the others.
    fn cross_plateaus(&mut self, undecided: &mut [Directions]) -> Result<(), Error> {
        let extent = self.field.extent();
        let beside = |point: Point, direction: Direction| {
            extent.index(extent.beside(point, direction.offset())).ok()
        };
        let mut queue = VecDeque::new();
        for (cell, &options) in undecided.iter().enumerate().filter(|&(_, &options)| options != 0) {
            let point = extent.point(cell);
            let leads_to_decided_cell = |&direction: &Direction| {
                options & bit(direction) != 0
                    && beside(point, direction).is_some_and(|next| undecided[next] == 0)
            };
            if let Some(direction) = Direction::ALL.into_iter().find(leads_to_decided_cell) {
                self.steps[cell] = direction.offset();
                queue.try_reserve(1)?;
                queue.push_back(cell as u32);
            }
            checkpoint(cell);
        }
        // Until now they had to stay undecided, or the first ring would have grown while it was being found.
        for &cell in &queue {
            undecided[cell as usize] = 0;
        }
        for taken in 0.. {
            let Some(cell) = queue.pop_front() else { break };
            queue.try_reserve(Direction::ALL.len())?;
            let point = extent.point(cell as usize);
            for direction in Direction::ALL {
                if let Some(next) = beside(point, direction)
                    && undecided[next] & bit(direction.opposite()) != 0
                {
                    self.steps[next] = direction.opposite().offset();
                    undecided[next] = 0;
                    queue.push_back(next as u32);
                }
            }
            checkpoint(taken);
        }
        Ok(())
    }

    /// The third pass. Each cell is numbered once, as in the *path compression* of a union-find.
    fn number_cells(&mut self) -> Result<(), Error> {
        let extent = self.field.extent();
        let index = |point: Point| point.y * extent.width() + point.x;
        let mut path = Vec::new();
        for y in 0..extent.height() {
            for x in 0..extent.width() {
                let mut point = Point::new(x, y);
                checkpoint(index(point));
                while self.nearest[index(point)] == NO_START && self.steps[index(point)] != NO_STEP
                {
                    path.try_reserve(1)?;
                    path.push(index(point) as u32);
                    point = extent.beside(point, self.steps[index(point)]);
                }
                let number = self.nearest[index(point)];
                for cell in path.drain(..) {
                    self.nearest[cell as usize] = number;
                }
            }
        }
        Ok(())
    }
}

/// Finds the `tight` steps of some whole rows of a `field`, which begin with the cell `first`.
fn find_tight_steps(
    simd: Instructions,
    ground: &Ground,
    field: &Field,
    first: usize,
    tight: &mut [TightSteps],
) -> Result<(), Error> {
    let width = field.extent().width();
    let rows = first / width..(first + tight.len()) / width;
    dispatch!(simd, _ => ground.for_each_run(rows, field.params.travel, #[inline(always)] |run| {
        let count = run.prices.len();
        let (before, after) = (&field.costs[run.from..][..count], &field.costs[run.to..][..count]);
        let tight = &mut tight[run.to - first..][..count];
        let back = run.direction.opposite();
        for at in 0..count {
            tight[at].add(back, before[at] + run.prices[at] == after[at], before[at] < after[at]);
        }
    }))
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
pub fn follow_steps(
    extent: Extent,
    steps: &[[i8; 2]],
    mut cell: Point,
) -> Result<Vec<Point>, Error> {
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

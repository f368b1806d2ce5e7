//! Making each case solvable, by turning as few walls as will do into doors.
//!
//! That is the same problem again, with walls in the place of doors. Drawing anew until there is a
//! way would never end on a thin grid. Which of several equal repairs is made decides the grid, and
//! so its fingerprint. That choice is therefore made here, and never follows [`Plan`]'s.
//!
//! [`Plan`]: gridbreak_core::Plan

use gridbreak_core::rescue::{self, Fields, KeptSearches, Leg, Searches};
use gridbreak_core::{Case, Cell, Error, Grid, Point, Query, Side, Size, Source};
use gridbreak_deque::Deque;

/// Gives `grid` a route between the ends of `query`, which are not walls. A wall that is in the way
/// becomes a `breach`.
pub(crate) fn with_a_way(mut grid: Grid, query: Query, breach: Cell) -> Result<Case, Error> {
    if grid.as_bytes().contains(&Grid::WALL) && !has_way(&grid, query)? {
        let walls = match query {
            Query::Route { from, to } => {
                Trails::new(&grid, [Source::free(from)]).walls(&grid, to).collect()
            }
            _ => walls_around(&grid, query.ends())?,
        };
        walls.into_iter().try_for_each(|wall| grid.set(wall, breach))?;
    }
    Case::new(grid, query)
}

pub(crate) fn has_way(grid: &Grid, query: Query) -> Result<bool, Error> {
    let cost = match grid.has_costs() {
        true => query.solve(&mut Deque::new(), &relabelled(grid, Grid::WALL)?),
        false => query.solve(&mut Deque::new(), grid),
    };
    Ok(cost?.is_some())
}

/// The grid with `wall` for its walls, and floor everywhere else.
fn relabelled(grid: &Grid, wall: u8) -> Result<Grid, Error> {
    let bytes =
        grid.as_bytes().iter().map(|&byte| if byte == Grid::WALL { wall } else { Grid::FLOOR });
    Grid::from_bytes(grid.size(), bytes.collect())
}

/// The walls that two prisoners must pass. They meet only if that saves one, and then at the first
/// cheapest cell, row by row, of those with the fewest steps.
fn walls_around(grid: &Grid, prisoners: [Point; 2]) -> Result<Vec<Point>, Error> {
    let (doors, mut fields) = (relabelled(grid, Grid::DOOR)?, Fields::new());
    let mut searched = fields.search(&mut Deque::new(), &doors, prisoners)?;
    let exits = [Leg::First, Leg::Second].map(|leg| searched.escape(leg));
    let separately: Option<u32> = exits.into_iter().sum();
    let mut meetings = Vec::new();
    if let Some(price) = searched.meet(u32::MAX).filter(|&price| Some(price) < separately) {
        searched.meetings(price, |point, _| meetings.push(point));
    }
    let outside = Trails::new(grid, rescue::entrances(&doors));
    if meetings.is_empty() {
        return Ok(prisoners
            .into_iter()
            .flat_map(|prisoner| outside.walls(grid, prisoner))
            .collect());
    }
    let [first, second] = prisoners.map(|prisoner| Trails::new(grid, [Source::free(prisoner)]));
    let legs = [outside, first, second];
    let steps = |&point: &Point| legs.iter().map(|leg| leg.back_from(point).count()).sum::<usize>();
    let meeting = meetings.into_iter().min_by_key(steps);
    Ok(meeting
        .into_iter()
        .flat_map(|meeting| legs.iter().flat_map(move |leg| leg.walls(grid, meeting)))
        .collect())
}

/// For every cell, the route back to a source: past the fewest walls, then in the fewest steps, and
/// then by the first neighbour that will do, of those above, left, right and below.
///
/// A cell takes one byte, so that the largest grid can be repaired in a few times its own memory.
struct Trails {
    size: Size,
    cells: Vec<u8>,
}

/// The two low bits of a cell are the walls on its way, modulo 3; or this, until that is known.
const WALLS: u8 = 3;
/// Above them lies the side of the cell before it, from 1; or that it is a source.
const SIDE_SHIFT: u8 = 2;
const SOURCE: u8 = 5;
/// The top bit is set once no other neighbour can offer as few steps.
const SETTLED: u8 = 1 << 7;

impl Trails {
    fn new(grid: &Grid, sources: impl IntoIterator<Item = Source>) -> Self {
        let (size, sources) = (grid.size(), Vec::from_iter(sources));
        let index = |source: &Source| (source.point().y * size.width() + source.point().x) as u32;
        let mut trails = Self { size, cells: vec![WALLS; size.cells()] };
        let mut levels = [Vec::new(), Vec::new()];
        for source in &sources {
            trails.cells[index(source) as usize] = source.cost() as u8 | SOURCE << SIDE_SHIFT;
            levels[source.cost() as usize].push(index(source));
        }
        trails.count_walls(grid, levels);
        trails.count_steps(grid, sources.iter().map(index).collect());
        trails
    }

    fn count_walls(&mut self, grid: &Grid, mut levels: [Vec<u32>; 2]) {
        while levels.iter().any(|level| !level.is_empty()) {
            while let Some(here) = levels[0].pop() {
                for (_, there) in neighbours(self.size, here as usize) {
                    if self.cells[there] == WALLS {
                        let is_wall = grid.as_bytes()[there] == Grid::WALL;
                        self.cells[there] =
                            ((self.cells[here as usize] & WALLS) + u8::from(is_wall)) % 3;
                        levels[usize::from(is_wall)].push(there as u32);
                    }
                }
            }
            levels.swap(0, 1);
        }
    }

    /// A breadth-first search over the steps that keep a route cheapest.
    fn count_steps(&mut self, grid: &Grid, mut layer: Vec<u32>) {
        let mut next = Vec::new();
        while !layer.is_empty() {
            layer.iter().for_each(|&here| self.cells[here as usize] |= SETTLED);
            for here in layer.drain(..).map(|here| here as usize) {
                for (side, there) in neighbours(self.size, here) {
                    let walls = ((self.cells[here] & WALLS)
                        + u8::from(grid.as_bytes()[there] == Grid::WALL))
                        % 3;
                    let (cell, offer) =
                        (&mut self.cells[there], walls | code(side.opposite()) << SIDE_SHIFT);
                    if *cell == walls {
                        *cell = offer;
                        next.push(there as u32);
                    } else if *cell & (SETTLED | WALLS) == walls {
                        *cell = offer.min(*cell);
                    }
                }
            }
            std::mem::swap(&mut layer, &mut next);
        }
    }

    fn back_from(&self, end: Point) -> impl Iterator<Item = Point> {
        let width = self.size.width();
        let before = |&here: &usize| {
            let wanted = (self.cells[here] & !SETTLED) >> SIDE_SHIFT;
            neighbours(self.size, here)
                .find(|&(side, _)| code(side) == wanted)
                .map(|(_, there)| there)
        };
        std::iter::successors(Some(end.y * width + end.x), before)
            .map(move |at| Point::new(at % width, at / width))
    }

    fn walls(&self, grid: &Grid, end: Point) -> impl Iterator<Item = Point> {
        self.back_from(end).filter(|&point| grid.get(point) == Some(Cell::Wall))
    }
}

/// A side as a cell stores it, where 0 means none yet.
fn code(side: Side) -> u8 {
    side as u8 + 1
}

/// Each neighbour of a cell, with its side.
fn neighbours(size: Size, here: usize) -> impl Iterator<Item = (Side, usize)> {
    let (width, x) = (size.width(), here % size.width());
    let sides = [
        (here >= width, here.wrapping_sub(width)),
        (x > 0, here.wrapping_sub(1)),
        (x + 1 < width, here + 1),
        (here + width < size.cells(), here + width),
    ];
    Side::ALL
        .into_iter()
        .zip(sides)
        .filter(|(_, (is_inside, _))| *is_inside)
        .map(|(side, (_, there))| (side, there))
}

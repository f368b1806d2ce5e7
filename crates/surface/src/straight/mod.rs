//! Making straight stretches of a route that was read from a field with any angle.
//!
//! Such a route is a staircase of cells that wanders a little. *String pulling* drops each corner whose two neighbours a line can
//! join at no more cost. Each pass about doubles the stretches, so it takes O(cells x log(cells)).
//!
//! ```text
//! S o o . . .      S - - . . .
//! . . . o o .  ->  . . . - - .      `cells` are then the nearest along each stretch
//! . . . . . G      . . . . . G
//! ```

mod line;

use std::collections::HashMap;

use gridbreak_core::{Point, guard};

use crate::memory::collect;
use crate::{Error, Route, Surface, WALL};
use line::Vertex;

/// A line may cost this many times the stretches that it replaces, so that rounding keeps no corner.
const ROUNDING: f64 = 1.0 + 1e-10;
/// When no line can replace two stretches, one may yet replace up to so many.
const MOST_STRETCHES: usize = 4;
/// This bounds the time on a route that sheds one corner in each pass.
const MOST_PASSES: usize = 64;

/// A corner, and the cost of the stretch that ends at it.
#[derive(Clone, Copy)]
struct Corner {
    vertex: Vertex,
    cost: f64,
}

impl Surface {
    /// The route of this `cost` along some `cells` of a [tree](crate::Tree). With any angle it is made straight, and keeps only their ends.
    ///
    /// # Errors
    /// If a cell is outside or no neighbour of the last, or there is no memory.
    pub fn route_along(&self, cost: f64, cells: Vec<Point>) -> Result<Route, Error> {
        if !self.rules().any_angle || cells.is_empty() {
            return Ok(Route::new(cost, cells));
        }
        let mut corners = self.pull(&self.unwrapped(&cells)?)?;
        // A stretch is cut at the seam, so that its ends tell which way it goes.
        let width = self.extent().width() as i64;
        if corners.iter().any(|corner| !(0..width).contains(&corner[0])) {
            let vertices = collect(along(&corners)?.into_iter().map(|(vertex, _)| vertex))?;
            corners.clear();
            for run in vertices.chunk_by(|a, b| a[0].div_euclid(width) == b[0].div_euclid(width)) {
                let pulled = self.pull(run)?;
                corners.try_reserve(pulled.len())?;
                corners.extend(pulled);
            }
        }
        let marked = along(&corners)?.into_iter();
        let marked =
            collect(marked.map(|(vertex, is_corner)| (line::cell(self, vertex), is_corner)))?;
        let marked = without_loops(marked)?;
        let mut corners = collect(0..marked.len())?;
        corners.retain(|&place| marked[place].1);
        Ok(Route { cost, cells: collect(marked.iter().map(|it| it.0))?, corners: Some(corners) })
    }

    fn unwrapped(&self, cells: &[Point]) -> Result<Vec<Vertex>, Error> {
        let width = self.extent().width() as i64;
        let mut vertices = collect(cells.iter().map(|cell| [cell.x as i64, cell.y as i64]))?;
        self.extent().index(cells[0])?;
        for at in 1..cells.len() {
            self.extent().index(cells[at])?;
            let across = match cells[at].x as i64 - cells[at - 1].x as i64 {
                across @ -1..=1 => across,
                across if self.wraps && across.abs() == width - 1 => -across.signum(),
                _ => return Err(Error::ForeignField),
            };
            if cells[at].y.abs_diff(cells[at - 1].y) > 1 {
                return Err(Error::ForeignField);
            }
            vertices[at][0] = vertices[at - 1][0] + across;
        }
        Ok(vertices)
    }

    /// The corners that are left of some `vertices`, each of which is a step from the last.
    fn pull(&self, vertices: &[Vertex]) -> Result<Vec<Vertex>, Error> {
        let mut corners = collect(vertices.iter().enumerate().map(|(at, &vertex)| Corner {
            vertex,
            cost: line::cost(self, vertices[at.max(1) - 1], vertex, WALL),
        }))?;
        let mut stretches = 2;
        for _ in 0..MOST_PASSES {
            guard::checkpoint();
            let before = corners.len();
            self.shorten(&mut corners, stretches);
            stretches = if corners.len() < before { 2 } else { stretches + 1 };
            if stretches > MOST_STRETCHES {
                break;
            }
        }
        collect(corners.iter().map(|corner| corner.vertex))
    }

    /// One pass, which replaces so many `stretches` in a row by a line wherever it can.
    fn shorten(&self, corners: &mut Vec<Corner>, stretches: usize) {
        let (mut kept, mut next) = (1, 1);
        while next < corners.len() {
            let mut corner = corners[next];
            if let Some(run) = corners.get(next..next + stretches) {
                let most = run.iter().map(|corner| corner.cost).sum::<f64>() * ROUNDING;
                let vertex = run[stretches - 1].vertex;
                let cost = line::cost(self, corners[kept - 1].vertex, vertex, most);
                if cost != WALL {
                    corner = Corner { vertex, cost };
                    next += stretches - 1;
                }
            }
            corners[kept] = corner;
            kept += 1;
            next += 1;
        }
        corners.truncate(kept);
    }
}

/// Every vertex along the stretches between some `corners`, and whether it is one of those.
fn along(corners: &[Vertex]) -> Result<Vec<(Vertex, bool)>, Error> {
    let mut vertices = vec![(corners[0], true)];
    for stretch in corners.windows(2) {
        let steps = line::steps(stretch[0], stretch[1]);
        vertices.try_reserve(steps.len())?;
        vertices.extend(steps.map(|vertex| (vertex, vertex == stretch[1])));
    }
    Ok(vertices)
}

/// Two stretches may share a cell, as on free ground. The loop between is cut out. What is left of them is no longer on a line
/// that was checked, so each of its cells becomes a corner.
fn without_loops(mut cells: Vec<(Point, bool)>) -> Result<Vec<(Point, bool)>, Error> {
    let mut last_place = HashMap::new();
    last_place.try_reserve(cells.len()).map_err(|_| Error::OutOfMemory)?;
    last_place.extend(cells.iter().enumerate().map(|(place, &(cell, _))| (cell, place)));
    let (mut kept, mut next) = (0, 0);
    while next < cells.len() {
        let last = last_place[&cells[next].0];
        if last > next {
            let is_inner = |cell: &&mut (Point, bool)| !cell.1;
            cells[..kept].iter_mut().rev().take_while(is_inner).for_each(|cell| cell.1 = true);
            cells[last + 1..].iter_mut().take_while(is_inner).for_each(|cell| cell.1 = true);
            cells[last].1 = true;
        }
        cells[kept] = cells[last];
        kept += 1;
        next = last + 1;
    }
    cells.truncate(kept);
    Ok(cells)
}

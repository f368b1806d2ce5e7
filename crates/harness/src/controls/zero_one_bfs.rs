//! The searches of the control. They are frozen: any change to their speed would make old records incomparable.

use std::collections::VecDeque;

use gridbreak_core::{Cell, Distances, Error, Grid, Point, Source};

const INFINITY: u32 = u32::MAX;

/// The grid as nested vectors, inside `ring` rings of floor.
fn nested(grid: &Grid, ring: usize) -> Vec<Vec<Cell>> {
    let size = grid.size();
    let mut map = vec![vec![Cell::Floor; size.width() + 2 * ring]; size.height() + 2 * ring];
    for y in 0..size.height() {
        for x in 0..size.width() {
            map[y + ring][x + ring] = grid.get(Point::new(x, y)).unwrap_or(Cell::Wall);
        }
    }
    map
}

/// Tells `visit` of each cell that leaves the deque, with its cost and the length of the deque.
// Each task calls it as a function, as the tutorials' programs do.
#[inline(never)]
fn search(
    map: &[Vec<Cell>],
    sources: &[Source],
    visit: &mut impl FnMut(Point, u32, usize),
) -> Vec<Vec<u32>> {
    let (height, width) = (map.len(), map[0].len());
    let mut dist = vec![vec![INFINITY; width]; height];
    let mut deque = VecDeque::new();
    for source in sources {
        let Point { x, y } = source.point();
        if map[y][x] != Cell::Wall && source.cost() < dist[y][x] {
            dist[y][x] = source.cost();
            if source.cost() == 0 {
                deque.push_front((x, y));
            } else {
                deque.push_back((x, y));
            }
        }
    }
    while let Some((x, y)) = deque.pop_front() {
        visit(Point::new(x, y), dist[y][x], deque.len());
        for (dx, dy) in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let (nx, ny) = (x as isize + dx, y as isize + dy);
            if nx < 0 || ny < 0 || nx >= width as isize || ny >= height as isize {
                continue;
            }
            let (nx, ny) = (nx as usize, ny as usize);
            if map[ny][nx] == Cell::Wall {
                continue;
            }
            let step = u32::from(map[ny][nx] == Cell::Door);
            if dist[y][x] + step < dist[ny][nx] {
                dist[ny][nx] = dist[y][x] + step;
                if step == 0 {
                    deque.push_front((nx, ny));
                } else {
                    deque.push_back((nx, ny));
                }
            }
        }
    }
    dist
}

pub(super) fn field(
    grid: &Grid,
    sources: &[Source],
    limit: Option<u32>,
    distances: &mut Distances,
    visit: &mut impl FnMut(Point, u32, usize),
) -> Result<(), Error> {
    for source in sources {
        grid.size().index(source.point())?;
    }
    distances.reset(grid.size());
    for (y, row) in search(&nested(grid, 0), sources, visit).iter().enumerate() {
        for (x, &cost) in row.iter().enumerate() {
            if cost != INFINITY && cost <= limit.unwrap_or(INFINITY) {
                distances.set(Point::new(x, y), cost)?;
            }
        }
    }
    Ok(())
}

pub(super) fn route(
    grid: &Grid,
    from: Point,
    to: Point,
    visit: &mut impl FnMut(Point, u32, usize),
) -> Result<Option<u32>, Error> {
    grid.size().index(from)?;
    grid.size().index(to)?;
    let cost = search(&nested(grid, 0), &[Source::free(from)], visit)[to.y][to.x];
    Ok((cost != INFINITY).then_some(cost))
}

pub(super) fn rescue(
    grid: &Grid,
    prisoners: [Point; 2],
    visit: &mut impl FnMut(Point, u32, usize),
) -> Result<Option<u32>, Error> {
    let mut map = nested(grid, 1);
    for prisoner in prisoners {
        grid.size().index(prisoner)?;
        if grid.get(prisoner) == Some(Cell::Door) {
            map[prisoner.y + 1][prisoner.x + 1] = Cell::Floor;
        }
    }
    let outside = search(&map, &[Source::free(Point::new(0, 0))], visit);
    let [first, second] =
        prisoners.map(|at| search(&map, &[Source::free(Point::new(at.x + 1, at.y + 1))], visit));
    let mut best = INFINITY;
    for (y, row) in map.iter().enumerate() {
        for (x, &cell) in row.iter().enumerate() {
            if outside[y][x] != INFINITY && first[y][x] != INFINITY && second[y][x] != INFINITY {
                let shared = if cell == Cell::Door { 2 } else { 0 };
                best = best.min(outside[y][x] + first[y][x] + second[y][x] - shared);
            }
        }
    }
    Ok((best != INFINITY).then_some(best))
}

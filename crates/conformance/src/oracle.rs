//! Slow answers that are plainly right.

use std::collections::VecDeque;

use gridbreak_core::{Cell, Grid, Point, Source};

/// Costs row by row. `None` sorts below every number, so use [`least`] to compare them.
pub(crate) type OracleCosts = Vec<Vec<Option<u32>>>;

fn least(costs: impl IntoIterator<Item = Option<u32>>) -> Option<u32> {
    costs.into_iter().flatten().min()
}

pub(crate) fn is_wall(grid: &Grid, point: Point) -> bool {
    grid.get(point) == Some(Cell::Wall)
}

pub(crate) fn on_border(grid: &Grid, point: Point) -> bool {
    let last = grid.size().bottom_right();
    point.x == 0 || point.y == 0 || point.x == last.x || point.y == last.y
}

/// Bellman-Ford: whenever a cell's value falls, it is offered to its neighbours, until nothing changes.
pub(crate) fn relax<T: Copy + Ord>(
    grid: &Grid,
    starts: &[(Point, T)],
    enter: impl Fn(T, u32) -> T,
) -> Vec<Vec<Option<T>>> {
    let size = grid.size();
    let mut values = vec![vec![None; size.width()]; size.height()];
    let mut is_waiting = vec![vec![false; size.width()]; size.height()];
    let mut waiting = VecDeque::new();
    let mut offers =
        Vec::from_iter(starts.iter().copied().filter(|&(point, _)| !is_wall(grid, point)));
    loop {
        while let Some((Point { x, y }, value)) = offers.pop() {
            if values[y][x].is_none_or(|held| value < held) {
                values[y][x] = Some(value);
                if !std::mem::replace(&mut is_waiting[y][x], true) {
                    waiting.push_back(Point::new(x, y));
                }
            }
        }
        let Some(Point { x, y }) = waiting.pop_front() else { break };
        is_waiting[y][x] = false;
        for (next_x, next_y) in
            [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
        {
            let next = Point::new(next_x, next_y);
            if let (Some(value), Some(cost)) = (values[y][x], grid.cost(next)) {
                offers.push((next, enter(value, cost)));
            }
        }
    }
    values
}

pub(crate) fn field(grid: &Grid, sources: &[Source]) -> OracleCosts {
    let starts: Vec<_> = sources.iter().map(|source| (source.point(), source.cost())).collect();
    relax(grid, &starts, |cost, step| cost + step)
}

/// The grid with these doors turned into floor.
pub(crate) fn opened(grid: &Grid, doors: &[Point]) -> Grid {
    let mut grid = grid.clone();
    for &door in doors {
        if grid.get(door) == Some(Cell::Door) {
            grid.set(door, Cell::Floor).expect("a door is inside its grid");
        }
    }
    grid
}

/// The best meeting cell of three whole searches, where the outside counts as a meeting cell too.
pub(crate) fn rescue(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let grid = &opened(grid, &prisoners);
    let door = |point| u32::from(grid.get(point) == Some(Cell::Door));
    let border: Vec<_> = grid
        .size()
        .points()
        .filter(|&point| on_border(grid, point))
        .map(|point| (point, door(point)))
        .collect();
    let outside = relax(grid, &border, |cost, step| cost + step);
    let [first, second] = prisoners.map(|prisoner| field(grid, &[Source::free(prisoner)]));
    let meetings = grid.size().points().map(|point @ Point { x, y }| {
        Some(outside[y][x]? + first[y][x]? + second[y][x]? - 2 * door(point))
    });
    least(meetings.chain([prisoners.iter().map(|at| outside[at.y][at.x]).sum()]))
}

/// Whether a walk from `prisoner` reaches the border without passing a door.
pub(crate) fn walks_out(grid: &Grid, prisoner: Point) -> bool {
    let costs = field(grid, &[Source::free(prisoner)]);
    grid.size().points().any(|point| on_border(grid, point) && costs[point.y][point.x] == Some(0))
}

/// `rescue` from its definition: the smallest set of doors that lets both walk out.
pub(crate) fn rescue_by_trying_every_set(grid: &Grid, prisoners: [Point; 2]) -> Option<u32> {
    let grid = &opened(grid, &prisoners);
    let doors: Vec<_> =
        grid.size().points().filter(|&point| grid.get(point) == Some(Cell::Door)).collect();
    let mut sets: Vec<u32> = (0..1 << doors.len()).collect();
    sets.sort_by_key(|set| set.count_ones());
    let frees_both = |set: &u32| {
        let chosen: Vec<_> =
            (0..doors.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| doors[bit]).collect();
        let grid = opened(grid, &chosen);
        prisoners.iter().all(|&prisoner| walks_out(&grid, prisoner))
    };
    sets.into_iter().find(frees_both).map(u32::count_ones)
}

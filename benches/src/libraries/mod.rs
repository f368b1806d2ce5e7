//! Outside libraries as reference rows, in the fastest calls that their APIs allow. Each reads the
//! grid's bytes in place, so it pays for no conversion, and leaves its result in its own form.

mod grid_search;
mod pathfinding;

use std::rc::Rc;

use gridbreak::{Dial, Distances, Grid, Point, Query, Solver, Source};
use gridbreak_harness::{Contest, Pool, Task};

const ROUTE_CALLS: [&str; 4] =
    ["grid_search", "grid_search_astar", "pathfinding_bidirectional", "pathfinding_fringe"];
/// For a short route on a large grid. The other two calls are not steered, so on open floor they
/// cover most of the grid, and take thousands of times as long.
pub(crate) const NEAR_CALLS: [&str; 2] = [ROUTE_CALLS[1], ROUTE_CALLS[2]];
const FIELD_CALLS: [&str; 2] = ["grid_search", "pathfinding"];

/// The calls that can do `task`.
pub(crate) fn names(task: Task) -> &'static [&'static str] {
    match task {
        Task::Route => &ROUTE_CALLS,
        Task::Field => &FIELD_CALLS,
        _ => &[],
    }
}

/// Enters some of those `calls`. Their right answers are Dial's, which the same contest holds against the
/// control's.
pub(crate) fn enter(contest: &mut Contest, pool: &Pool, calls: &[&str]) {
    let (size, mut dial) = (pool.case(0).expect("a pool has a case").0.size(), Dial::new());
    if pool.input().task == Task::Route {
        let cost = |(grid, query): (_, Query)| query.solve(&mut dial, grid).ok().flatten();
        let costs: Rc<[_]> = pool.cases().map(cost).collect();
        let [dijkstra, astar, bidirectional, _] = ROUTE_CALLS;
        let (steps, nodes) = (grid_search::walked, pathfinding::walked);
        for &call in calls {
            let costs = Rc::clone(&costs);
            if call == dijkstra {
                contest.enter_library(
                    call,
                    pool,
                    costs,
                    move || grid_search::dijkstra(size),
                    steps,
                );
            } else if call == astar {
                contest.enter_library(call, pool, costs, move || grid_search::astar(size), steps);
            } else if call == bidirectional {
                contest.enter_library(call, pool, costs, || pathfinding::bidirectional, nodes);
            } else {
                contest.enter_library(call, pool, costs, || pathfinding::fringe, nodes);
            }
        }
    } else if pool.input().task == Task::Field {
        let field = |(grid, query): (_, Query)| {
            let mut field = Distances::new();
            let source = Source::free(query.ends()[0]);
            dial.field(grid, &[source], None, &mut field).expect("a pool's points are inside");
            field
        };
        let fields: Rc<[_]> = pool.cases().map(field).collect();
        let [map, all] = FIELD_CALLS;
        let (make, read) = (move || grid_search::distance_map(size), grid_search::distances);
        contest.enter_library(map, pool, fields.clone(), make, read);
        contest.enter_library(all, pool, fields, || pathfinding::all, pathfinding::distances);
    }
}

/// The cost that a library `claimed`, if its `path` joins the query's ends at that cost; and
/// otherwise a cost that is never right.
fn checked(grid: &Grid, query: Query, claimed: u32, path: &[Point]) -> u32 {
    let [from, to] = query.ends();
    let step = |pair: &[Point]| {
        let is_next = grid.size().neighbours(pair[0]).any(|point| point == pair[1]);
        grid.cost(pair[1]).filter(|_| is_next)
    };
    let cost: Option<u32> = path.windows(2).map(step).sum();
    let is_right = (path.first(), path.last(), cost) == (Some(&from), Some(&to), Some(claimed));
    if is_right { claimed } else { u32::MAX }
}

/// The field in which each point costs what `cost` says.
fn field_of(grid: &Grid, cost: impl Fn(Point) -> Option<u32>) -> Distances {
    let mut field = Distances::new();
    field.reset(grid.size());
    for (point, cost) in grid.size().points().filter_map(|point| Some((point, cost(point)?))) {
        field.set(point, cost).expect("the point is the grid's own");
    }
    field
}

#[cfg(test)]
mod tests {
    use gridbreak::{Grid, Point, Query};
    use gridbreak_harness::{Contest, Ends, Pool, Race, Task};

    #[test]
    fn every_call_is_right_in_every_direction() {
        for (task, name) in
            [(Task::Route, "mixed"), (Task::Field, "mixed"), (Task::Route, "terrain")]
        {
            let (workload, size) = (name.parse().unwrap(), "23x17".parse().unwrap());
            let pool = Pool::generated_with_ends(task, workload, size, 1, 10, (Ends::Anywhere, 8))
                .unwrap();
            let mut contest = Contest::without_control(&pool, &crate::entrants()[1..2]);
            super::enter(&mut contest, &pool, super::names(task));
            let rows = Race::new().rounds(1).run(&mut [contest]).unwrap();
            assert_eq!(
                rows[1..].iter().map(|row| &row.solver).collect::<Vec<_>>(),
                super::names(task)
            );
        }
    }

    #[test]
    fn a_path_must_be_walkable_at_its_cost() {
        let grid: Grid = ".#.".parse().unwrap();
        let check = |claimed, columns: &[usize]| {
            let path: Vec<_> = columns.iter().map(|&x| Point::new(x, 0)).collect();
            super::checked(&grid, Query::corner_to_corner(grid.size()), claimed, &path)
        };
        assert_eq!(check(1, &[0, 1, 2]), 1);
        assert_eq!([check(0, &[0, 1, 2]), check(0, &[0, 2]), check(1, &[0, 1])], [u32::MAX; 3]);
    }
}

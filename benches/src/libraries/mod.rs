//! Outside libraries as reference rows, in the fastest calls that their APIs allow. Each reads the
//! grid's bytes in place, so it pays for no conversion, and leaves its result in its own form.

mod cardinal;
mod grid_search;
mod pathfinding;
mod plain_bfs;

use std::rc::Rc;
use std::time::Duration;

use gridbreak::{Dial, Distances, Grid, Point, Query, Solver, Source};
use gridbreak_harness::{Contest, Pool, Task};

/// One way to ask a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    AStar,
    Bidirectional,
    Dijkstra,
    Fringe,
    Cardinal,
    PlainBfs,
    DistanceMap,
    DijkstraAll,
}

impl Call {
    /// For a route. Those that are most often the fastest come first.
    pub(crate) const ROUTE: &[Self] =
        &[Self::AStar, Self::Bidirectional, Self::Dijkstra, Self::Fringe];
    /// For a route on floor and wall only.
    pub(crate) const MAPS: &[Self] = &[Self::Cardinal, Self::PlainBfs];
    const FIELD: &[Self] = &[Self::DistanceMap, Self::DijkstraAll];

    /// The calls that can do `task` on any grid.
    pub(crate) fn all_for(task: Task) -> &'static [Self] {
        match task {
            Task::Route => Self::ROUTE,
            Task::Field => Self::FIELD,
            _ => &[],
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::AStar => "grid_search_astar",
            Self::Bidirectional => "pathfinding_bidirectional",
            Self::Dijkstra | Self::DistanceMap => "grid_search",
            Self::Fringe => "pathfinding_fringe",
            Self::Cardinal => "grid_search_cardinal",
            Self::PlainBfs => "plain_bfs",
            Self::DijkstraAll => "pathfinding",
        }
    }
}

/// Enters some `calls`. Their right answers are Dial's, which the same contest holds against the
/// other variants'.
pub(crate) fn enter(contest: &mut Contest, pool: &Pool, calls: &[Call]) {
    let size = pool.case(0).expect("a pool has a case").0.size();
    let (costs, fields) = match pool.input().task {
        _ if calls.is_empty() => return,
        Task::Field => (Rc::default(), right_fields(pool)),
        _ => (right_costs(pool), Rc::default()),
    };
    for &call in calls {
        let (name, costs, fields) = (call.name(), Rc::clone(&costs), Rc::clone(&fields));
        macro_rules! enter {
            ($expected:expr, $search:expr, $read:expr) => {
                contest.enter_library(name, pool, $expected, move || $search, $read)
            };
        }
        match call {
            Call::AStar => enter!(costs, grid_search::astar(size), grid_search::walked),
            Call::Bidirectional => enter!(costs, pathfinding::bidirectional, pathfinding::walked),
            Call::Dijkstra => enter!(costs, grid_search::dijkstra(size), grid_search::walked),
            Call::Fringe => enter!(costs, pathfinding::fringe, pathfinding::walked),
            Call::Cardinal => enter!(costs, cardinal::sequential(size), cardinal::walked),
            Call::PlainBfs => enter!(costs, plain_bfs::search(size), plain_bfs::walked),
            Call::DistanceMap => {
                enter!(fields, grid_search::distance_map(size), grid_search::distances)
            }
            Call::DijkstraAll => enter!(fields, pathfinding::all, pathfinding::distances),
        }
    }
}

fn right_costs(pool: &Pool) -> Rc<[Option<u32>]> {
    let mut dial = Dial::new();
    pool.cases().map(|(grid, query)| query.solve(&mut dial, grid).ok().flatten()).collect()
}

fn right_fields(pool: &Pool) -> Rc<[Distances]> {
    let mut dial = Dial::new();
    let field = |(grid, query): (_, Query)| {
        let (mut field, source) = (Distances::new(), Source::free(query.ends()[0]));
        dial.field(grid, &[source], None, &mut field).expect("a pool's points are inside");
        field
    };
    pool.cases().map(field).collect()
}

/// Those of the `calls` that may be the fastest on `pool`, from one trial pass of each. A call is
/// stopped once it has taken half as long again as the best before it.
pub(crate) fn contenders(pool: &Pool, calls: &[Call]) -> Vec<Call> {
    let mut trial = Contest::empty(pool.input().clone());
    enter(&mut trial, pool, calls);
    let (mut limit, mut times) = (Duration::MAX, Vec::new());
    for &call in calls {
        let mut time = Duration::ZERO;
        for _ in pool.cases() {
            time += trial.time_alone(call.name(), 1).unwrap_or_else(|wrong| panic!("{wrong}"));
            if time > limit {
                break;
            }
        }
        limit = limit.min(time.mul_f64(1.5));
        times.push((call, time));
    }
    times.into_iter().filter(|&(_, time)| time <= limit).map(|(call, _)| call).collect()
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
    use gridbreak_harness::{Contest, Draw, Ends, Grids, Pool, Race, Task};

    use super::Call;

    #[test]
    fn every_call_is_right_in_every_direction() {
        for (task, name, calls) in [
            (Task::Route, "mixed", Call::ROUTE),
            (Task::Field, "mixed", Call::FIELD),
            (Task::Route, "terrain", Call::ROUTE),
            (Task::Route, "dungeon", Call::MAPS),
        ] {
            let (workload, size) = (name.parse().unwrap(), "23x17".parse().unwrap());
            let pool = Pool::new(
                task,
                Grids::Generated { workload, size, count: 10 },
                Some(Draw { ends: Ends::Anywhere, pairs: 8 }),
                1,
            )
            .unwrap();
            let mut contest = Contest::without_control(&pool, &crate::entrants()[1..2]);
            super::enter(&mut contest, &pool, calls);
            let rows = Race::new().rounds(1).run(&mut [contest]).unwrap();
            assert_eq!(
                rows[1..].iter().map(|row| row.solver.as_str()).collect::<Vec<_>>(),
                calls.iter().map(|call| call.name()).collect::<Vec<_>>()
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

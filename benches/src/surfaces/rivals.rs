//! Outside libraries on surfaces. Like ours, each has its map prepared before the clock starts.

use std::collections::HashMap;

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use gridbreak::Point;
use gridbreak::surface::{Rules, Surface, Travel};
use gridbreak_harness::{Contest, Question, Role, SurfacePool, Task};
use pathfinding::directed::astar::astar;
use pathfinding::directed::dijkstra::dijkstra_all;

const PATHFINDING: &str = "pathfinding";
const JUMP_POINTS: &str = "grid_pathfinding";

#[derive(Clone, Copy)]
pub(crate) enum Rival {
    Pathfinding,
    JumpPoints,
}

impl Rival {
    /// Those that can follow these `rules`.
    pub(crate) fn under(rules: Rules) -> &'static [Self] {
        if rules == super::JUMPING {
            &[Self::Pathfinding, Self::JumpPoints]
        } else {
            &[Self::Pathfinding]
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Pathfinding => PATHFINDING,
            Self::JumpPoints => JUMP_POINTS,
        }
    }

    pub(crate) fn enter(self, pool: &SurfacePool, contest: &mut Contest) {
        match self {
            Self::Pathfinding => enter_pathfinding(pool, contest),
            Self::JumpPoints => enter_jump_points(pool, contest),
        }
    }
}

/// `pathfinding` needs costs with a total order, and integers are its fastest. This many make 1.
const UNIT: f64 = (1_u64 << 36) as f64;

/// A node is one integer, which is the cheapest to hash. The row is in the high half.
fn node(point: Point) -> u32 {
    (point.y << 16 | point.x) as u32
}

fn point(node: u32) -> Point {
    Point::new(usize::from(node as u16), (node >> 16) as usize)
}

/// The neighbours of a node and their prices, by the very code that our heap uses, with no allocation.
#[inline(always)]
fn successors(surface: &Surface, at: u32) -> impl Iterator<Item = (u32, i64)> + use<> {
    let (mut steps, mut count) = ([(0, 0); 8], 0);
    surface.for_each_step(
        point(at),
        Travel::Away,
        #[inline(always)]
        |next, _, price| {
            if price.is_finite() {
                steps[count] = (node(next), (price * UNIT) as i64);
                count += 1;
            }
        },
    );
    steps.into_iter().take(count)
}

fn enter_pathfinding(pool: &SurfacePool, contest: &mut Contest) {
    if pool.input().task == Task::Field {
        let search = |it: &Question, found: &mut HashMap<u32, (u32, i64)>| {
            let surface = it.surface();
            *found = dijkstra_all(&node(it.starts[0].point), |&at| successors(surface, at));
        };
        return pool.enter_code(contest, PATHFINDING, Role::Library, search, |it, found| {
            let (extent, start) = (it.surface().extent(), it.starts[0].point);
            let cost =
                |at| found.get(&node(at)).map_or(f64::INFINITY, |&(_, cost)| cost as f64 / UNIT);
            (0..extent.cells())
                .map(|index| extent.point(index))
                .map(|at| if at == start { 0.0 } else { cost(at) })
                .collect()
        });
    }
    let search = |it @ Question { starts, goals, .. }: &Question,
                  found: &mut Option<(Vec<u32>, i64)>| {
        let surface = it.surface();
        let goal = goals[0];
        let least = surface.least_prices();
        let estimate = |&at: &u32| {
            let gap = |at: usize, goal: usize| f64::from(at.abs_diff(goal) as u32);
            (least.distance(gap(point(at).x, goal.x), gap(point(at).y, goal.y)) * UNIT) as i64
        };
        *found = astar(
            &node(starts[0].point),
            |&at| successors(surface, at),
            estimate,
            |&at| at == node(goal),
        );
    };
    pool.enter_code(contest, PATHFINDING, Role::Library, search, |_, found| {
        vec![found.as_ref().map_or(f64::INFINITY, |&(_, cost)| cost as f64 / UNIT)]
    });
}

/// Jump point search, for a pool of one map whose open cells all cost 1.
fn enter_jump_points(pool: &SurfacePool, contest: &mut Contest) {
    let surface = pool.questions()[0].surface();
    let extent = surface.extent();
    let mut map = PathingGrid::new(extent.width(), extent.height(), false);
    for at in (0..extent.cells())
        .map(|index| extent.point(index))
        .filter(|&at| surface.cost(at).is_none())
    {
        map.set(at.x as i32, at.y as i32, true);
    }
    // Without this it is no faster, and misses the shortest route more often.
    map.improved_pruning = false;
    map.generate_components();
    let search = move |it: &Question, found: &mut Option<Vec<grid_util::point::Point>>| {
        let [from, to] = [it.starts[0].point, it.goals[0]]
            .map(|at| grid_util::point::Point::new(at.x as i32, at.y as i32));
        *found = map.get_path_single_goal(from, to, false);
    };
    // A few of its routes are a little longer than the shortest.
    pool.tolerating(0.01).enter_code(contest, JUMP_POINTS, Role::Library, search, |it, found| {
        let diagonal = it.surface().rules().diagonal.unwrap_or(f64::INFINITY);
        let length =
            |path: &Vec<grid_util::point::Point>| {
                path.windows(2)
                    .map(|step| {
                        if step[0].x != step[1].x && step[0].y != step[1].y {
                            diagonal
                        } else {
                            1.0
                        }
                    })
                    .sum()
            };
        vec![found.as_ref().map_or(f64::INFINITY, length)]
    });
}

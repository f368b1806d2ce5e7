//! The contests on surfaces.

pub(crate) mod hierarchy;
mod rivals;

use std::num::NonZeroUsize;
use std::rc::Rc;
use std::time::Instant;

use gridbreak::surface::{Error, Router, Rules, Slope, Step, Surface};
use gridbreak::{Grid, Ground, Point, Route, Searcher, SimdLevel, Size, Variant, WALL};
use gridbreak_harness::{Contest, Draw, Ends, Origin, Question, Role, SurfacePool, Task};
use gridbreak_workloads::{Relief, Workload};

use crate::{Lineup, SEED};
pub(crate) use rivals::Rival;

/// The side of a raster, and of a map as in the Moving AI benchmarks.
const RASTER: usize = 1000;
const MAP: usize = 512;
const QUERIES: Draw = Draw { ends: Ends::Anywhere, pairs: 48 };

/// The entry for `auto` on a ground that it has prepared.
pub(crate) const PREPARED: &str = "prepared";

/// The rules of GIS and of scikit-image.
const GIS: Rules = Rules { cuts_corners: true, step: Step::Mean, ..Rules::OCTILE };
/// The only rules that `grid_pathfinding` has for diagonals.
pub(crate) const JUMPING: Rules =
    Rules { diagonal: Some(99.0 / 70.0), cuts_corners: true, ..Rules::OCTILE };

fn square(side: usize) -> Size {
    Size::new(side, side).expect("the size is within the limits")
}

/// What a raster has besides its costs.
#[derive(Clone, Copy)]
enum Extra {
    None,
    /// Hills of up to 1000 m, under cells of 30 m.
    Heights(Slope),
    /// A price of its own for each move from each cell.
    Moves,
}

/// One set for each task and rules.
pub fn lineups() -> Vec<Vec<Lineup>> {
    let maze = "maze".parse().expect("it is a standard workload");
    let maps = [Rules::OCTILE, JUMPING].map(|rules| {
        Workload::MAPS.iter().chain([&maze]).map(|&workload| map(workload, rules)).collect()
    });
    let rasters = [
        (Task::Field, GIS, Extra::None),
        (Task::Field, Rules { step: Step::Mean, ..Rules::default() }, Extra::None),
        (Task::Field, GIS, Extra::Heights(Slope::RWalk)),
        (Task::Field, GIS, Extra::Heights(Slope::Tobler)),
        (Task::Field, Rules { diagonal: Some(1.0), step: Step::Enter, ..GIS }, Extra::Moves),
        (Task::Field, Rules { any_angle: true, ..GIS }, Extra::None),
        (Task::Route, GIS, Extra::None),
    ];
    let rasters = rasters.map(|(task, rules, extra)| {
        Relief::ALL.map(|relief| raster(task, relief, rules, extra)).into()
    });
    maps.into_iter().chain(rasters).collect()
}

fn surface(relief: Relief, size: Size, rules: Rules, extra: Extra) -> Result<Surface, Error> {
    match extra {
        Extra::None => relief.surface(size, SEED, rules),
        Extra::Heights(slope) => {
            let hills = Relief::Hills.surface(size, SEED + 1, rules)?;
            let heights = hills.costs().iter().map(|cost| 10.0 * cost).collect();
            relief
                .surface(size, SEED, rules)?
                .with_spacing(&[30.0], &[30.0])?
                .with_heights(heights, slope)
        }
        Extra::Moves => {
            let mut prices = Vec::new();
            for seed in SEED..SEED + 9 {
                prices.extend(relief.surface(size, seed, rules)?.costs());
            }
            Surface::new(size.into(), vec![1.0; size.cells()], rules)?.with_moves(prices)
        }
    }
}

/// A field from the middle, or routes between any two cells.
fn raster(task: Task, relief: Relief, rules: Rules, extra: Extra) -> Lineup {
    let surface =
        move |side| surface(relief, square(side), rules, extra).expect("the rules are sound");
    // Slopes, prices on moves and any angle are held against our own heap, which follows them faster than a library would.
    let has_rivals = matches!(extra, Extra::None) && !rules.any_angle;
    let rivals = if has_rivals { Rival::under(rules) } else { &[] };
    let name = surface(1).name_of_rules();
    let name = if task == Task::Field {
        format!("field/{name}")
    } else {
        format!("route+recovery/{name}/anywhere")
    };
    lineup(format!("{name}/{}/{}", relief.name(), square(RASTER)), task, rivals, move || {
        let question = Question::between(
            &Rc::new(surface(RASTER).into()),
            [Point::new(RASTER / 2, RASTER / 2); 2],
        );
        let draw = (task == Task::Route).then_some(Draw { pairs: 8, ..QUERIES });
        SurfacePool::new(task, (relief.name(), Origin::Generated), vec![question], draw, SEED)
            .expect("a relief has no walls")
    })
}

/// Routes between open cells that cost 1, as in a scenario.
fn map(workload: Workload, rules: Rules) -> Lineup {
    let size = square(MAP);
    lineup(
        format!("route+recovery/{rules}/anywhere/{workload}/{size}"),
        Task::Route,
        Rival::under(rules),
        move || {
            let grid = workload.routes(size, SEED).next().expect("a workload has no end");
            routes_on(grid.grid(), (workload.name(), Origin::Generated), rules)
                .expect("a map has open cells")
        },
    )
}

/// Routes between the cells of a `grid` that are not walls, each of which costs 1.
pub(crate) fn routes_on(
    grid: &Grid,
    source: (&str, Origin),
    rules: Rules,
) -> anyhow::Result<SurfacePool> {
    let ground = Rc::new(Surface::of_map(grid, rules)?.into());
    let questions = vec![Question::between(&ground, [Point::default(); 2])];
    Ok(SurfacePool::new(Task::Route, source, questions, Some(QUERIES), SEED)?)
}

fn ours() -> impl Iterator<Item = (&'static str, Router)> {
    let router = |variant: Variant| Some(Router::new(variant.method()?, SimdLevel::default()));
    Variant::with_auto().filter_map(move |variant| Some((variant.name(), router(variant)?)))
}

fn lineup(
    id: String,
    task: Task,
    rivals: &'static [Rival],
    pool: impl Fn() -> SurfacePool + 'static,
) -> Lineup {
    let names = ours().map(|(name, _)| name).chain((task == Task::Route).then_some(PREPARED));
    let names = names.chain(rivals.iter().map(|rival| rival.name()));
    Lineup::new(id, names.map(String::from).collect(), move |_| contest(&pool(), rivals))
}

fn searcher() -> Searcher {
    Searcher::new(Variant::AUTO).threads(NonZeroUsize::MIN)
}

/// Enters the routes that a searcher finds on this `ground`, in place of the pool's one.
fn enter_searcher(
    pool: &SurfacePool,
    contest: &mut Contest,
    name: &str,
    role: Role,
    ground: Ground,
) {
    let mut searcher = searcher();
    // A searcher that fails leaves no answer, and so a wrong one.
    let search = move |it: &Question, route: &mut Option<Option<Route>>| {
        *route = searcher.route(&ground, it.starts.iter().copied(), &it.goals, None).ok();
    };
    pool.enter_code(contest, name, role, search, |_, route| {
        route.iter().map(|route| route.as_ref().map_or(WALL, |route| route.cost)).collect()
    });
}

pub(crate) fn enter_auto(pool: &SurfacePool, contest: &mut Contest, role: Role) {
    enter_searcher(
        pool,
        contest,
        Variant::AUTO.name(),
        role,
        Ground::clone(&pool.questions()[0].ground),
    );
    pool.note_picks(contest, Variant::AUTO.name());
}

/// Preparing is timed apart, as the median of three.
pub(crate) fn enter_prepared(pool: &SurfacePool, contest: &mut Contest) {
    let mut searcher = searcher();
    let mut tries = [(); 3].map(|()| {
        let ground = Ground::clone(&pool.questions()[0].ground);
        let began = Instant::now();
        searcher.prepare(&ground).expect("what it prepares fits in memory");
        (began.elapsed(), ground)
    });
    tries.sort_by_key(|&(time, _)| time);
    let [_, (time, ground), _] = tries;
    enter_searcher(pool, contest, PREPARED, Role::Chooser, ground);
    contest.note_preparing(time.as_nanos() as f64);
}

/// Our methods and some `rivals` for a `pool` on one surface.
pub(crate) fn contest(pool: &SurfacePool, rivals: &[Rival]) -> Contest {
    let mut contest = Contest::empty(pool.input().clone());
    for (name, router) in ours() {
        let role = if name == Variant::AUTO.name() { Role::Chooser } else { Role::Variant };
        if role == Role::Chooser && pool.input().task == Task::Route {
            enter_auto(pool, &mut contest, role);
            enter_prepared(pool, &mut contest);
        } else {
            pool.enter(&mut contest, name, role, router);
        }
    }
    for rival in rivals {
        rival.enter(pool, &mut contest);
    }
    contest
}

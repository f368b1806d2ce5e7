//! The contests on surfaces.

mod rivals;

use std::rc::Rc;

use gridbreak::surface::{Rules, Step};
use gridbreak::{Point, Size, Variant};
use gridbreak_harness::{Contest, Draw, Ends, Origin, Question, Role, SurfacePool, Task};
use gridbreak_workloads::{Relief, Workload};

use crate::{Lineup, SEED};

/// The side of a raster, and of a map as in the Moving AI benchmarks.
const RASTER: usize = 1000;
const MAP: usize = 512;
const QUERIES: Draw = Draw { ends: Ends::Anywhere, pairs: 48 };

/// The rules of GIS and of scikit-image.
const GIS: Rules = Rules { cuts_corners: true, step: Step::Mean, ..Rules::OCTILE };
/// The only rules that `grid_pathfinding` has for diagonals.
const JUMPING: Rules = Rules { diagonal: Some(99.0 / 70.0), cuts_corners: true, step: Step::Enter };

fn square(side: usize) -> Size {
    Size::new(side, side).expect("the size is within the limits")
}

/// One set for each task and rules.
pub fn lineups() -> Vec<Vec<Lineup>> {
    let fields = [GIS, Rules { step: Step::Mean, ..Rules::default() }]
        .map(|rules| Relief::ALL.map(|relief| raster(Task::Field, relief, rules)).into());
    let routes = Relief::ALL.map(|relief| raster(Task::Route, relief, GIS)).into();
    let maps = [Rules::OCTILE, JUMPING]
        .map(|rules| Workload::MAPS.iter().map(|&workload| map(workload, rules)).collect());
    maps.into_iter().chain(fields).chain([routes]).collect()
}

/// A field from the middle, or a route from corner to corner.
fn raster(task: Task, relief: Relief, rules: Rules) -> Lineup {
    let (size, start) = (square(RASTER), if task == Task::Field { RASTER / 2 } else { 0 });
    let name = if task == Task::Field { "field" } else { "route+recovery" };
    lineup(format!("{name}/{rules}/{}/{size}", relief.name()), rules, move || {
        let surface = Rc::new(relief.surface(size, SEED, rules).expect("the rules are sound"));
        let question = Question::between(&surface, [Point::new(start, start), size.bottom_right()]);
        SurfacePool::new(task, (relief.name(), Origin::Generated), vec![question], None, SEED)
            .expect("a relief has no walls")
    })
}

/// Routes between open cells that cost 1, as in a scenario.
fn map(workload: Workload, rules: Rules) -> Lineup {
    let size = square(MAP);
    lineup(format!("route+recovery/{rules}/anywhere/{workload}/{size}"), rules, move || {
        let surface =
            workload.surfaces(size, SEED, rules).flatten().next().expect("a map fits in memory");
        let questions = vec![Question::between(&Rc::new(surface), [Point::default(); 2])];
        SurfacePool::new(
            Task::Route,
            (workload.name(), Origin::Generated),
            questions,
            Some(QUERIES),
            SEED,
        )
        .expect("a map has open cells")
    })
}

fn lineup(id: String, rules: Rules, pool: impl Fn() -> SurfacePool + 'static) -> Lineup {
    let ours =
        || Variant::with_auto().filter_map(|variant| Some((variant.name(), variant.router()?)));
    let libraries =
        [rivals::PATHFINDING].into_iter().chain((rules == JUMPING).then_some(rivals::JUMP_POINTS));
    let names = ours().map(|(name, _)| name).chain(libraries).map(String::from).collect();
    Lineup::new(id, names, move |_| {
        let pool = pool();
        let mut contest = Contest::empty(pool.input().clone());
        for (name, router) in ours() {
            let role = if name == Variant::AUTO.name() { Role::Chooser } else { Role::Variant };
            pool.enter(&mut contest, name, role, router);
        }
        rivals::enter_pathfinding(&pool, &mut contest);
        if rules == JUMPING {
            rivals::enter_jump_points(&pool, &mut contest);
        }
        contest
    })
}

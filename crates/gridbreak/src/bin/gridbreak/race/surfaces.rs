//! The pools and the entrants of a race on surfaces, or on grids with several ends.

use std::num::NonZeroUsize;
use std::rc::Rc;

use anyhow::{Result, bail};
use gridbreak::{Field, Item, Reach, Searcher, SimdLevel, Variant, WALL};
use gridbreak_harness::{Contest, Question, Role, SurfacePool, Task};

use crate::input::ReadFlags;
use crate::question::scenario::Scenario;

/// A question for each of the `items`.
pub(super) fn questions(items: Vec<Item>, flags: &ReadFlags) -> Result<Vec<Question>> {
    let question = |item: Item| {
        let ends = flags.ends(&item)?;
        let starts = ends.charged(&item);
        let ground = match item {
            Item::Surface(case) => case.ground,
            grid => grid.ground()?.into_owned(),
        };
        Ok(Question { ground: Rc::new(ground), starts, goals: ends.goals })
    };
    items.into_iter().map(question).collect()
}

/// A query with an end on a wall takes no search, and is left out.
pub(super) fn of_scenario(Scenario { ground, mut queries }: Scenario) -> Vec<Question> {
    queries.retain(|ends| ends.iter().all(|&end| ground.cost(end).is_some()));
    let ground = Rc::new(ground);
    queries.into_iter().map(|ends| Question::between(&ground, ends)).collect()
}

/// Those of the `variants` that can answer the `pool`. `auto` is not ranked, unless it is alone. On a surface a
/// route is always found with its cells, and on grids if that is `with_route`.
pub(super) fn contest(
    pool: &SurfacePool,
    variants: &[Variant],
    simd: SimdLevel,
    with_route: bool,
) -> Result<Contest> {
    let grids: Option<Vec<_>> = pool.questions().iter().map(|it| it.ground.grid()).collect();
    let takes_it = |variant: &Variant| match &grids {
        Some(grids) => grids
            .iter()
            .all(|grid| grid.require_costs_up_to(variant.solver().highest_cost()).is_ok()),
        None => variant.method().is_some(),
    };
    let variants: Vec<_> = variants.iter().copied().filter(takes_it).collect();
    if variants.is_empty() {
        let takers = if grids.is_some() {
            "these costs, which only heap, dial"
        } else {
            "a surface, which only heap"
        };
        bail!(
            "{}: this has {takers}, sweep and auto search: add one to --solver",
            pool.input().workload.escape_debug()
        );
    }
    let mut input = pool.input().clone();
    input.recovery &= with_route || grids.is_none();
    let mut contest = Contest::empty(input);
    for variant in variants.iter().map(|variant| variant.with_simd(simd)) {
        let is_chooser = variant.name() == Variant::AUTO.name() && variants.len() > 1;
        let role = if is_chooser { Role::Chooser } else { Role::Variant };
        enter_searcher(pool, &mut contest, variant, role);
        if grids.is_none() {
            pool.note_picks(&mut contest, variant.name());
        }
    }
    Ok(contest)
}

/// A searcher that fails leaves no answer, and so a wrong one.
fn enter_searcher(pool: &SurfacePool, contest: &mut Contest, variant: Variant, role: Role) {
    let mut searcher = Searcher::new(variant).threads(NonZeroUsize::MIN);
    if pool.input().task == Task::Field {
        let search = move |it: &Question, field: &mut Field| {
            let _ =
                searcher.field_into(&it.ground, it.starts.iter().copied(), Reach::default(), field);
        };
        return pool.enter_code(contest, variant.name(), role, search, |_, field| {
            field.as_slice().to_vec()
        });
    }
    let with_route = contest.input().recovery;
    let search = move |Question { ground, starts, goals }: &Question, found: &mut Option<f64>| {
        let starts = starts.iter().copied();
        let cost = if with_route {
            searcher.route(ground, starts, goals, None).map(|route| route.map(|it| it.cost))
        } else {
            searcher.cost(ground, starts, goals)
        };
        *found = cost.ok().map(|cost| cost.unwrap_or(WALL));
    };
    pool.enter_code(contest, variant.name(), role, search, |_, found| Vec::from_iter(*found));
}

//! The pools and the entrants of a race on surfaces.

use std::rc::Rc;

use anyhow::{Result, bail};
use gridbreak::surface::{Rules, Surface};
use gridbreak::{Item, SimdLevel, SurfaceCase, Variant};
use gridbreak_harness::{Contest, Question, Role, SurfacePool};

use crate::input::ReadFlags;
use crate::question::scenario::Scenario;

/// A question for each of the `items`. Among surfaces, a grid is raced as one.
pub(super) fn questions(items: Vec<Item>, flags: &ReadFlags) -> Result<Vec<Question>> {
    let question = |item: Item| {
        let ends = flags.ends(&item)?;
        let case = match item {
            Item::Surface(case) => *case,
            Item::Grid(case) => SurfaceCase {
                surface: Surface::of_grid(case.grid(), Rules::default())?,
                query: case.query(),
                charges_start: case.charges_start(),
            },
        };
        Ok(Question {
            starts: ends.charged(&case),
            goals: ends.goals,
            surface: Rc::new(case.surface),
        })
    };
    items.into_iter().map(question).collect()
}

pub(super) fn of_scenario(Scenario { surface, queries }: Scenario) -> Vec<Question> {
    let surface = Rc::new(surface);
    queries.into_iter().map(|ends| Question::between(&surface, ends)).collect()
}

/// Those of the `variants` that search surfaces. `auto` is not ranked, unless it is alone.
pub(super) fn contest(
    pool: &SurfacePool,
    variants: &[Variant],
    simd: SimdLevel,
) -> Result<Contest> {
    let routers: Vec<_> =
        variants.iter().filter_map(|it| Some((it.name(), it.with_simd(simd).router()?))).collect();
    if routers.is_empty() {
        bail!(
            "{}: this is a surface, which only heap, sweep and auto search: add one to --solver",
            pool.input().workload.escape_debug()
        );
    }
    let (mut contest, is_alone) = (Contest::empty(pool.input().clone()), routers.len() == 1);
    for (name, router) in routers {
        let role =
            if name == Variant::AUTO.name() && !is_alone { Role::Chooser } else { Role::Variant };
        pool.enter(&mut contest, name, role, router);
    }
    Ok(contest)
}

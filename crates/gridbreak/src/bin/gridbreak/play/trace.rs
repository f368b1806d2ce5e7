//! All that the page shows of one board. `page/src/types.js` describes the same shapes.

use std::collections::HashMap;

use anyhow::Result;
use gridbreak::{
    Case, Distances, Grid, Plan, Point, Query, SimdLevel, Solver, Source, Variant, VisitLog,
};
use gridbreak_draw::Scene;
use serde::Serialize;

use super::board;
use crate::replay::{self, Replay};

#[derive(Serialize)]
pub(super) struct Trace {
    searches: Vec<Search>,
    /// The answer in words.
    summary: Vec<String>,
    routes: Vec<Vec<[usize; 2]>>,
    opened: Vec<[usize; 2]>,
    meeting: Option<[usize; 2]>,
    /// For a rescue, its three searches and their sum, on the grid inside a ring of floor.
    fields: Vec<Field>,
    text: String,
    flags: Option<String>,
}

#[derive(Serialize)]
struct Search {
    name: &'static str,
    cost: Option<u32>,
    nanoseconds: u128,
    /// Sets of cells, which all differ.
    groups: Vec<Vec<u32>>,
    /// For each visit, the number of its group.
    visits: Vec<usize>,
    tiling: Option<Tiling>,
}

#[derive(Serialize)]
struct Tiling {
    side: usize,
    offset: [usize; 2],
}

#[derive(Serialize)]
struct Field {
    title: String,
    costs: Vec<Option<u32>>,
}

fn xy(point: &Point) -> [usize; 2] {
    [point.x, point.y]
}

impl Trace {
    pub(super) fn of(case: &Case, simd: SimdLevel) -> Result<Self> {
        let searches = replay::record(case, &replay::all_variants(), simd)?;
        let solver = &mut *Variant::AUTO.with_simd(simd).solver();
        let plan = case.plan(solver)?;
        let mut scene = Scene::answer(case, plan.as_ref());
        if let Query::Rescue { prisoners } = case.query() {
            scene = scene
                .with_sum_of_fields(prisoners, |grid, start| whole_field(solver, grid, start))?;
        }
        let field = |(title, costs): (&str, &Distances)| Field {
            title: title.into(),
            costs: costs.size().points().map(|point| costs.get(point)).collect(),
        };
        let (text, flags) = board::text(case)?;
        Ok(Self {
            searches: searches.iter().map(Search::of).collect(),
            summary: scene.summary().to_vec(),
            routes: plan
                .iter()
                .flat_map(Plan::routes)
                .map(|it| it.iter().map(xy).collect())
                .collect(),
            opened: plan.iter().flat_map(Plan::doors).map(xy).collect(),
            meeting: plan.as_ref().and_then(Plan::meeting).as_ref().map(xy),
            fields: scene.fields().map(field).collect(),
            text,
            flags,
        })
    }
}

fn whole_field(
    solver: &mut dyn Solver,
    grid: &Grid,
    start: Point,
) -> Result<Distances, gridbreak::Error> {
    let mut field = Distances::new();
    solver.field(grid, &[Source::free(start)], None, &mut field)?;
    Ok(field)
}

impl Search {
    fn of(Replay { name, cost, time, log, tiling }: &Replay) -> Self {
        let (groups, visits) = without_repeats(log);
        let tiling = tiling.map(|it| Tiling { side: it.side, offset: xy(&it.offset) });
        Self { name, cost: *cost, nanoseconds: time.as_nanos(), groups, visits, tiling }
    }
}

/// The distinct groups of a `log`, and each visit's number among those. In a maze that saves most of a sweep's.
fn without_repeats(log: &VisitLog) -> (Vec<Vec<u32>>, Vec<usize>) {
    let (mut groups, mut numbers) = (Vec::new(), HashMap::new());
    let number_of = |group| {
        *numbers.entry(log.group(group)).or_insert_with_key(|cells| {
            groups.push(cells.to_vec());
            groups.len() - 1
        })
    };
    let renumbered: Vec<_> = (0..log.groups()).map(number_of).collect();
    (groups, log.visits().iter().map(|&group| renumbered[group]).collect())
}

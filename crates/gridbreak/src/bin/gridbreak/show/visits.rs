//! The scene of `--visits`: a panel for each solver's search.

use anyhow::{Context, Result, bail};
use gridbreak::{Case, Item, Searcher, SimdLevel, SurfaceTrace, TracedMethod, Variant};
use gridbreak_draw::{Playback, Scene};

use super::Args;
use crate::replay::{self, Replay};

impl Args {
    /// The picture of `--animate`.
    pub(super) fn animation(&self, item: &Item, simd: SimdLevel) -> Result<String> {
        let (Item::Grid(case), false) = (item, self.reading.has_many_ends()) else {
            bail!(
                "--animate plays a search between two ends on a grid, with whole costs and four neighbours"
            );
        };
        let mut variants = self.solver.clone();
        if variants.is_empty() {
            variants = replay::all_variants();
            variants
                .retain(|it| case.grid().require_costs_up_to(it.solver().highest_cost()).is_ok());
        }
        let replays = replay::record(case, &variants, simd)?;
        let plan = case.plan(&mut *Variant::AUTO.with_simd(simd).solver())?;
        let searches = replays.iter().map(|&Replay { name, time, ref log, tiling, .. }| Playback {
            name,
            time,
            log,
            tiling,
        });
        Ok(gridbreak_draw::animation(case, plan.as_ref(), &Vec::from_iter(searches)))
    }
    pub(super) fn scene_of_visits(&self, item: &Item, simd: SimdLevel) -> Result<Scene> {
        match item {
            Item::Grid(_) if self.reading.has_many_ends() => {
                bail!("on a grid, --visits traces a search between one start and one goal")
            }
            Item::Grid(case) => self.visits_on_grid(case, simd),
            Item::Surface(_) => self.visits_on_surface(item, simd),
        }
    }

    fn visits_on_grid(&self, case: &Case, simd: SimdLevel) -> Result<Scene> {
        let mut searches = Vec::new();
        for variant in self.variants() {
            let visits = Searcher::new(variant.with_simd(simd)).trace(case)?;
            searches
                .push((variant.name(), visits.context("this solver does not trace its visits")?));
        }
        Ok(Scene::visits(case, searches)?)
    }

    /// Each solver's search, and then that of `auto` with landmarks, if it would use any.
    fn visits_on_surface(&self, item: &Item, simd: SimdLevel) -> Result<Scene> {
        item.extent().size().context("it is too large to draw")?;
        let ends = self.reading.ends(item)?;
        let ground = item.ground()?;
        let trace = |searcher: &mut Searcher| {
            searcher.trace_on_surface(&ground, ends.charged(item), &ends.goals)
        };
        let mut searches = Vec::new();
        for variant in self.variants() {
            let SurfaceTrace { order, method } =
                trace(&mut Searcher::new(variant.with_simd(simd)))?;
            searches.push((
                if method == TracedMethod::JumpPoints {
                    "jump point search"
                } else {
                    variant.name()
                },
                order,
            ));
        }

        let mut auto = Searcher::new(Variant::AUTO.with_simd(simd));
        // Hub labels have no search to show.
        if ground.uniform().is_none_or(|uniform| uniform.labels_to_build().is_none()) {
            auto.prepare(&ground)?;
        }
        let prepared = trace(&mut auto)?;
        if prepared.method == TracedMethod::Landmarks {
            searches.push(("auto with landmarks", prepared.order));
        }
        let scene = Scene::visits_on_surface(ground.surface()?, searches)?;
        Ok(scene.with_ends(&ends.starts, &ends.named_goals))
    }
}

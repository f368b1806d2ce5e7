//! The scene of `--visits`: a panel for each solver's search.

use anyhow::{Context, Result, bail};
use gridbreak::{Case, Item, Searcher, SimdLevel, Variant};
use gridbreak_draw::Scene;

use super::Args;

impl Args {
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
        for variant in &self.solver {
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
        for variant in &self.solver {
            searches
                .push((variant.name(), trace(&mut Searcher::new(variant.with_simd(simd)))?.order));
        }

        let mut auto = Searcher::new(Variant::AUTO.with_simd(simd));
        auto.prepare(&ground)?;
        let prepared = trace(&mut auto)?;
        if prepared.used_landmarks {
            searches.push(("auto with landmarks", prepared.order));
        }
        let scene = Scene::visits_on_surface(ground.surface()?, searches)?;
        Ok(scene.with_ends(&ends.starts, &ends.named_goals))
    }
}

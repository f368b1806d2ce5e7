//! The scene of a case's answer, and with `--distances` of its field.

use anyhow::{Context, Result, bail};
use gridbreak::{
    Case, Error, Field, Grid, Ground, Item, Plan, Point, Query, Reach, Route, Searcher, Solution,
};
use gridbreak_draw::Scene;

use super::Args;
use crate::question::Endpoints;

impl Args {
    pub(super) fn scene_of_answer(&self, item: &Item, searcher: &mut Searcher) -> Result<Scene> {
        if let (Item::Grid(case), Query::Rescue { prisoners }) = (item, item.query()) {
            return self.scene_of_rescue(case, prisoners, searcher);
        }
        let ends = self.reading.ends(item)?;
        let ground = item.ground()?;
        let reach = Reach { limit: self.limit, ..Reach::default() };
        let field = match self.distances {
            true => Some(searcher.field(&ground, ends.charged(item), reach)?),
            false => None,
        };
        let mut route = || searcher.route(&ground, ends.charged(item), &ends.goals, None);
        let scene = match item {
            Item::Surface(_) => on_surface(&ground, route()?, field.as_ref())?,
            Item::Grid(case) if self.reading.has_many_ends() => {
                on_grid(&between_ends(case, route()?)?, &ends, field.as_ref(), searcher)?
            }
            Item::Grid(case) => on_grid(case, &ends, field.as_ref(), searcher)?,
        };
        Ok(scene.with_ends(&ends.starts, &ends.named_goals))
    }

    fn scene_of_rescue(
        &self,
        case: &Case,
        prisoners: [Point; 2],
        searcher: &mut Searcher,
    ) -> Result<Scene> {
        if self.limit.is_some() {
            bail!("--limit is for a route's field, but this case has prisoners to rescue");
        }
        let scene = match searcher.plan(&case.clone().into())? {
            Some(Solution::Plan(plan)) => Scene::answer(case, Some(&plan)),
            _ => Scene::answer(case, None),
        };
        if !self.distances {
            return Ok(scene);
        }
        let field = |grid: &Grid, start| {
            let field = searcher.field(&grid.clone().into(), [start], Reach::default())?;
            field.to_distances().ok_or(Error::Overflow)
        };
        scene.with_sum_of_fields(prisoners, field).context("cannot show the distances")
    }
}

/// The `case`, between the two ends of the `route` that won among many.
fn between_ends(case: &Case, route: Option<Route>) -> Result<Case> {
    let Some(Route { cells, .. }) = route else { return Ok(case.clone()) };
    let query = Query::Route { from: cells[0], to: cells[cells.len() - 1] };
    Ok(Case::new(case.grid().clone(), query)?.charge_start(case.charges_start()))
}

/// A picture with doors and whole numbers; or if a cost is too high for those, that of a surface.
fn on_grid(
    case: &Case,
    ends: &Endpoints,
    field: Option<&Field>,
    searcher: &mut Searcher,
) -> Result<Scene> {
    let item = Item::from(case.clone());
    let plan = match searcher.plan(&item)? {
        Some(Solution::Route(route)) => return on_surface(&*item.ground()?, Some(route), field),
        Some(Solution::Plan(plan)) => Some(plan),
        None => None,
    };
    let scene = Scene::answer(case, plan.as_ref());
    let Some(field) = field else { return Ok(scene) };
    match field.to_distances() {
        Some(distances) => Ok(scene.with_field(distances, &ends.starts)),
        None => on_surface(&*item.ground()?, plan.map(route_of), Some(field)),
    }
}

fn route_of(plan: Plan) -> Route {
    Route::new(plan.cost().into(), plan.into_routes().swap_remove(0))
}

fn on_surface(ground: &Ground, route: Option<Route>, field: Option<&Field>) -> Result<Scene> {
    Scene::of_surface(ground.surface()?, route, field).context("it is too large to draw")
}

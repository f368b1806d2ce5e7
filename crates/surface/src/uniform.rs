//! Routes on a uniform map, by the methods of [`gridbreak_uniform`]. Those know only lengths, and this gives them costs.

use gridbreak_core::recovery::Recovery;
use gridbreak_core::{Grid, Point};
use gridbreak_uniform::{HubLabels, JumpSearch, LabelSearch, Metric, Path, UniformMap};

use crate::target::ROUNDING;
use crate::{Error, Route, SearchParams, Start};

/// A [ground that is uniform](crate::Ground::uniform).
#[derive(Clone, Debug)]
pub struct UniformGround {
    pub(crate) map: UniformMap,
    /// With four neighbours, the same map as floor and walls.
    pub(crate) floor: Option<Grid>,
    pub(crate) metric: Metric,
    /// What a straight step costs.
    pub(crate) price: f64,
}

impl UniformGround {
    /// Whether it has eight neighbours.
    pub fn has_diagonals(&self) -> bool {
        self.floor.is_none()
    }

    /// How many hub labels preparing would make, or `None` if those are known not to fit.
    pub fn labels_to_build(&self) -> Option<usize> {
        HubLabels::may_fit(&self.map).then(|| HubLabels::count(&self.map))
    }

    pub(crate) fn set(&mut self, point: Point, is_open: bool) {
        self.map.set(point, is_open);
        if let Some(floor) = &mut self.floor {
            // The ground has checked the point.
            let _ = floor.set_byte(point, if is_open { Grid::FLOOR } else { Grid::WALL });
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.map.bytes() + self.floor.as_ref().map_or(0, |floor| floor.size().cells())
    }
}

/// What a search of a uniform map has found.
#[derive(Clone, Debug, PartialEq)]
pub enum UniformAnswer {
    /// The cheapest route, or that there is none within the limit. If its cells were not asked for, they may be left out.
    Final(Option<Route>),
    /// It is over the limit by so little that a sum step by step may not be. Only a [`Router`](crate::Router) can tell.
    AtTheLimit,
}

/// Finds routes on uniform maps. It owns its scratch memory, so reuse it.
///
/// | the map has | method |
/// |---|---|
/// | hub labels | those |
/// | eight neighbours | jump point search |
/// | four neighbours | the cheapest route has the fewest steps, and a grid's [`Recovery`] finds that across floor, 64 cells at a time |
#[derive(Debug, Default)]
pub struct UniformRouter {
    jumps: JumpSearch,
    labels: LabelSearch,
    recovery: Recovery,
}

impl UniformRouter {
    /// The cheapest route from a start of `params` to one of the `goals`, `with_cells` or not. It makes one search for each
    /// pair of those. Any `labels` must be of this `ground` as it is now.
    ///
    /// # Errors
    /// If a goal is outside.
    pub fn route(
        &mut self,
        ground: &UniformGround,
        labels: Option<&HubLabels>,
        params: &SearchParams,
        goals: &[Point],
        with_cells: bool,
    ) -> Result<UniformAnswer, Error> {
        let limit = params.limit * ROUNDING;
        let mut best: Option<Route> = None;
        for &goal in goals {
            params.extent.index(goal)?;
            for start in params.starts() {
                let route = self.between(ground, labels, start, goal, limit, with_cells);
                // As on a grid, the fewest steps break a tie.
                let key = |route: &Route| (route.cost, route.cells.len());
                if route
                    .as_ref()
                    .is_some_and(|route| best.as_ref().is_none_or(|best| key(route) < key(best)))
                {
                    best = route;
                }
            }
        }
        Ok(match best.filter(|route| route.cost <= limit) {
            Some(route) if route.cost > params.limit => UniformAnswer::AtTheLimit,
            route => UniformAnswer::Final(route),
        })
    }

    fn between(
        &mut self,
        UniformGround { map, floor, metric, price }: &UniformGround,
        labels: Option<&HubLabels>,
        start: Start,
        goal: Point,
        limit: f64,
        with_cells: bool,
    ) -> Option<Route> {
        let along = |path: &Path| Route {
            corners: None,
            cost: start.cost + price * path.length(*metric),
            cells: if with_cells { path.cells(*metric) } else { Vec::new() },
        };
        match (labels, floor) {
            (Some(labels), _) => self.labels.route(map, labels, start.point, goal).map(along),
            // The search across floor takes no limit.
            (None, Some(floor)) if limit.is_infinite() => {
                floor.cost(goal)?;
                let cells =
                    self.recovery.on_floor(floor, start.point, goal)?.into_routes().pop()?;
                Some(Route::new(start.cost + price * (cells.len() - 1) as f64, cells))
            }
            (None, _) => self
                .jumps
                .route(map, *metric, start.point, goal, (limit - start.cost) / price)
                .map(along),
        }
    }

    /// Makes a jump point search between two cells, to see what it takes.
    pub fn try_jumps(&mut self, ground: &UniformGround, [start, goal]: [Point; 2]) -> &JumpSearch {
        self.jumps.route(&ground.map, ground.metric, start, goal, f64::INFINITY);
        &self.jumps
    }
}

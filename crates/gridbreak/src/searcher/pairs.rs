//! Many pairs of a start and a goal, on one ground.

use std::sync::Mutex;

use gridbreak_core::workers::lock;
use gridbreak_core::{Error, Point};
use gridbreak_surface::{Ground, Prepared, Reach, Route, Travel, WALL, collect};

use super::dispatcher::Dispatcher;
use super::groups::{self, PairGroup, hub_and_other};
use super::{Searcher, policy};

impl Searcher {
    /// The least cost for each of some `pairs` of a start and a goal, with infinity where the goal is unreachable.
    ///
    /// Pairs with an end in common share a search. If there are enough others to repay it, it
    /// [prepares](Self::prepare) the ground for its own use, which changes no later answer.
    ///
    /// ```
    /// use gridbreak::{Grid, Ground, Point, Searcher};
    ///
    /// let road = Ground::from("1 2 3".parse::<Grid>()?);
    /// let (west, east) = (Point::new(0, 0), Point::new(2, 0));
    /// assert_eq!(Searcher::default().costs(&road, &[[west, east], [east, west]])?, [5.0, 3.0]);
    /// # Ok::<(), gridbreak::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn costs(&mut self, ground: &Ground, pairs: &[[Point; 2]]) -> Result<Vec<f64>, Error> {
        for &end in pairs.as_flattened() {
            ground.extent().index(end)?;
        }
        self.run(|dispatcher| {
            let groups = groups::group(pairs, ground)?;
            let alone = groups.iter().filter_map(|group| match group {
                PairGroup::Alone(index) => Some(pairs[*index]),
                PairGroup::Shared(..) => None,
            });
            let prepared = match Prepared::of(ground) {
                Some(prepared) => Some(prepared),
                None => dispatcher.prepared_for(ground, alone)?,
            };

            let costs = Mutex::new(collect(pairs.iter().map(|_| WALL))?);
            dispatcher.for_pairs(ground, pairs, groups.iter(), |dispatcher, group| {
                match group {
                    PairGroup::Alone(index) => {
                        let cost = dispatcher.cost_of_pair(ground, prepared, pairs[*index])?;
                        lock(&costs)[*index] = cost;
                    }
                    PairGroup::Shared(travel, indices) => {
                        let members = collect(indices.iter().map(|&index| pairs[index]))?;
                        let found =
                            dispatcher.costs_of_group(ground, prepared, &members, *travel)?;
                        let mut costs = lock(&costs);
                        for (&index, cost) in indices.iter().zip(found) {
                            costs[index] = cost;
                        }
                    }
                }
                Ok(())
            })?;
            Ok(std::mem::take(&mut *lock(&costs)))
        })
    }

    /// The [`route`](Self::route) for each of some `pairs` of a start and a goal.
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn routes(
        &mut self,
        ground: &Ground,
        pairs: &[[Point; 2]],
    ) -> Result<Vec<Option<Route>>, Error> {
        let prepared = Prepared::of(ground);
        let mut routes = collect(pairs.iter().map(|_| None))?;
        let jobs = pairs.iter().zip(&mut routes);
        self.run(|dispatcher| {
            dispatcher.for_pairs(ground, pairs, jobs, |dispatcher, (&[start, goal], route)| {
                let params = ground.params([start], Reach::default())?;
                *route = dispatcher.route(ground, prepared, &params, &[goal])?;
                Ok(())
            })
        })?;
        Ok(routes)
    }
}

impl Dispatcher {
    /// Does the `jobs` for some `pairs`, on several threads if there is enough to do.
    fn for_pairs<J>(
        &mut self,
        ground: &Ground,
        pairs: &[[Point; 2]],
        mut jobs: impl ExactSizeIterator<Item = J> + Send,
        work: impl Fn(&mut Self, J) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        if policy::are_worth_threads(pairs, ground.extent()) {
            self.for_each(jobs, work)
        } else {
            jobs.try_for_each(|job| work(self, job))
        }
    }

    pub(super) fn cost_of_pair(
        &mut self,
        ground: &Ground,
        prepared: Option<Prepared<'_>>,
        [start, goal]: [Point; 2],
    ) -> Result<f64, Error> {
        let params = ground.params([start], Reach::default())?;
        Ok(self.cost(ground, prepared, &params, &[goal])?.unwrap_or(WALL))
    }

    /// The costs of some `pairs` that have one hub. If all are near, a field with a limit is tried first.
    fn costs_of_group(
        &mut self,
        ground: &Ground,
        prepared: Option<Prepared<'_>>,
        pairs: &[[Point; 2]],
        travel: Travel,
    ) -> Result<Vec<f64>, Error> {
        let (hub, _) = hub_and_other(pairs[0], travel);
        let others = collect(pairs.iter().map(|&pair| hub_and_other(pair, travel).1))?;

        let furthest = pairs.iter().copied().max_by_key(|[start, goal]| start.steps_to(*goal));
        if let Some(furthest) = furthest.filter(|&pair| policy::is_near(pair, ground.extent())) {
            let limit =
                policy::LIMIT_FOR_NEAR_PAIRS * self.cost_of_pair(ground, prepared, furthest)?;
            let costs =
                self.costs_around(ground, hub, Reach { limit: Some(limit), travel }, &others)?;
            let is_final =
                |(&cost, &other): (&f64, &Point)| cost != WALL || ground.cost(other).is_none();
            if limit == WALL || costs.iter().zip(&others).all(is_final) {
                return Ok(costs);
            }
        }
        self.costs_around(ground, hub, Reach { limit: None, travel }, &others)
    }
}

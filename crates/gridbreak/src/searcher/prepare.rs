//! Making later routes faster.

use gridbreak_core::guard::{self, Halt};
use gridbreak_core::{Error, Point};
use gridbreak_surface::{Ground, Prepared};

use super::dispatcher::Dispatcher;
use super::{Searcher, policy};

impl Searcher {
    /// Makes later routes and costs on this `ground` faster. No cost changes, though a route may then take other cells.
    ///
    /// A [uniform map](Ground::uniform) gets hub labels, which any edit drops. On maps of games they take up to 25 bytes a
    /// cell, and the time of a few thousand routes.
    ///
    /// Any other ground gets landmarks, which an edit drops if it lowers a cost. They take as long as 20 to 35 fields, and up to
    /// 24 bytes a cell. So does a uniform map whose labels would take over 100 bytes a cell. Such a map and whole costs
    /// already have fast methods, so there the landmarks are kept only if some trial routes show a gain.
    ///
    /// A second call does nothing. Only `sweep` and `auto` use what is prepared; for another variant this does nothing. Nor
    /// does it with [any angle](crate::Rules::any_angle), whose searches cannot be guided.
    ///
    /// # Errors
    /// If there is no memory, or the work is stopped.
    pub fn prepare(&mut self, ground: &Ground) -> Result<(), Error> {
        if ground.is_prepared() || !policy::uses_preparation(self.dispatcher.variant) {
            return Ok(());
        }
        self.run(|dispatcher| Prepared::keep(ground, dispatcher.router_for_fields(ground)))
    }

    /// [Prepares](Self::prepare) a `ground` if the routes of these `pairs` would repay that, and there is the memory.
    ///
    /// # Errors
    /// If a point is outside, or the work is stopped.
    pub fn prepare_for(&mut self, ground: &Ground, pairs: &[[Point; 2]]) -> Result<(), Error> {
        match self.run(|dispatcher| dispatcher.prepared_for(ground, pairs.iter().copied()))? {
            // That has built it, so this only keeps it.
            Some(_) => self.prepare(ground),
            None => Ok(()),
        }
    }
}

impl Dispatcher {
    /// The `ground` as prepared for these `pairs` alone, if they repay that and there is the memory.
    ///
    /// What an earlier call has cached makes no difference to the decision. On real costs, landmarks may change a
    /// route's last bits, and so one question would change the answer to another.
    pub(super) fn prepared_for<'a>(
        &mut self,
        ground: &'a Ground,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) -> Result<Option<Prepared<'a>>, Error> {
        if !policy::uses_preparation(self.variant) || !self.repays_preparing(ground, pairs)? {
            return Ok(None);
        }
        // This guard is to go on without, if memory runs out. A stop is passed on.
        match guard::guarded(None, || Prepared::build(ground, self.router_for_fields(ground))) {
            Ok(Err(Error::OutOfMemory)) | Err(Halt::OutOfMemory) => {
                *self = Self::new(self.variant, self.threads);
                Ok(None)
            }
            outcome => outcome?,
        }
    }

    fn repays_preparing(
        &mut self,
        ground: &Ground,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) -> Result<bool, Error> {
        let count = pairs.clone().count();
        if count < policy::TRIAL_ROUTES {
            return Ok(false);
        }
        let stride = count / policy::TRIAL_ROUTES;
        let trials = pairs.clone().skip(stride / 2).step_by(stride).take(policy::TRIAL_ROUTES);
        if let Some(uniform) = ground.uniform()
            && let Some(labels) = uniform.labels_to_build()
        {
            let nodes: usize =
                trials.map(|pair| self.uniform_router().try_jumps(uniform, pair).nodes()).sum();
            return Ok(policy::labels_repay(
                labels,
                count,
                nodes as f64 / policy::TRIAL_ROUTES as f64,
            ));
        } else if ground.grid().is_some() {
            return Ok(policy::grid_repays(ground, pairs));
        }
        // No route searches more than one field, so too few need no trial.
        if !policy::surface_repays(ground, count as f64) {
            return Ok(false);
        }
        let router = self.router();
        let mut mean_share = 0.0;
        for [start, goal] in trials {
            router.route(ground.surface()?, [start], &[goal], None)?;
            mean_share += router.share_searched() / policy::TRIAL_ROUTES as f64;
        }
        Ok(policy::surface_repays(ground, mean_share * count as f64))
    }
}

//! Where a search does its work, for pictures.

use gridbreak_core::{Case, Distances, Error, Point, Size, Visits};
use gridbreak_surface::{Ground, Prepared, Reach, Start};

use super::{Searcher, policy};

/// Where the search for a route on a surface went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceTrace {
    /// For each cell that it reached, the number of that cell's window in the order of their first visits, from 1.
    pub order: Distances,
    /// Whether landmarks guided it.
    pub used_landmarks: bool,
}

impl Searcher {
    /// Where the variant's solver does its work on a `case`, or `None` if it has no [metered](crate::Solver::metered) twin.
    ///
    /// # Errors
    /// If the solver refuses the case, there is no memory, or the search is stopped.
    pub fn trace(&mut self, case: &Case) -> Result<Option<Visits>, Error> {
        self.run(|dispatcher| {
            case.solve(dispatcher.solver())?;
            Ok(case.query().trace(dispatcher.solver(), case.grid()))
        })
    }

    /// Where the search for a [`route`](Self::route) goes, if the `ground` is searched as a surface.
    ///
    /// # Errors
    /// As [`route`](Self::route), or if the ground is larger than a grid can be.
    pub fn trace_on_surface(
        &mut self,
        ground: &Ground,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
    ) -> Result<SurfaceTrace, Error> {
        let variant = self.dispatcher.variant;
        variant.method().ok_or(Error::OnlyGrids(variant.name()))?;
        let size = Size::new(ground.extent().width(), ground.extent().height())?;
        let params = ground.params(starts, Reach::default())?;
        let landmarks = Prepared::of(ground).filter(|prepared| {
            policy::uses_preparation(variant)
                && prepared.has_landmarks()
                && prepared.serves(&params, goals)
        });
        self.run(|dispatcher| {
            match landmarks {
                Some(prepared) => {
                    prepared.route(dispatcher.router(), params.starts(), goals, None)?
                }
                None => dispatcher.route_on_surface(ground, &params, goals)?,
            };
            let mut order = Distances::new();
            order.reset(size);
            for (cell, window) in dispatcher.router().reached() {
                if order.get(cell).is_none() {
                    order.set(cell, window)?;
                }
            }
            Ok(SurfaceTrace { order, used_landmarks: landmarks.is_some() })
        })
    }
}

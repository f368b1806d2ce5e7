//! Where a search does its work, for pictures.

use gridbreak_core::{Case, Distances, Error, Point, Size, Visits};
use gridbreak_surface::{Ground, Prepared, Reach, Start};

use super::Searcher;
use super::policy::{self, Strategy};

/// Where the search for a route on a surface went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SurfaceTrace {
    /// For each cell that it reached, the number of that cell's window in the order of their first visits, from 1. For jump
    /// point search, the number of each jump point.
    pub order: Distances,
    /// How it searched.
    pub method: TracedMethod,
}

/// How a [traced](SurfaceTrace) route was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TracedMethod {
    /// By the heap or the sweep alone.
    Plain,
    /// By the sweep, with landmarks.
    Landmarks,
    /// By jump point search.
    JumpPoints,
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

    /// Where the search for a [`route`](Self::route) goes, if the `ground` is searched as a surface. Hub labels make no
    /// search, so they are left unused.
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
        for &goal in goals {
            ground.extent().index(goal)?;
        }
        self.run(|dispatcher| {
            let mut order = Distances::new();
            order.reset(size);
            let mut note = |(cell, number)| {
                if order.get(cell).is_none() { order.set(cell, number) } else { Ok(()) }
            };
            let landmarks = Prepared::of(ground).filter(|it| matches!(it, Prepared::Landmarks(_)));
            let method = match policy::choose(variant, ground, landmarks, &params, goals)? {
                Strategy::Uniform(uniform) if uniform.has_diagonals() => {
                    for start in params.starts() {
                        let search =
                            dispatcher.uniform_router().try_jumps(uniform, [start.point, goals[0]]);
                        search.jump_points().zip(1..).try_for_each(&mut note)?;
                    }
                    return Ok(SurfaceTrace { order, method: TracedMethod::JumpPoints });
                }
                Strategy::Prepared(Prepared::Landmarks(guided)) => {
                    guided.route(dispatcher.router(), params.starts(), goals, None)?;
                    TracedMethod::Landmarks
                }
                _ => {
                    dispatcher.route_on_surface(ground, &params, goals)?;
                    TracedMethod::Plain
                }
            };
            dispatcher.router().reached().try_for_each(note)?;
            Ok(SurfaceTrace { order, method })
        })
    }
}

//! Preparing a ground: what to build, building it, and whether to keep it.
//!
//! Every decision here goes by counts and none by a clock, so a program gets the same routes on every run.

use std::borrow::Cow;

use gridbreak_core::{Grid, Point};
use gridbreak_uniform::HubLabels;

use super::Ground;
use crate::prepared::Preparation;
use crate::prepared::landmarks::{self, Landmarks};
use crate::{
    Error, Field, Reach, Route, Router, SearchParams, Start, Surface, UniformGround, UniformRouter,
};

/// The cells that are sampled, to find the largest component and the ends of trial routes.
const SAMPLES: usize = 1 << 10;
/// The fields that may be spent on finding the largest component.
const MOST_TRIES: usize = 4;
/// The routes on which a grid's landmarks are tried.
const TRIAL_ROUTES: usize = 16;
/// A grid's own solver is so fast that landmarks are kept only if their routes visit at most this share of the windows.
/// On 12 kinds of grid from 64x64 to 2000x2000, they were 0.4 to 1.5 times as fast as that solver above this share, 0.8
/// to 2.1 from 0.07 up to it, and 1.1 to 5.7 below that.
const MOST_SHARE_ON_A_GRID: f64 = 0.1;
/// On a uniform map, landmarks are kept only if their routes visit fewer windows than jump point search makes nodes, over
/// this number. With its repeated visits, a window took as long as 50 to 140 nodes, among 2 to 25% of walls.
const NODES_FOR_A_WINDOW: f64 = 64.0;
/// Hub labels take each pair of a start and a goal in turn. A search for them all takes as long as about so many.
const MOST_PAIRS_FOR_LABELS: usize = 64;

/// What was built to make a ground's routes faster. It borrows that ground, so no edit can come between the two.
#[derive(Clone, Copy, Debug)]
pub enum Prepared<'a> {
    /// Landmarks, which guide a [`Router`].
    Landmarks(Guided<'a>),
    /// The hub labels of a uniform map, for a [`UniformRouter`].
    Labels(&'a UniformGround, &'a HubLabels),
}

/// A surface with its landmarks.
#[derive(Clone, Copy, Debug)]
pub struct Guided<'a> {
    surface: &'a Surface,
    landmarks: &'a Landmarks,
}

impl<'a> Prepared<'a> {
    /// The fewest fields that landmarks take.
    pub const FEWEST_FIELDS: usize = 1 + landmarks::SYMMETRIC_FIELDS;

    /// What [`keep`](Self::keep) has left with a `ground`.
    #[inline]
    pub fn of(ground: &'a Ground) -> Option<Self> {
        ground.is_prepared().then(|| Self::cached(ground))?
    }

    #[inline]
    fn cached(ground: &'a Ground) -> Option<Self> {
        Some(match ground.preparation.get()?.as_ref()? {
            Preparation::Landmarks(landmarks) => {
                Self::Landmarks(Guided { surface: ground.surface.get()?, landmarks })
            }
            Preparation::Labels(labels) => Self::Labels(ground.uniform()?, labels),
        })
    }

    /// Prepares a `ground` for all later routes, which find the result with [`of`](Self::of).
    ///
    /// # Errors
    /// If there is no memory.
    pub fn keep(ground: &Ground, router: &mut Router) -> Result<(), Error> {
        Prepared::build(ground, router)?;
        if ground.preparation.get().is_some() {
            ground.is_prepared.get_or_init(|| ());
        }
        Ok(())
    }

    /// Prepares a `ground` for the caller alone, or gives `None` if that would not make its routes faster. The result
    /// is cached until the next edit, so it is always what a new ground with the same history would give.
    ///
    /// # Errors
    /// If there is no memory.
    pub fn build(ground: &'a Ground, router: &mut Router) -> Result<Option<Self>, Error> {
        if ground.preparation.get().is_none() && Self::fields_for_landmarks(ground).is_some() {
            let labels =
                ground.uniform().and_then(|uniform| HubLabels::new(&uniform.map, uniform.metric));
            let preparation = match labels {
                Some(labels) => Some(Preparation::Labels(labels)),
                None => useful_landmarks(ground, router)?.map(Preparation::Landmarks),
            };
            // If another thread was quicker, its result is the same.
            ground.preparation.get_or_init(|| preparation);
        }
        Ok(Self::cached(ground))
    }

    /// About how many fields it takes to make landmarks for a `ground` that is mostly one component. It is `None` for a
    /// grid with free floor, which is never prepared: its solvers take 32 cells at once, where a window takes 8. Nor is
    /// ground with any angle, whose routes cannot be guided.
    pub fn fields_for_landmarks(ground: &Ground) -> Option<usize> {
        let is_symmetric = match &ground.grid {
            Some(grid) if grid.as_bytes().contains(&Grid::FLOOR) => return None,
            Some(_) => ground.uniform().is_some(),
            None if ground.has_any_angle() => return None,
            None => ground.surface.get()?.is_symmetric(),
        };
        Some(1 + Landmarks::fields(is_symmetric))
    }

    /// Whether it helps a route with these `params` to these `goals`.
    #[inline]
    pub fn serves(self, params: &SearchParams, goals: &[Point]) -> bool {
        match self {
            Self::Landmarks(_) => goals.len() <= landmarks::MOST_GOALS,
            Self::Labels(..) => {
                params.starts().len().saturating_mul(goals.len()) <= MOST_PAIRS_FOR_LABELS
            }
        }
    }
}

impl Guided<'_> {
    /// [`Router::route`], but faster where it [serves](Prepared::serves). The cost is the same, and the cells may differ.
    ///
    /// # Errors
    /// As [`Router::route`].
    pub fn route(
        self,
        router: &mut Router,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        goals: &[Point],
        limit: Option<f64>,
    ) -> Result<Option<Route>, Error> {
        router.set_ends(self.surface, starts, goals, limit)?;
        router.route_between_ends(self.surface, Some(self.landmarks))
    }
}

/// The landmarks of a `ground`, unless its routes are faster without.
fn useful_landmarks(ground: &Ground, router: &mut Router) -> Result<Option<Landmarks>, Error> {
    let uniform = ground.uniform();
    // Among walls that are too scattered for hub labels, the search across floor goes almost straight to its goal.
    if uniform.is_some_and(|uniform| !uniform.has_diagonals()) {
        return Ok(None);
    }
    // A grid keeps a new surface only if that is of use.
    let surface = match ground.surface.get() {
        Some(surface) => Cow::Borrowed(surface),
        None => Cow::Owned(ground.surface_of_grid()?),
    };
    let mut field = std::mem::take(&mut router.field);
    search_largest_component(&surface, router, &mut field)?;
    let landmarks = Landmarks::new(&surface, &mut field, |landmark, travel, field| {
        router.field(&surface, landmark, Reach { limit: None, travel }, field)
    })?;
    router.field = field;

    let guided = Guided { surface: &surface, landmarks: &landmarks };
    let is_useful = if let Some(uniform) = uniform {
        let mut jumps = UniformRouter::default();
        let nodes =
            mean_of_trials(&surface, |pair| Ok(jumps.try_jumps(uniform, pair).nodes() as f64))?;
        let windows = share_searched(guided, router)? * router.field.windows() as f64;
        NODES_FOR_A_WINDOW * windows < nodes
    } else {
        ground.grid.is_none() || share_searched(guided, router)? <= MOST_SHARE_ON_A_GRID
    };
    if is_useful && let Cow::Owned(surface) = surface {
        ground.surface.get_or_init(|| surface);
    }
    Ok(is_useful.then_some(landmarks))
}

/// The mean share of the windows that the trial routes visit.
fn share_searched(guided: Guided<'_>, router: &mut Router) -> Result<f64, Error> {
    mean_of_trials(guided.surface, |[start, goal]| {
        guided.route(router, [start], &[goal], None)?;
        Ok(router.share_searched())
    })
}

/// The mean of a `measure` of the routes between some sampled cells.
fn mean_of_trials(
    surface: &Surface,
    mut measure: impl FnMut([Point; 2]) -> Result<f64, Error>,
) -> Result<f64, Error> {
    let ends: Vec<_> = open_samples(surface).take(2 * TRIAL_ROUTES).collect();
    let (starts, goals) = ends.split_at(ends.len() / 2);
    // In the same order, every goal would lie at one offset from its start.
    let measures =
        starts.iter().zip(goals.iter().rev()).map(|(&start, &goal)| measure([start, goal]));
    Ok(measures.sum::<Result<f64, _>>()? / starts.len().max(1) as f64)
}

fn open_samples(surface: &Surface) -> impl Iterator<Item = Point> {
    surface.extent().samples().take(SAMPLES).filter(|&cell| surface.cost(cell).is_some())
}

/// Fills `field` from some cell of the largest connected component that a few tries find.
fn search_largest_component(
    surface: &Surface,
    router: &mut Router,
    field: &mut Field,
) -> Result<(), Error> {
    let mut unreached: Vec<_> = open_samples(surface).collect();
    let mut best_start = None;
    let mut most_reached = 0;
    let mut field_is_best = false;
    for _ in 0..MOST_TRIES {
        if unreached.len() <= most_reached {
            break;
        }
        let start = unreached[0];
        router.field(surface, [start], Reach::default(), field)?;
        let before = unreached.len();
        unreached.retain(|&cell| field.get(cell).is_none());
        field_is_best = before - unreached.len() > most_reached;
        if field_is_best {
            most_reached = before - unreached.len();
            best_start = Some(start);
        }
    }
    if field_is_best { Ok(()) } else { router.field(surface, best_start, Reach::default(), field) }
}

//! Preparing a ground: what to build, building it, and whether to keep it.
//!
//! Every decision here goes by counts and none by a clock, so a program gets the same routes on every run.

use std::borrow::Cow;

use gridbreak_core::{Grid, Point};

use super::Ground;
use crate::prepared::Preparation;
use crate::prepared::floor::FloorMap;
use crate::prepared::landmarks::Landmarks;
use crate::{Error, Field, Reach, Route, Router, SearchParams, Start, Surface};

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

/// What preparing builds.
enum Recipe {
    /// For a map on which each step has this price.
    Floor(f64),
    Landmarks {
        is_symmetric: bool,
    },
}

/// A surface together with what was built to make its routes faster. It borrows their ground, so no edit can come
/// between the two.
#[derive(Clone, Copy, Debug)]
pub struct Prepared<'a> {
    surface: &'a Surface,
    preparation: &'a Preparation,
}

impl<'a> Prepared<'a> {
    /// The fewest fields that preparing takes.
    pub const FEWEST_FIELDS: usize = 2;

    /// What [`keep`](Self::keep) has left with a `ground`.
    #[inline]
    pub fn of(ground: &'a Ground) -> Option<Self> {
        Self::cached(ground).filter(|_| ground.is_prepared())
    }

    #[inline]
    fn cached(ground: &'a Ground) -> Option<Self> {
        Some(Self {
            surface: ground.surface.get()?,
            preparation: ground.preparation.get()?.as_ref()?,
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
        if ground.preparation.get().is_none()
            && let Some(recipe) = Recipe::for_ground(ground)
        {
            // A grid keeps a new surface only if that is of use.
            let surface = match ground.surface.get() {
                Some(surface) => Cow::Borrowed(surface),
                None => Cow::Owned(ground.surface_of_grid()?),
            };
            let preparation = recipe.build(&surface, router)?;
            let is_useful = ground.grid.is_none()
                || matches!(preparation, Preparation::Floor(_))
                || Prepared { surface: &surface, preparation: &preparation }
                    .share_searched(router)?
                    <= MOST_SHARE_ON_A_GRID;
            // If another thread was quicker, its results are the same.
            if is_useful && let Cow::Owned(surface) = surface {
                ground.surface.get_or_init(|| surface);
            }
            ground.preparation.get_or_init(|| is_useful.then_some(preparation));
        }
        Ok(Self::cached(ground))
    }

    /// About how many fields it takes to prepare a `ground` that is mostly one component; or `None` if there is
    /// nothing to build.
    pub fn fields_to_build(ground: &Ground) -> Option<usize> {
        Some(match Recipe::for_ground(ground)? {
            Recipe::Floor(_) => Self::FEWEST_FIELDS,
            Recipe::Landmarks { is_symmetric } => 1 + Landmarks::fields(is_symmetric),
        })
    }

    /// Whether it has landmarks. A map whose steps all cost the same, with four neighbours, needs none.
    pub fn has_landmarks(self) -> bool {
        matches!(self.preparation, Preparation::Landmarks(_))
    }

    /// Whether it helps a route with these `params` to these `goals`.
    #[inline]
    pub fn serves(self, params: &SearchParams, goals: &[Point]) -> bool {
        self.preparation.serves(params, goals)
    }

    /// [`Router::route`], but faster where it [serves](Self::serves). The cost is the same, and the cells may differ.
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
        router.route_between_ends(self.surface, Some(self.preparation))
    }

    /// The mean share of the windows that routes between sampled cells visit.
    fn share_searched(self, router: &mut Router) -> Result<f64, Error> {
        let ends: Vec<_> = open_samples(self.surface).take(2 * TRIAL_ROUTES).collect();
        let (starts, goals) = ends.split_at(ends.len() / 2);
        let mut sum = 0.0;
        // In the same order, every goal would lie at one offset from its start.
        for (&start, &goal) in starts.iter().zip(goals.iter().rev()) {
            self.route(router, [start], &[goal], None)?;
            sum += router.share_searched();
        }
        Ok(sum / starts.len().max(1) as f64)
    }
}

impl Recipe {
    /// `None` for a grid with free floor: its solvers take 32 cells at once, where a window takes 4.
    fn for_ground(ground: &Ground) -> Option<Self> {
        let (even_cost, is_symmetric, moves_as_a_grid) = match &ground.grid {
            Some(grid) if grid.as_bytes().contains(&Grid::FLOOR) => return None,
            Some(grid) => {
                let even_cost = even_cost(grid);
                (even_cost, even_cost.is_some(), true)
            }
            None => {
                let surface = ground.surface.get()?;
                let moves_as_a_grid = surface.is_plain() && surface.rules().diagonal.is_none();
                (surface.even_cost(), surface.is_symmetric(), moves_as_a_grid)
            }
        };
        let extent = ground.extent();
        // In a maze, landmarks are faster than the search across floor.
        let is_maze = || extent.is_maze(|point| ground.cost(point).is_some());
        Some(match even_cost {
            Some(price) if moves_as_a_grid && extent.size().is_some() && !is_maze() => {
                Self::Floor(price)
            }
            _ => Self::Landmarks { is_symmetric },
        })
    }

    fn build(self, surface: &Surface, router: &mut Router) -> Result<Preparation, Error> {
        let mut field = std::mem::take(&mut router.field);
        search_largest_component(surface, router, &mut field)?;
        let preparation = match self {
            Self::Floor(price) => Preparation::Floor(FloorMap::new(&field, price)?),
            Self::Landmarks { .. } => Preparation::Landmarks(Landmarks::new(
                surface,
                &mut field,
                |landmark, travel, field| {
                    router.field(surface, landmark, Reach { limit: None, travel }, field)
                },
            )?),
        };
        router.field = field;
        Ok(preparation)
    }
}

/// The cost of every open cell of a `grid`, if they all have the same.
fn even_cost(grid: &Grid) -> Option<f64> {
    let first =
        grid.as_bytes().iter().copied().find(|&byte| byte != Grid::WALL).unwrap_or(Grid::DOOR);
    // With no exit inside a row, the loop becomes vectors.
    let is_even = |row: &[u8]| {
        row.iter().fold(true, |all, &byte| all & ((byte == first) | (byte == Grid::WALL)))
    };
    grid.rows().all(is_even).then_some(first.into())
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

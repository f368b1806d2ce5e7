//! When landmarks are worth making.

use std::time::Instant;

use gridbreak_core::{Grid, Point};
use gridbreak_surface::{Error, Ground, Rules, Surface};

use super::Searcher;
use super::pairs::share;

/// The routes that are tried, to see how much a search takes.
const TRIALS: usize = 8;
/// The share of a route's time that preparing saves: from 0.4 on small open maps to 0.9 on rasters.
const SAVED: f64 = 0.5;
/// A grid's solver covers a cell in a quarter of the time that a landmark's field takes. This is twice that, as the
/// landmarks may yet lose their race: the work in vain is then under a quarter of the whole.
const GRID_SPEED: f64 = 8.0;
/// For the cost alone, landmarks are 2 to 5 times as fast as a grid's solver at 1000x1000, and level with it at 300x300.
const FEWEST_CELLS_FOR_LANDMARKS: usize = 1 << 19;
/// The fields that it takes to prepare a plain map, which needs no landmarks.
const LEAST_PRICE: f64 = 2.0;

impl Searcher {
    /// Makes later routes and costs on this `ground` faster, by giving it landmarks. No cost changes, and an edit
    /// that lowers one drops them. It takes as long as 20 to 35 fields, and up to 24 bytes a cell. A map whose steps
    /// all cost the same, with four neighbours, gets a grid of its floor instead, in the time of one or two fields.
    ///
    /// Whole costs already have fast solvers, so there the result is kept only if it wins a short race.
    /// Only `sweep` and `auto` use them; for another variant this does nothing.
    ///
    /// # Errors
    /// If there is no memory, or the work is stopped.
    pub fn prepare(&mut self, ground: &Ground) -> Result<(), Error> {
        if ground.is_prepared() || !self.takes_landmarks() {
            return Ok(());
        }
        self.guarded(|this| {
            let Some(grid) = ground.grid() else {
                return this.router_for_fields(ground)?.prepare(ground.surface()?);
            };
            // Among doors of cost 0 and 1, the tiles take 32 cells where a window takes 4.
            if grid.least_cost() == 0 {
                return Ok(());
            }
            let surface = Surface::of_grid(grid, Rules::default())?;
            this.router_for_fields(ground)?.prepare(&surface)?;
            if this.wins(&surface, grid)? {
                ground.adopt(surface);
            }
            Ok(())
        })
    }

    /// Whether a prepared `surface` finds routes clearly faster than its `grid`.
    fn wins(&mut self, surface: &Surface, grid: &Grid) -> Result<bool, Error> {
        let open =
            surface.extent().scattered().take(1 << 10).filter(|&cell| grid.cost(cell).is_some());
        let ends: Vec<_> = open.take(4 * TRIALS).collect();
        let (starts, goals) = ends.split_at(ends.len() / 2);
        let mut seconds = [0.0; 2];
        // The first pair only warms both.
        for (trial, (&from, &to)) in starts.iter().zip(goals.iter().rev()).enumerate() {
            let began = Instant::now();
            let overflows = self.solver().plan(grid, &[from], &[to]).is_err();
            let on_grid = began.elapsed();
            self.router()?.route(surface, [from], &[to], None)?;
            if overflows {
                return Ok(true);
            } else if trial > 0 {
                seconds[0] += on_grid.as_secs_f64();
                seconds[1] += (began.elapsed() - on_grid).as_secs_f64();
            }
        }
        Ok(seconds[0] > 1.5 * seconds[1])
    }

    /// [Prepares](Self::prepare) a `ground` if the routes of these `pairs` would repay that, and there is the memory.
    /// It goes by counts of cells, so the decision is the same on every machine.
    ///
    /// # Errors
    /// If a point is outside, or the work is stopped.
    pub fn prepare_if_it_pays(
        &mut self,
        ground: &Ground,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) -> Result<(), Error> {
        if ground.is_prepared() || !self.takes_landmarks() {
            return Ok(());
        }
        let outcome = self.guarded(|this| {
            let pays = match ground.grid() {
                Some(grid) => pays_on_grid(grid, pairs)?,
                None => this.pays_on_surface(ground.surface()?, pairs)?,
            };
            if pays { this.prepare(ground) } else { Ok(()) }
        });
        if outcome == Err(Error::OutOfMemory) { Ok(()) } else { outcome }
    }

    /// It tries a few of the `pairs`, to see how much they search.
    fn pays_on_surface(
        &mut self,
        surface: &Surface,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) -> Result<bool, Error> {
        let count = pairs.clone().count();
        let price = surface.fields_to_prepare() as f64;
        if count < TRIALS || SAVED * count as f64 <= price {
            return Ok(false);
        }
        let mut searched = 0.0;
        for [start, goal] in pairs.skip(count / TRIALS / 2).step_by(count / TRIALS).take(TRIALS) {
            self.router()?.route(surface, [start], &[goal], None)?;
            searched += self.router()?.share_searched() / TRIALS as f64;
        }
        Ok(SAVED * searched * count as f64 > price)
    }
}

/// It guesses how much the `pairs` search from how far apart their ends are.
fn pays_on_grid(grid: &Grid, pairs: impl Iterator<Item = [Point; 2]>) -> Result<bool, Error> {
    let searched: f64 = pairs.map(|pair| share(pair, grid.size().into())).sum();
    let fields_saved = SAVED * searched / GRID_SPEED;
    if grid.least_cost() == 0 || fields_saved <= LEAST_PRICE {
        return Ok(false);
    }
    let price = Surface::of_grid(grid, Rules::default())?.fields_to_prepare() as f64;
    Ok(price <= LEAST_PRICE
        || grid.size().cells() >= FEWEST_CELLS_FOR_LANDMARKS && fields_saved > price)
}

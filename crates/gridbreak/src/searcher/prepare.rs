//! When landmarks are worth making.

use std::time::Instant;

use gridbreak_core::{Grid, Point};
use gridbreak_surface::{Error, Ground, Rules, Surface};

use super::Searcher;

/// The routes that are tried, to see how much a search takes.
const TRIALS: usize = 8;
/// The share of a route's time that landmarks save: from 0.4 on open maps to 0.8 on rasters.
const SAVED: f64 = 0.5;

impl Searcher {
    /// Makes later routes and costs on this `ground` faster, by giving it landmarks. No cost changes, and an edit
    /// that lowers one drops them. It takes as long as 17 to 33 fields, and up to 18 bytes a cell.
    ///
    /// Whole costs already have fast solvers, so there the landmarks are kept only if they win a short race.
    /// Only `sweep` and `auto` use them; for another variant this does nothing.
    ///
    /// # Errors
    /// If there is no memory, or the work is stopped.
    pub fn prepare(&mut self, ground: &Ground) -> Result<(), Error> {
        if ground.is_prepared() || !self.takes_landmarks() {
            return Ok(());
        }
        self.guarded(|this| {
            if let Some(grid) = ground.grid() {
                // Among doors of cost 0 and 1, the tiles take 32 cells where a window takes 4.
                if grid.least_cost() == 0 {
                    return Ok(());
                }
                let surface = Surface::of_grid(grid, Rules::default())?;
                this.router_for_fields(ground)?.prepare(&surface)?;
                if !this.wins(&surface, grid)? || ground.adopt(surface) {
                    return Ok(());
                }
            }
            this.router_for_fields(ground)?.prepare(ground.surface()?)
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

    /// [Prepares](Self::prepare) a surface if the routes of these `pairs` would repay that, as far as a few tell.
    /// It counts cells, so the decision is the same on every machine.
    ///
    /// # Errors
    /// As [`cost`](Self::cost).
    pub fn prepare_if_it_pays(
        &mut self,
        ground: &Ground,
        pairs: impl Iterator<Item = [Point; 2]> + Clone,
    ) -> Result<(), Error> {
        let count = pairs.clone().count();
        if ground.grid().is_some() || ground.is_prepared() || !self.takes_landmarks() {
            return Ok(());
        }
        let surface = ground.surface()?;
        let price = surface.fields_to_prepare() as f64;
        if SAVED * count as f64 <= price {
            return Ok(());
        }
        self.guarded(|this| {
            let mut searched = 0.0;
            for [start, goal] in pairs.skip(count / TRIALS / 2).step_by(count / TRIALS).take(TRIALS)
            {
                this.router()?.route(surface, [start], &[goal], None)?;
                searched += this.router()?.share_searched() / TRIALS as f64;
            }
            if SAVED * searched * count as f64 > price { this.prepare(ground) } else { Ok(()) }
        })
    }
}

//! Costs that are a grid where that will do, and a surface where it will not.

pub(crate) mod bytes;
pub mod from_field;
pub(crate) mod prepare;
mod runs;
pub(crate) mod tree;
mod uniformity;

use std::sync::OnceLock;

use gridbreak_core::{Grid, Point, guard};

use crate::params::Version;
use crate::prepared::Preparation;
use crate::{Error, Extent, Reach, Rules, SearchParams, Start, Surface, WALL, cost_of, surface};
use bytes::byte_of;
use uniformity::Uniformity;

/// Some costs and their rules, ready to be searched and edited. Any number of threads may search it at once.
///
/// Whole costs up to 254 under the default [`Rules`] are held as a [`Grid`], for the byte kernels. A [`Surface`]
/// is made when a question or an edit needs one. Both give the same cost for every route.
#[derive(Clone, Debug)]
pub struct Ground {
    /// At least one of these two is there, and an edit goes to both.
    grid: Option<Grid>,
    surface: OnceLock<Surface>,
    /// With no grid, the index of a cell whose cost fitted no byte when they were last scanned.
    not_a_byte: usize,
    version: Version,
    /// Whether it is a uniform map, once that has been asked.
    uniformity: OnceLock<Uniformity>,
    /// What preparing built, or `None` if that turned out to be of no use.
    preparation: OnceLock<Option<Preparation>>,
    /// Set if the user asked for that. Otherwise it is only a cache, which no route may use and no edit keeps.
    is_prepared: OnceLock<()>,
}

impl From<Grid> for Ground {
    fn from(grid: Grid) -> Self {
        Self::holding(Some(grid), OnceLock::new())
    }
}

impl From<Surface> for Ground {
    fn from(surface: Surface) -> Self {
        let mut ground = Self::holding(None, surface.into());
        ground.make_grid_if_it_fits();
        ground
    }
}

/// Two are equal if their costs and their rules are, whatever has been asked of them.
impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && (self.grid.is_some() || self.surface == other.surface)
    }
}

impl Ground {
    fn holding(grid: Option<Grid>, surface: OnceLock<Surface>) -> Self {
        Self {
            grid,
            surface,
            not_a_byte: 0,
            version: Version::of_new_ground(),
            uniformity: OnceLock::new(),
            preparation: OnceLock::new(),
            is_prepared: OnceLock::new(),
        }
    }

    /// The ground for some `numbers`, row by row, each of which is read as [`cost_of`] says. For cell sizes,
    /// slopes or moves, make one `from` a [`Surface`].
    ///
    /// # Errors
    /// As [`Surface::new`].
    pub fn new(extent: Extent, numbers: Vec<f64>, rules: Rules) -> Result<Self, Error> {
        let mut not_a_byte = 0;
        if let Some(size) = extent.size().filter(|_| rules == Rules::default()) {
            match bytes::to_grid(size, &numbers) {
                Ok(grid) => return Ok(grid.into()),
                Err(index) => not_a_byte = index,
            }
        }
        Ok(Self { not_a_byte, ..Self::holding(None, Surface::new(extent, numbers, rules)?.into()) })
    }

    /// The ground for costs that are bytes already.
    ///
    /// # Errors
    /// As [`Surface::new`], or if there is no memory.
    pub fn of_grid(grid: Grid, rules: Rules) -> Result<Self, Error> {
        if rules == Rules::default() {
            Ok(grid.into())
        } else {
            Surface::of_grid(&grid, rules).map(Self::from)
        }
    }

    /// A clone.
    ///
    /// # Errors
    /// If there is no memory, where `clone` would abort.
    pub fn try_clone(&self) -> Result<Self, Error> {
        let grid = self.grid.as_ref().map_or(0, |grid| grid.size().cells());
        let surface = self.surface.get().map_or(0, Surface::bytes);
        let preparation =
            self.preparation.get().and_then(Option::as_ref).map_or(0, Preparation::bytes);
        let map = self.uniformity.get().map_or(0, Uniformity::bytes);
        guard::try_allocate::<u8>(grid + surface + map + preparation)?;
        Ok(self.clone())
    }

    /// Its grid, if its costs and its rules allow one.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// Gives up its grid, if it has one, and otherwise itself.
    ///
    /// # Errors
    /// If it has none.
    #[allow(clippy::result_large_err, reason = "it hands back what it was given")]
    pub fn into_grid(self) -> Result<Grid, Self> {
        if let Some(grid) = self.grid { Ok(grid) } else { Err(self) }
    }

    /// Its surface, which a grid gets when it is first asked for.
    ///
    /// # Errors
    /// If there is no memory.
    #[inline]
    pub fn surface(&self) -> Result<&Surface, Error> {
        match self.surface.get() {
            Some(surface) => Ok(surface),
            // If another thread is quicker, its surface is the same.
            None => self.surface_of_grid().map(|surface| self.surface.get_or_init(|| surface)),
        }
    }

    /// A new surface with the costs of its grid.
    ///
    /// A*'s heuristic rests on the least cost that a surface has ever had, and decides between routes that tie. So
    /// this takes the least that the grid has ever had: then it does not matter which question made it, or when.
    fn surface_of_grid(&self) -> Result<Surface, Error> {
        let grid = self.grid.as_ref().ok_or(Error::Empty)?;
        let mut surface = Surface::of_grid(grid, Rules::default())?;
        surface.least_cost = grid.least_cost().into();
        Ok(surface)
    }

    /// Whether it has been prepared for its routes, and no edit has undone that.
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.is_prepared.get().is_some()
    }

    /// Whether its rules have [any angle](Rules::any_angle).
    #[inline]
    pub fn has_any_angle(&self) -> bool {
        self.surface.get().is_some_and(|surface| surface.rules().any_angle)
    }

    /// The width and the height.
    #[inline]
    pub fn extent(&self) -> Extent {
        match &self.grid {
            Some(grid) => grid.size().into(),
            None => self.surface.get().map_or(Extent::NO_CELLS, Surface::extent),
        }
    }

    /// The cost of the cell at `point`, or `None` for a wall and outside.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<f64> {
        match &self.grid {
            Some(grid) => grid.cost(point).map(f64::from),
            None => self.surface.get()?.cost(point),
        }
    }

    /// Gives one cell a new cost, which is read as [`cost_of`] says.
    ///
    /// # Errors
    /// As [`edit`](Self::edit).
    pub fn set(&mut self, point: Point, number: f64) -> Result<(), Error> {
        self.edit([(point, number)])
    }

    /// Gives some cells new costs: all of them, or if that fails none.
    ///
    /// # Errors
    /// If a point is outside, sums of a cost could overflow, or there is no memory.
    pub fn edit(
        &mut self,
        edits: impl IntoIterator<Item = (Point, f64), IntoIter: Clone>,
    ) -> Result<(), Error> {
        let extent = self.extent();
        let edits = edits.into_iter().map(|(point, number)| (point, cost_of(number)));
        let longest_step = self.surface.get().map_or(1.0, |surface| surface.longest_step);
        let mut are_bytes = true;
        for (point, cost) in edits.clone() {
            extent.index(point)?;
            surface::require_no_overflow(cost, longest_step, extent)?;
            are_bytes &= byte_of(cost).is_some();
        }
        if !are_bytes {
            self.surface()?;
            self.grid = None;
        }
        let mut has_changed = false;
        for (point, cost) in edits {
            let old = self.put(point, cost)?;
            if old != cost {
                has_changed = true;
                self.update_uniformity(point, old, cost);
                self.update_preparation(old, cost);
            }
        }
        if has_changed {
            self.mark_edited();
        }
        self.make_grid_if_it_fits();
        Ok(())
    }

    /// Writes a `cost` that has been validated. Returns the old one, or this one if the cell cannot change.
    #[inline]
    fn put(&mut self, point: Point, cost: f64) -> Result<f64, Error> {
        let mut old = cost;
        if let Some(surface) = self.surface.get_mut() {
            old = surface.put(surface.extent().index(point)?, cost);
        }
        if let (Some(grid), Some(byte)) = (&mut self.grid, byte_of(cost)) {
            old = grid.cost(point).map_or(WALL, f64::from);
            grid.set_byte(point, byte)?;
        }
        Ok(old)
    }

    /// Keeps what the user prepared if it is still valid, and drops anything else.
    #[inline]
    fn update_preparation(&mut self, old: f64, new: f64) {
        let may_keep = self.is_prepared() && new > old;
        let is_kept = match self.preparation.get_mut() {
            None => return,
            Some(Some(Preparation::Landmarks(_))) => may_keep,
            Some(Some(Preparation::Labels(_))) => false,
            // A higher cost does not make landmarks useful on a grid.
            Some(None) => may_keep && self.grid.is_some(),
        };
        if !is_kept {
            self.preparation.take();
            self.is_prepared.take();
        }
    }

    /// Makes every field so far older than an edit. That is for a copy of a ground that had one.
    pub fn mark_edited(&mut self) {
        self.version = self.version.edited();
    }

    /// Whether any cost has changed since it was made.
    pub fn is_edited(&self) -> bool {
        self.version.edit != self.version.ground
    }

    /// Makes a grid of the surface, if it can be one. While one cell is known to fit no byte, that takes no scan.
    fn make_grid_if_it_fits(&mut self) {
        if let (None, Some(surface)) = (&self.grid, self.surface.get())
            && surface.is_plain()
            && surface.rules() == Rules::default()
            && byte_of(surface.costs()[self.not_a_byte]).is_some()
            && let Some(size) = surface.extent().size()
        {
            match bytes::to_grid(size, surface.costs()) {
                Ok(grid) => self.grid = Some(grid),
                Err(index) => self.not_a_byte = index,
            }
        }
    }

    /// Validates the `starts` and the `reach` of a search, and notes which costs it is a search of.
    ///
    /// # Errors
    /// If a start is outside, its cost or the limit is no cost, or there is no memory.
    pub fn params(
        &self,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
    ) -> Result<SearchParams, Error> {
        let mut params = SearchParams::default();
        let is_causal = self.surface.get().is_none_or(Surface::is_causal);
        params.set(self.extent(), starts, reach, is_causal, |point| self.cost(point).is_some())?;
        params.version = Some(self.version);
        Ok(params)
    }
}

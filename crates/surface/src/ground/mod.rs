//! Costs that are a grid where that will do, and a surface where it will not.

mod bytes;
mod recall;
mod runs;
mod tree;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use gridbreak_core::{Grid, Point};

use crate::{Error, Extent, Origin, Reach, Rules, Start, Surface, WALL, cost_of, surface};
pub use bytes::{byte_of, cost_of_byte};
pub use tree::{Tree, way_back};

/// Some costs and their rules, ready to be searched and edited. Any number of threads may search it at once.
///
/// Whole costs up to 254 under the default [`Rules`] are held as a [`Grid`], for the byte kernels. A [`Surface`]
/// is made when a question or an edit needs one. Both give the same cost for every route.
#[derive(Clone, Debug)]
pub struct Ground {
    /// At least one of these two is there, and an edit goes to both.
    grid: Option<Grid>,
    surface: OnceLock<Surface>,
    /// With no grid, a cell that fitted no byte when they were last looked through.
    misfit: usize,
    version: Version,
}

/// Which costs a field was found on. Each number is used only once in a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    /// That of the ground when it was made, and after its last edit.
    first: u64,
    latest: u64,
}

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl From<Grid> for Ground {
    fn from(grid: Grid) -> Self {
        Self::holding(Some(grid), OnceLock::new())
    }
}

impl From<Surface> for Ground {
    fn from(surface: Surface) -> Self {
        let mut ground = Self::holding(None, surface.into());
        ground.narrow();
        ground
    }
}

/// Two are equal if their costs and their rules are.
impl PartialEq for Ground {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid && (self.grid.is_some() || self.surface == other.surface)
    }
}

impl Ground {
    fn holding(grid: Option<Grid>, surface: OnceLock<Surface>) -> Self {
        let number = unique_number();
        Self { grid, surface, misfit: 0, version: Version { first: number, latest: number } }
    }

    /// The ground for some `numbers`, row by row, each of which is read as [`cost_of`] says. For cell sizes,
    /// slopes or moves, make one `from` a [`Surface`].
    ///
    /// # Errors
    /// As [`Surface::new`].
    pub fn new(extent: Extent, numbers: Vec<f64>, rules: Rules) -> Result<Self, Error> {
        let size = extent.size().filter(|_| rules == Rules::default());
        match size.map_or(Err(0), |size| bytes::narrow(size, &numbers)) {
            Ok(grid) => Ok(grid.into()),
            Err(misfit) => Ok(Self {
                misfit,
                ..Self::holding(None, Surface::new(extent, numbers, rules)?.into())
            }),
        }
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
        if let (None, Some(grid)) = (self.surface.get(), &self.grid) {
            // Another thread may have been quicker, and its surface is the same.
            let _ = self.surface.set(Surface::of_grid(grid, Rules::default())?);
        }
        self.surface.get().ok_or(Error::Empty)
    }

    /// Has it keep a `surface` that was made from its grid and [prepared](crate::Router::prepare). If it has a
    /// surface already, that takes over what was prepared.
    pub fn adopt(&self, surface: Surface) {
        if let Err(spare) = self.surface.set(surface)
            && let (Some(own), Some(guide)) = (self.surface.get(), spare.guide.into_inner())
        {
            // Another thread may have been quicker, and its guide is as good.
            let _ = own.guide.set(guide);
        }
    }

    /// Whether it has been [prepared](crate::Router::prepare).
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.surface.get().is_some_and(Surface::is_prepared)
    }

    /// Whether that helps a route from this `origin` to these `goals`.
    #[inline]
    pub fn guides(&self, origin: &Origin, goals: &[Point]) -> bool {
        self.surface.get().is_some_and(|surface| surface.guides(origin, goals))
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
        let mut all_fit = true;
        for (point, cost) in edits.clone() {
            extent.index(point)?;
            all_fit &= byte_of(cost).is_some();
            self.surface
                .get()
                .map_or_else(|| surface::check(cost, 1.0, extent), |it| it.check(cost))?;
        }
        if !all_fit {
            self.surface()?;
            self.grid = None;
        }
        let mut has_changed = false;
        for (point, cost) in edits {
            if let Some(surface) = self.surface.get_mut() {
                has_changed |= surface.put(point.y * extent.width() + point.x, cost);
            }
            if let (Some(grid), Some(byte)) = (&mut self.grid, byte_of(cost)) {
                has_changed |= grid.cost(point).map_or(WALL, f64::from) != cost;
                grid.set_byte(point, byte)?;
            }
        }
        if has_changed {
            self.count_an_edit();
        }
        self.narrow();
        Ok(())
    }

    /// Makes every field so far older than an edit. That is also for a copy of a ground that had one.
    pub fn count_an_edit(&mut self) {
        self.version.latest = unique_number();
    }

    /// Whether any cost has changed since it was made.
    pub fn is_edited(&self) -> bool {
        self.version.first != self.version.latest
    }

    /// Makes a grid of the surface, if it can be one again. While the known misfit stays, that takes no look.
    fn narrow(&mut self) {
        if let (None, Some(surface)) = (&self.grid, self.surface.get())
            && surface.is_plain()
            && surface.rules() == Rules::default()
            && byte_of(surface.costs()[self.misfit]).is_some()
            && let Some(size) = surface.extent().size()
        {
            match bytes::narrow(size, surface.costs()) {
                Ok(grid) => self.grid = Some(grid),
                Err(misfit) => self.misfit = misfit,
            }
        }
    }

    /// Checks a question about it, and notes which costs it was asked of.
    ///
    /// # Errors
    /// If a start is outside, its cost or the limit is no cost, or there is no memory.
    pub fn origin(
        &self,
        starts: impl IntoIterator<Item = impl Into<Start>>,
        reach: Reach,
    ) -> Result<Origin, Error> {
        let mut origin = Origin::default();
        origin.ask(self.extent(), starts, reach, |point| self.cost(point).is_some())?;
        origin.version = Some(self.version);
        Ok(origin)
    }
}

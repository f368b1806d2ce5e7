//! The costs of a case while it is being read: a byte each, until one comes that fits no byte.

use std::mem;

use gridbreak_core::{Grid, raw};
use gridbreak_surface::{Error, Extent, Ground, Rules, WALL};

use crate::Cause;

/// A reused buffer may exceed four times its case by this much: any judge's case fits.
const SLACK: usize = 16 << 10;

#[derive(Debug, Default)]
pub(crate) struct Costs {
    /// The cells up to the last that fits no byte.
    reals: Vec<f64>,
    /// The cells after those, which in a grid is all of them.
    pub(crate) codes: Vec<u8>,
}

impl Costs {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.reals.len() + self.codes.len()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.reals.clear();
        self.codes.clear();
    }

    /// Whether a cost has come that fits no byte.
    #[cfg(feature = "npy")]
    pub(crate) fn has_reals(&self) -> bool {
        !self.reals.is_empty()
    }

    pub(crate) fn push_reals(
        &mut self,
        costs: impl ExactSizeIterator<Item = f64>,
    ) -> Result<(), Error> {
        self.reals.try_reserve(self.codes.len() + costs.len())?;
        self.reals.extend(
            self.codes.drain(..).map(|code| if code == Grid::WALL { WALL } else { code.into() }),
        );
        self.reals.extend(costs);
        Ok(())
    }

    /// Puts cells that came column by column into rows.
    #[cfg(feature = "npy")]
    pub(crate) fn transpose(&mut self, extent: Extent) -> Result<(), Error> {
        fn in_rows<T: Copy>(cells: &[T], height: usize) -> Result<Vec<T>, Error> {
            let mut rows = Vec::new();
            rows.try_reserve_exact(cells.len())?;
            (0..height).for_each(|y| rows.extend(cells[y..].iter().step_by(height)));
            Ok(rows)
        }
        if self.has_reals() {
            self.push_reals([].into_iter())?;
            self.reals = in_rows(&self.reals, extent.height())?;
        } else {
            self.codes = in_rows(&self.codes, extent.height())?;
        }
        Ok(())
    }

    /// Hands the cells over. Bytes make a grid whatever the `rules`, as a reader's doubts are about grids.
    #[inline]
    pub(crate) fn take(
        &mut self,
        extent: Extent,
        has_costs: bool,
        rules: Rules,
    ) -> Result<Ground, Cause> {
        let Some(size) = extent.size().filter(|_| self.reals.is_empty()) else {
            self.push_reals([].into_iter())?;
            let Self { mut reals, .. } = mem::take(self);
            reals.shrink_to_fit();
            return Ok(Ground::new(extent, reals, rules)?);
        };
        let mut codes = mem::take(&mut self.codes);
        if codes.capacity() > 4 * codes.len() + SLACK {
            codes.shrink_to_fit();
        }
        let grid = if has_costs { Grid::from_bytes } else { raw::grid_without_costs };
        Ok(Ground::Grid(grid(size, codes)?))
    }
}

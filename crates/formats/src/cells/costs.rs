//! The costs of a case while it is being read: a byte each, until one comes that fits no byte.

use std::mem;

use gridbreak_core::{Grid, Size, raw};
use gridbreak_surface::{Error, Extent, cost_of_byte};

/// A reused buffer may exceed four times its case by this much: any judge's case fits.
const SLACK: usize = 16 << 10;

#[derive(Debug, Default)]
pub(crate) struct CostBuffer {
    /// The cells up to the last that fits no byte.
    reals: Vec<f64>,
    /// The cells after those, which in a grid is all of them.
    pub(crate) codes: Vec<u8>,
}

impl CostBuffer {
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
        self.reals.extend(self.codes.drain(..).map(cost_of_byte));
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

    /// The size of the grid that it holds for this `extent`, if it holds one.
    #[inline]
    pub(crate) fn size(&self, extent: Extent) -> Option<Size> {
        extent.size().filter(|_| self.reals.is_empty())
    }

    /// Hands the cells over as bytes.
    #[inline]
    pub(crate) fn take_grid(
        &mut self,
        size: Size,
        has_costs: bool,
    ) -> Result<Grid, gridbreak_core::Error> {
        let mut codes = mem::take(&mut self.codes);
        if codes.capacity() > 4 * codes.len() + SLACK {
            codes.shrink_to_fit();
        }
        if has_costs { Grid::from_bytes(size, codes) } else { raw::grid_without_costs(size, codes) }
    }

    /// Hands the cells over as real numbers.
    pub(crate) fn take_reals(&mut self) -> Result<Vec<f64>, Error> {
        self.push_reals([].into_iter())?;
        let Self { mut reals, .. } = mem::take(self);
        reals.shrink_to_fit();
        Ok(reals)
    }
}

//! Some cells, in whichever form takes Python the least memory and time. A cell is its index, row by row.

use gridbreak::Point;
use gridbreak::surface::{Extent, Start};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::{Bound, PyAny, PyAnyMethods, PyResult};
use pyo3::types::PyInt;

pub(crate) enum CellsArgument<'py> {
    One(isize),
    List(PyReadonlyArray1<'py, isize>),
    Mask(PyReadonlyArray1<'py, u8>),
}

/// Those cells, to be iterated over without the GIL.
#[derive(Clone)]
pub(crate) struct Cells<'a> {
    extent: Extent,
    list: &'a [isize],
    mask: &'a [u8],
    /// The place of the next in either, and how many are left.
    next: usize,
    left: usize,
}

impl<'py> CellsArgument<'py> {
    pub(crate) fn of(cells: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(if cells.is_instance_of::<PyInt>() {
            Self::One(cells.extract()?)
        } else if let Ok(mask) = cells.cast::<PyArray1<u8>>() {
            Self::Mask(mask.try_readonly()?)
        } else {
            Self::List(cells.cast::<PyArray1<isize>>()?.try_readonly()?)
        })
    }

    pub(crate) fn cells(&self, extent: Extent) -> PyResult<Cells<'_>> {
        let (list, mask): (&[isize], &[u8]) = match self {
            Self::One(cell) => (std::slice::from_ref(cell), &[]),
            Self::List(list) => (list.as_slice()?, &[]),
            Self::Mask(mask) => (&[], mask.as_slice()?),
        };
        let left = list.len() + mask.iter().filter(|&&is_set| is_set != 0).count();
        Ok(Cells { extent, list, mask, next: 0, left })
    }
}

impl Cells<'_> {
    /// Each as a start. There is one of the `costs` for each, or one for all, or none.
    pub(crate) fn starts(self, costs: &[f64]) -> impl ExactSizeIterator<Item = Start> + Clone {
        self.enumerate().map(|(number, point)| Start {
            point,
            cost: costs.get(number).or(costs.first()).copied().unwrap_or(0.0),
        })
    }
}

impl Iterator for Cells<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.left = self.left.checked_sub(1)?;
        let cell = match self.list.get(self.next) {
            Some(&cell) => cell as usize,
            None => {
                self.next += self.mask[self.next..].iter().position(|&is_set| is_set != 0)?;
                self.next
            }
        };
        self.next += 1;
        Some(self.extent.point(cell))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Cells<'_> {}

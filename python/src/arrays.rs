//! Reading a caller's array, which is never changed or kept.

use std::ops::Range;

use gridbreak::surface::{Error, WALL, collect};
use gridbreak::{Grid, Size};
use numpy::ndarray::ArrayView3;
use numpy::{Element, PyArrayDyn, PyArrayMethods, PyReadonlyArrayDyn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::{Bound, PyAny, PyResult};

/// The types that are read as they lie. NumPy converts the others first.
#[derive(Debug)]
pub(crate) enum TypedArray<'py> {
    F64(PyReadonlyArrayDyn<'py, f64>),
    F32(PyReadonlyArrayDyn<'py, f32>),
    U8(PyReadonlyArrayDyn<'py, u8>),
    I32(PyReadonlyArrayDyn<'py, i32>),
    I64(PyReadonlyArrayDyn<'py, i64>),
}

#[derive(Clone, Copy)]
enum Slice<'a> {
    F64(&'a [f64]),
    F32(&'a [f32]),
    U8(&'a [u8]),
    I32(&'a [i32]),
    I64(&'a [i64]),
}

/// The numbers of an array and its mask, which can be read without the GIL.
#[derive(Clone, Copy)]
pub(crate) struct MaskedSlice<'a> {
    slice: Slice<'a>,
    length: usize,
    mask: Option<&'a [u8]>,
}

/// An array and its mask, as Python passes them.
pub(crate) type Masked<'py> = (Bound<'py, PyAny>, Option<PyReadonlyArrayDyn<'py, u8>>);

impl<'py> TypedArray<'py> {
    /// A derived conversion would word an error for each type that it tries, which takes microseconds.
    pub(crate) fn of(array: &Bound<'py, PyAny>) -> PyResult<Self> {
        fn read<'py, T: Element>(array: &Bound<'py, PyAny>) -> Option<PyReadonlyArrayDyn<'py, T>> {
            array.cast::<PyArrayDyn<T>>().ok()?.try_readonly().ok()
        }
        read(array)
            .map(Self::F64)
            .or_else(|| read(array).map(Self::F32))
            .or_else(|| read(array).map(Self::U8))
            .or_else(|| read(array).map(Self::I32))
            .or_else(|| read(array).map(Self::I64))
            .ok_or_else(|| PyTypeError::new_err("this is not an array that can be read as it lies"))
    }

    pub(crate) fn numbers<'a>(
        &'a self,
        mask: Option<&'a PyReadonlyArrayDyn<'_, u8>>,
    ) -> PyResult<MaskedSlice<'a>> {
        let (slice, length) = match self {
            Self::F64(array) => array.as_slice().map(|all| (Slice::F64(all), all.len())),
            Self::F32(array) => array.as_slice().map(|all| (Slice::F32(all), all.len())),
            Self::U8(array) => array.as_slice().map(|all| (Slice::U8(all), all.len())),
            Self::I32(array) => array.as_slice().map(|all| (Slice::I32(all), all.len())),
            Self::I64(array) => array.as_slice().map(|all| (Slice::I64(all), all.len())),
        }?;
        Ok(MaskedSlice { slice, length, mask: mask.map(PyReadonlyArrayDyn::as_slice).transpose()? })
    }
}

/// The cells of one `layer` of a stack that has this `length`. A lone layer serves for every one.
fn cells_of(layer: usize, cells: usize, length: usize) -> Range<usize> {
    if length == cells { 0..cells } else { layer * cells..(layer + 1) * cells }
}

impl MaskedSlice<'_> {
    /// One `layer` of so many `cells`, with infinity where it is masked.
    pub(crate) fn floats(self, layer: usize, cells: usize) -> Result<Vec<f64>, Error> {
        let run = cells_of(layer, cells, self.length);
        let mut floats = match self.slice {
            Slice::F64(all) => collect(all[run].iter().copied()),
            Slice::F32(all) => collect(all[run].iter().map(|&number| number.into())),
            Slice::U8(all) => collect(all[run].iter().map(|&number| number.into())),
            Slice::I32(all) => collect(all[run].iter().map(|&number| number.into())),
            Slice::I64(all) => collect(all[run].iter().map(|&number| number as f64)),
        }?;
        self.apply_mask(layer, &mut floats, WALL);
        Ok(floats)
    }

    /// One `layer` as a grid, if it is integers that fit one. Those need no trip through floats, which takes
    /// longer than a small search.
    pub(crate) fn grid(self, layer: usize, size: Size) -> Option<Grid> {
        let run = cells_of(layer, size.cells(), self.length);
        let mut bytes = match self.slice {
            Slice::U8(all) => Some(&all[run])
                .filter(|run| run.iter().copied().fold(0, u8::max) <= Grid::MAX_COST)
                .and_then(|run| collect(run.iter().copied()).ok()),
            Slice::I32(all) => narrow(&all[run], i64::from),
            Slice::I64(all) => narrow(&all[run], i64::from),
            Slice::F64(_) | Slice::F32(_) => None,
        }?;
        self.apply_mask(layer, &mut bytes, Grid::WALL);
        Grid::from_bytes(size, bytes).ok()
    }

    fn apply_mask<T: Copy>(self, layer: usize, cells: &mut [T], wall: T) {
        if let Some(mask) = self.mask {
            let mask = &mask[cells_of(layer, cells.len(), mask.len())];
            for (cell, &is_masked) in cells.iter_mut().zip(mask) {
                *cell = if is_masked == 0 { *cell } else { wall };
            }
        }
    }
}

/// The numbers of some `planes` in order. They may be part of a larger array.
pub(crate) fn flattened(planes: ArrayView3<'_, f32>) -> Result<Vec<f32>, Error> {
    let mut all = Vec::new();
    all.try_reserve_exact(planes.len())?;
    for row in planes.rows() {
        all.extend_from_slice(row.as_standard_layout().as_slice().expect("it has that layout"));
    }
    Ok(all)
}

/// The byte of each number, if none is too high. A negative number is a wall.
fn narrow<T: Copy>(numbers: &[T], value: impl Fn(T) -> i64) -> Option<Vec<u8>> {
    // Shifts and masks become vectors on every CPU, which comparisons of 64 bits do not.
    let mut too_high = 0;
    let bytes = collect(numbers.iter().map(|&number| {
        let number = value(number);
        let if_negative = number >> 63;
        too_high |= (number | number.wrapping_add(1)) >> 8 & !if_negative;
        (number | if_negative) as u8
    }));
    bytes.ok().filter(|_| too_high == 0)
}

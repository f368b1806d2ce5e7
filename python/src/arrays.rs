//! Copying a caller's array, which is never changed or kept.

use gridbreak::surface::{Error, Extent, Ground, Rules, WALL};
use gridbreak::{Grid, Size};
use numpy::{Element, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::{Bound, PyAny, PyResult};

use crate::fault::Fault;

/// The types that are read as they lie. NumPy converts the others first.
#[derive(Debug)]
pub(crate) enum Numbers<'py> {
    F64(PyReadonlyArray2<'py, f64>),
    F32(PyReadonlyArray2<'py, f32>),
    U8(PyReadonlyArray2<'py, u8>),
    I32(PyReadonlyArray2<'py, i32>),
    I64(PyReadonlyArray2<'py, i64>),
}

/// Our own copy of an array.
pub(crate) enum Copied {
    Bytes(Grid),
    Floats(Extent, Vec<f64>),
}

impl Copied {
    pub(crate) fn under(self, rules: Rules) -> Result<Ground, Error> {
        match self {
            Self::Bytes(grid) => Ground::of_grid(grid, rules),
            Self::Floats(extent, costs) => Ground::new(extent, costs, rules),
        }
    }
}

impl<'py> Numbers<'py> {
    /// A derived conversion would word an error for each type that it tries, which takes microseconds.
    pub(crate) fn of(array: &Bound<'py, PyAny>) -> PyResult<Self> {
        fn read<'py, T: Element>(array: &Bound<'py, PyAny>) -> Option<PyReadonlyArray2<'py, T>> {
            array.cast::<PyArray2<T>>().ok()?.try_readonly().ok()
        }
        read(array)
            .map(Self::F64)
            .or_else(|| read(array).map(Self::F32))
            .or_else(|| read(array).map(Self::U8))
            .or_else(|| read(array).map(Self::I32))
            .or_else(|| read(array).map(Self::I64))
            .ok_or_else(|| PyTypeError::new_err("cost is not an array that can be read as it lies"))
    }

    pub(crate) fn copy(&self, walls: Option<PyReadonlyArray2<'_, u8>>) -> PyResult<Copied> {
        let walls = walls.as_ref().map(PyReadonlyArray2::as_slice).transpose()?;
        // Whole numbers that fit a grid need no trip through floats, which takes longer than a small search.
        let grid = match self {
            Self::U8(array) => narrow(array, walls, |number| number.into()),
            Self::I32(array) => narrow(array, walls, |number| number.into()),
            Self::I64(array) => narrow(array, walls, |number| number),
            Self::F64(_) | Self::F32(_) => None,
        };
        if let Some(grid) = grid {
            return Ok(Copied::Bytes(grid));
        }
        let (extent, mut costs) = match self {
            Self::F64(array) => widen(array, f64::from),
            Self::F32(array) => widen(array, f64::from),
            Self::U8(array) => widen(array, f64::from),
            Self::I32(array) => widen(array, f64::from),
            Self::I64(array) => widen(array, |number| number as f64),
        }?;
        if let Some(walls) = walls {
            for (cost, &is_wall) in costs.iter_mut().zip(walls) {
                *cost = if is_wall == 0 { *cost } else { WALL };
            }
        }
        Ok(Copied::Floats(extent, costs))
    }
}

/// The grid of an `array`, if it can be one. A negative number is a wall.
fn narrow<T: Element + Copy + Ord>(
    array: &PyReadonlyArray2<'_, T>,
    walls: Option<&[u8]>,
    value: impl Fn(T) -> i64,
) -> Option<Grid> {
    let (size, numbers) =
        (Size::new(array.shape()[1], array.shape()[0]).ok()?, array.as_slice().ok()?);
    (value(numbers.iter().copied().max()?) <= Grid::MAX_COST.into()).then_some(())?;
    let byte = |&number: &T| if value(number) < 0 { Grid::WALL } else { value(number) as u8 };
    let mut bytes = collect(numbers.iter().map(byte)).ok()?;
    for (byte, &is_wall) in bytes.iter_mut().zip(walls.unwrap_or_default()) {
        *byte = if is_wall == 0 { *byte } else { Grid::WALL };
    }
    Grid::from_bytes(size, bytes).ok()
}

fn widen<T: Element + Copy>(
    array: &PyReadonlyArray2<'_, T>,
    value: impl Fn(T) -> f64,
) -> PyResult<(Extent, Vec<f64>)> {
    let extent = Extent::new(array.shape()[1], array.shape()[0]).map_err(Fault::from)?;
    Ok((extent, collect(array.as_slice()?.iter().map(|&number| value(number)))?))
}

/// Collects `items`, or fails if there is no memory for them.
pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Fault> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(Error::from)?;
    all.extend(items);
    Ok(all)
}

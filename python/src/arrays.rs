//! Copying a caller's array, which is never changed or kept.

use gridbreak::surface::{Extent, WALL};
use numpy::{Element, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::{FromPyObject, PyResult};

use crate::fault::Fault;

/// The types that are read as they lie. NumPy converts the others first.
#[derive(Debug, FromPyObject)]
pub(crate) enum Numbers<'py> {
    F64(PyReadonlyArray2<'py, f64>),
    F32(PyReadonlyArray2<'py, f32>),
    U8(PyReadonlyArray2<'py, u8>),
    I32(PyReadonlyArray2<'py, i32>),
    I64(PyReadonlyArray2<'py, i64>),
}

impl Numbers<'_> {
    pub(crate) fn copy(
        &self,
        walls: Option<PyReadonlyArray2<'_, u8>>,
    ) -> PyResult<(Extent, Vec<f64>)> {
        let (extent, mut costs) = match self {
            Self::F64(array) => widen(array, f64::from),
            Self::F32(array) => widen(array, f64::from),
            Self::U8(array) => widen(array, f64::from),
            Self::I32(array) => widen(array, f64::from),
            Self::I64(array) => widen(array, |number| number as f64),
        }?;
        if let Some(walls) = walls {
            for (cost, &is_wall) in costs.iter_mut().zip(walls.as_slice()?) {
                *cost = if is_wall == 0 { *cost } else { WALL };
            }
        }
        Ok((extent, costs))
    }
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
    all.try_reserve_exact(items.len()).map_err(gridbreak::surface::Error::from)?;
    all.extend(items);
    Ok(all)
}

//! The native half of `gridbreak.batch`.

use gridbreak::surface::{Extent, collect};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::{Bound, PyResult, Python, pyfunction};

use crate::arrays::Masked;
use crate::errors::raise;
use crate::grid::pairs;
use crate::options::{Options, Steps, with_layers};

#[pyfunction]
pub(crate) fn batch_costs<'py>(
    py: Python<'py>,
    options: &Options,
    shape: (usize, usize),
    stack: Masked<'_>,
    elevation: Option<Masked<'_>>,
    starts: PyReadonlyArray1<'_, isize>,
    goals: PyReadonlyArray1<'_, isize>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let extent = Extent::new(shape.1, shape.0).map_err(raise)?;
    let ends = pairs(extent, starts.as_slice()?, goals.as_slice()?)?;
    let costs = with_layers(&stack, elevation.as_ref(), |layers| {
        let ground = |layer| options.ground(extent, layers, layer, Steps::default());
        py.detach(|| options.searcher(None).costs_of_each(extent.cells(), ground, &ends))
            .map_err(raise)
    });
    Ok(costs?.into_pyarray(py))
}

#[pyfunction]
pub(crate) fn batch_fields(
    py: Python<'_>,
    options: &Options,
    shape: (usize, usize),
    stack: Masked<'_>,
    elevation: Option<Masked<'_>>,
    starts: PyReadonlyArray1<'_, isize>,
    mut fields: PyReadwriteArray1<'_, f64>,
) -> PyResult<()> {
    let extent = Extent::new(shape.1, shape.0).map_err(raise)?;
    let starts = collect(starts.as_slice()?.iter().map(|&cell| extent.point(cell as usize)))
        .map_err(raise)?;
    let fields = fields.as_slice_mut()?;
    with_layers(&stack, elevation.as_ref(), |layers| {
        let ground = |layer| options.ground(extent, layers, layer, Steps::default());
        py.detach(|| options.searcher(None).fields_of_each(ground, &starts, fields)).map_err(raise)
    })
}

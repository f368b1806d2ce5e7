//! The native half of the Python package. It only passes things along: the Python half checks
//! the arguments, and the `gridbreak` crate searches. A cell is its index, row by row.

mod arrays;
mod batch;
mod cells;
mod errors;
mod grid;
mod options;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{batch_costs, batch_fields};
    #[pymodule_export]
    use crate::grid::{FieldParams, NativeGrid, follow};
    #[pymodule_export]
    use crate::options::{Options, note_fork};

    /// The SIMD level is detected once, under a lock. If a search did that, a child forked meanwhile would find the lock taken.
    #[pymodule_init]
    fn detect_simd_level(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        gridbreak::SimdLevel::default();
        Ok(())
    }
}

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
}

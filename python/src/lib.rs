//! The native half of the Python package. It only passes things along: the Python half checks
//! the arguments, and the `gridbreak` crate searches. A cell is its index, row by row.

mod arrays;
mod batch;
mod cells;
mod fault;
mod grid;
mod recipe;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{batch_costs, batch_fields};
    #[pymodule_export]
    use crate::grid::{Core, Receipt, follow};
    #[pymodule_export]
    use crate::recipe::{Recipe, note_fork};
}

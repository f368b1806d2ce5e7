//! Our errors as Python's exceptions.

use gridbreak::{Error, surface};
use pyo3::PyErr;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOverflowError, PyValueError};

#[derive(Debug)]
pub(crate) struct Fault(PyErr);

impl Fault {
    pub(crate) fn of_value(message: impl ToString) -> Self {
        Self(PyValueError::new_err(message.to_string()))
    }

    pub(crate) fn foreign_field() -> Self {
        Self::of_value("the field does not belong to this grid, or the grid was edited since")
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Outside { .. } => Self(PyIndexError::new_err(error.to_string())),
            Error::Overflow => Self(PyOverflowError::new_err(error.to_string())),
            Error::ForeignDistances => Self::foreign_field(),
            _ => Self::of_value(error),
        }
    }
}

impl From<surface::Error> for Fault {
    fn from(error: surface::Error) -> Self {
        match error {
            surface::Error::Outside(..) => Self(PyIndexError::new_err(error.to_string())),
            surface::Error::OutOfMemory => Self(PyMemoryError::new_err(error.to_string())),
            surface::Error::ForeignField => Self::foreign_field(),
            _ => Self::of_value(error),
        }
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

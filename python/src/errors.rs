//! Our errors as Python's exceptions.

use gridbreak::Error;
use pyo3::PyErr;
use pyo3::exceptions::{
    PyIndexError, PyKeyboardInterrupt, PyMemoryError, PyOverflowError, PyValueError,
};

use crate::options::RAISED;

pub(crate) fn raise(error: Error) -> PyErr {
    let message = error.to_string();
    match error {
        Error::Outside { .. } => PyIndexError::new_err(message),
        Error::Overflow => PyOverflowError::new_err(message),
        Error::OutOfMemory => PyMemoryError::new_err(message),
        Error::Stopped => RAISED.take().unwrap_or_else(|| PyKeyboardInterrupt::new_err(message)),
        _ => PyValueError::new_err(message),
    }
}

//! The native half of the Python package. It only passes things along: `gridbreak/_grid.py` checks
//! the arguments, and the `gridbreak` crate searches. A cell is its index, row by row.
//!
//! The ground's lock is taken only after the interpreter's has been released, so neither waits for the other.

mod arrays;
mod fault;
mod pairs;
mod searcher;

use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use gridbreak::Variant;
use gridbreak::surface::{Ground, Rules, Step, WALL};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::{Bound, PyAny, PyResult, Python, pyclass, pymethods, pymodule};

use arrays::{Numbers, collect};
use fault::Fault;
use searcher::{Searcher, Way};

/// A cost, and the row and the column of each cell of its route.
type Found<'py> = Option<(f64, Bound<'py, PyArray1<isize>>)>;
type Floats<'py> = Bound<'py, PyArray1<f64>>;

/// Costs that are ready to be searched.
#[pyclass(frozen, module = "gridbreak._native")]
#[derive(Debug)]
struct Core {
    ground: RwLock<Ground>,
    variant: Variant,
    /// A search takes one of these, so each thread has scratch memory of its own.
    idle: Mutex<Vec<Searcher>>,
}

impl Core {
    fn ground(&self) -> RwLockReadGuard<'_, Ground> {
        self.ground.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn search<T>(
        &self,
        ask: impl FnOnce(&mut Searcher, &Ground) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searcher = idle().pop().unwrap_or_else(|| Searcher::new(self.variant));
        let answer = ask(&mut searcher, &self.ground());
        idle().push(searcher);
        answer
    }
}

fn found(py: Python<'_>, way: Option<Way>) -> Found<'_> {
    way.map(|Way { cost, path }| (cost, path.into_pyarray(py)))
}

#[pymethods]
impl Core {
    #[new]
    fn new(
        py: Python<'_>,
        cost: &Bound<'_, PyAny>,
        walls: Option<PyReadonlyArray2<'_, u8>>,
        diagonal: Option<f64>,
        cut_corners: bool,
        mean: bool,
        solver: &str,
    ) -> PyResult<Self> {
        let variant = Variant::named(solver).ok_or_else(|| {
            let names: Vec<_> = Variant::with_auto().map(Variant::name).collect();
            PyValueError::new_err(format!(
                "solver must be one of {}, not {solver:?}",
                names.join(", ")
            ))
        })?;
        let costs = Numbers::of(cost)?.copy(walls)?;
        let rules = Rules {
            diagonal,
            cuts_corners: cut_corners,
            step: if mean { Step::Mean } else { Step::Enter },
        };
        let ground = py.detach(|| costs.under(rules)).map_err(Fault::from)?;
        Ok(Self { ground: ground.into(), variant, idle: Mutex::default() })
    }

    fn get<'py>(
        &self,
        py: Python<'py>,
        cells: PyReadonlyArray1<'_, isize>,
    ) -> PyResult<Floats<'py>> {
        let cells = cells.as_slice()?.to_vec();
        let costs = py.detach(|| {
            let ground = self.ground();
            collect(
                cells
                    .iter()
                    .map(|&cell| ground.cost(ground.extent().point(cell as usize)).unwrap_or(WALL)),
            )
        });
        Ok(costs?.into_pyarray(py))
    }

    fn set(
        &self,
        py: Python<'_>,
        cells: PyReadonlyArray1<'_, isize>,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let (cells, costs) = (cells.as_slice()?.to_vec(), costs.as_slice()?.to_vec());
        let edited = py.detach(|| {
            let mut ground = self.ground.write().unwrap_or_else(PoisonError::into_inner);
            let extent = ground.extent();
            cells
                .into_iter()
                .zip(costs)
                .try_for_each(|(cell, cost)| ground.set(extent.point(cell as usize), cost))
        });
        Ok(edited.map_err(Fault::from)?)
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<usize>,
        goals: Vec<usize>,
    ) -> PyResult<Found<'py>> {
        Ok(found(py, py.detach(|| self.search(|it, ground| it.route(ground, &starts, &goals)))?))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<usize>,
        limit: Option<f64>,
    ) -> PyResult<Floats<'py>> {
        Ok(py
            .detach(|| self.search(|it, ground| it.field(ground, &starts, limit)))?
            .into_pyarray(py))
    }

    fn route_in<'py>(
        &self,
        py: Python<'py>,
        field: PyReadonlyArray2<'_, f64>,
        starts: Vec<usize>,
        goal: usize,
    ) -> PyResult<Found<'py>> {
        let field = field.as_slice()?;
        Ok(found(
            py,
            py.detach(|| self.search(|it, ground| it.route_in(ground, field, &starts, goal)))?,
        ))
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        starts: Vec<usize>,
        goals: Vec<usize>,
    ) -> PyResult<Floats<'py>> {
        let pairs: Vec<_> = starts.into_iter().zip(goals).collect();
        Ok(py.detach(|| pairs::costs(self, &pairs))?.into_pyarray(py))
    }

    fn rescue(&self, py: Python<'_>, first: usize, second: usize) -> PyResult<Option<u32>> {
        Ok(py.detach(|| self.search(|it, ground| it.rescue(ground, [first, second])))?)
    }
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Core;
}

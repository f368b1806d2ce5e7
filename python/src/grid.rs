//! The native half of `Grid`.
//!
//! A search holds an `Arc` of the ground, and no lock. An edit during a search is *copy-on-write*, so that search
//! finishes on the costs that it began with. The two mutexes here are held only together with the GIL, and no Python
//! code runs meanwhile. So neither a forked child nor a signal handler can find one taken.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridbreak::surface::{SearchParams, collect, follow_steps};
use gridbreak::{Error, Extent, Ground, Point, Reach, Route, Searcher, Travel, WALL};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray3};
use pyo3::prelude::{Bound, Py, PyAny, PyResult, Python, pyclass, pyfunction, pymethods};

use crate::arrays::{Masked, TypedArray};
use crate::cells::CellsArgument;
use crate::errors::raise;
use crate::options::{Options, Steps, with_layers};

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
/// A field with its parameters, each cell's nearest start, and each cell's step.
type TreeParts<'py> = (Flat<'py, f64>, FieldParams, Flat<'py, i32>, Flat<'py, i8>);
/// A cost, the row and the column of each cell of its route, and with any angle the places of its corners.
type MaybeRoute<'py> = Option<(f64, Flat<'py, isize>, Option<Vec<usize>>)>;
/// The starts, their costs, the limit, and whether the travel is toward them.
type FieldArguments<'py> = (Bound<'py, PyAny>, PyReadonlyArray1<'py, f64>, Option<f64>, bool);

/// Costs that are ready to be searched.
#[pyclass(frozen, module = "gridbreak._native")]
#[derive(Debug)]
pub(crate) struct NativeGrid {
    extent: Extent,
    ground: Mutex<Arc<Ground>>,
    options: Py<Options>,
    /// A search takes one of these, so each thread has scratch memory of its own.
    idle: Mutex<Vec<Searcher>>,
}

/// What a field was asked, and of which costs.
#[pyclass(frozen, module = "gridbreak._native")]
#[derive(Debug)]
pub(crate) struct FieldParams(SearchParams);

fn path(cells: &[Point]) -> Result<Vec<isize>, Error> {
    Ok(collect(cells.iter().map(|cell| [cell.y as isize, cell.x as isize]))?.into_flattened())
}

fn reach(&(_, _, limit, is_toward): &FieldArguments<'_>) -> Reach {
    Reach { limit, travel: if is_toward { Travel::Toward } else { Travel::Away } }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl NativeGrid {
    /// Lends `read` the ground as it is now, without the GIL.
    fn read<T: Send>(
        &self,
        py: Python<'_>,
        read: impl FnOnce(&Ground) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let ground = Arc::clone(&lock(&self.ground));
        py.detach(|| read(&ground)).map_err(raise)
    }

    /// Changes the ground, which is first copied if a search has it.
    fn write(&self, write: impl FnOnce(&mut Ground) -> Result<(), Error>) -> PyResult<()> {
        let mut ground = lock(&self.ground);
        if Arc::strong_count(&ground) > 1 {
            // `make_mut` would abort if there is no memory for the copy.
            *ground = Arc::new(ground.try_clone().map_err(raise)?);
        }
        write(Arc::make_mut(&mut ground)).map_err(raise)
    }

    fn search<T: Send>(
        &self,
        py: Python<'_>,
        ask: impl FnOnce(&mut Searcher, &Ground) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let idle = lock(&self.idle).pop();
        let mut searcher = self.options.get().searcher(idle);
        let answer = self.read(py, |ground| ask(&mut searcher, ground));
        lock(&self.idle).push(searcher);
        answer
    }

    fn find<'py>(
        &self,
        py: Python<'py>,
        ask: impl FnOnce(&mut Searcher, &Ground) -> Result<Option<Route>, Error> + Send,
    ) -> PyResult<MaybeRoute<'py>> {
        let found = self.search(py, |searcher, ground| {
            let parts = |it: Route| Ok((it.cost, path(&it.cells)?, it.corners().map(Vec::from)));
            ask(searcher, ground)?.map(parts).transpose()
        })?;
        Ok(found.map(|(cost, path, corners)| (cost, path.into_pyarray(py), corners)))
    }
}

#[pymethods]
impl NativeGrid {
    #[new]
    fn new(
        py: Python<'_>,
        options: Py<Options>,
        shape: (usize, usize),
        cost: Masked<'_>,
        elevation: Option<Masked<'_>>,
        moves: Option<Masked<'_>>,
        lengths: Option<PyReadonlyArray3<'_, f32>>,
    ) -> PyResult<Self> {
        let extent = Extent::new(shape.1, shape.0).map_err(raise)?;
        let prices = moves.as_ref().map(|(prices, _)| TypedArray::of(prices)).transpose()?;
        let prices = prices
            .as_ref()
            .zip(moves.as_ref())
            .map(|(array, (_, mask))| array.numbers(mask.as_ref()))
            .transpose()?;
        let steps = Steps { prices, lengths: lengths.as_ref().map(PyReadonlyArray3::as_array) };
        let ground = with_layers(&cost, elevation.as_ref(), |layers| {
            py.detach(|| options.get().ground(extent, layers, 0, steps)).map_err(raise)
        })?;
        Ok(Self { extent, ground: Arc::new(ground).into(), options, idle: Mutex::default() })
    }

    /// A grid with the costs that this has now. They are copied only when either is edited.
    fn snapshot(&self, py: Python<'_>) -> Self {
        let ground = Arc::clone(&lock(&self.ground)).into();
        let options = self.options.clone_ref(py);
        Self { extent: self.extent, ground, options, idle: Mutex::default() }
    }

    /// The costs of some `cells`, or of all.
    fn get<'py>(
        &self,
        py: Python<'py>,
        cells: Option<PyReadonlyArray1<'_, isize>>,
    ) -> PyResult<Flat<'py, f64>> {
        let cells = cells.as_ref().map(PyReadonlyArray1::as_slice).transpose()?;
        let costs = self.read(py, |ground| {
            let cost = |cell| ground.cost(self.extent.point(cell)).unwrap_or(WALL);
            match cells {
                Some(cells) => collect(cells.iter().map(|&cell| cost(cell as usize))),
                None => collect((0..self.extent.cells()).map(cost)),
            }
        });
        Ok(costs?.into_pyarray(py))
    }

    /// Its heights, or else the prices of its moves.
    fn extras<'py>(&self, py: Python<'py>) -> PyResult<Flat<'py, f64>> {
        let extras = self.read(py, |ground| {
            let surface = ground.surface()?;
            collect(
                surface
                    .heights()
                    .map(|(_, heights)| heights)
                    .or(surface.moves())
                    .unwrap_or_default()
                    .iter()
                    .copied(),
            )
        });
        Ok(extras?.into_pyarray(py))
    }

    /// The lengths of its steps, if they differ from cell to cell.
    fn lengths<'py>(&self, py: Python<'py>) -> PyResult<Flat<'py, f32>> {
        let lengths = self.read(py, |ground| {
            collect(ground.surface()?.lengths().unwrap_or_default().iter().copied())
        });
        Ok(lengths?.into_pyarray(py))
    }

    /// There is one of the `costs` for each cell, or one for all.
    fn set(
        &self,
        cells: PyReadonlyArray1<'_, isize>,
        costs: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let points = cells.as_slice()?.iter().map(|&cell| self.extent.point(cell as usize));
        let edits = points.zip(costs.as_slice()?.iter().copied().cycle());
        self.write(|ground| ground.edit(edits))
    }

    fn is_edited(&self) -> bool {
        lock(&self.ground).is_edited()
    }

    fn mark_edited(&self) -> PyResult<()> {
        self.write(|ground| {
            ground.mark_edited();
            Ok(())
        })
    }

    fn prepare(&self, py: Python<'_>) -> PyResult<()> {
        self.search(py, Searcher::prepare)
    }

    fn route<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
        limit: Option<f64>,
    ) -> PyResult<MaybeRoute<'py>> {
        let (starts, goals) = (CellsArgument::of(starts)?, CellsArgument::of(goals)?);
        let (starts, goals) = (starts.cells(self.extent)?, goals.cells(self.extent)?);
        self.find(py, |searcher, ground| searcher.route(ground, starts, &collect(goals)?, limit))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        arguments: FieldArguments<'_>,
    ) -> PyResult<(Flat<'py, f64>, FieldParams)> {
        let given = CellsArgument::of(&arguments.0)?;
        let starts = given.cells(self.extent)?.starts(arguments.1.as_slice()?);
        let reach = reach(&arguments);
        let (costs, params) =
            self.search(py, |searcher, ground| searcher.field(ground, starts, reach))?.into_parts();
        Ok((costs.into_pyarray(py), FieldParams(params)))
    }

    fn tree<'py>(
        &self,
        py: Python<'py>,
        arguments: FieldArguments<'_>,
    ) -> PyResult<TreeParts<'py>> {
        let given = CellsArgument::of(&arguments.0)?;
        let starts = given.cells(self.extent)?.starts(arguments.1.as_slice()?);
        let reach = reach(&arguments);
        let tree = self.search(py, |searcher, ground| searcher.tree(ground, starts, reach))?;
        let (costs, params) = tree.field.into_parts();
        Ok((
            costs.into_pyarray(py),
            FieldParams(params),
            tree.nearest.into_pyarray(py),
            tree.steps.into_flattened().into_pyarray(py),
        ))
    }

    fn route_in<'py>(
        &self,
        py: Python<'py>,
        field: PyReadonlyArray1<'_, f64>,
        params: &FieldParams,
        goal: usize,
    ) -> PyResult<MaybeRoute<'py>> {
        let field = field.as_slice()?;
        self.find(py, |searcher, ground| {
            searcher.route_in_parts(ground, field, &params.0, self.extent.point(goal))
        })
    }

    fn route_in_copy<'py>(
        &self,
        py: Python<'py>,
        field: PyReadonlyArray1<'_, f64>,
        starts: &Bound<'_, PyAny>,
        goal: usize,
    ) -> PyResult<MaybeRoute<'py>> {
        let field = field.as_slice()?;
        let given = CellsArgument::of(starts)?;
        let starts = given.cells(self.extent)?;
        self.find(py, |searcher, ground| {
            searcher.route_in_copy(ground, field, starts, self.extent.point(goal))
        })
    }

    /// The straight route of this `cost` along some `cells` of a tree.
    fn route_along<'py>(
        &self,
        py: Python<'py>,
        cost: f64,
        cells: PyReadonlyArray1<'_, isize>,
    ) -> PyResult<MaybeRoute<'py>> {
        let cells = cells.as_slice()?.iter().map(|&cell| self.extent.point(cell as usize));
        self.find(py, |_, ground| ground.surface()?.route_along(cost, collect(cells)?).map(Some))
    }

    fn costs<'py>(
        &self,
        py: Python<'py>,
        starts: PyReadonlyArray1<'_, isize>,
        goals: PyReadonlyArray1<'_, isize>,
    ) -> PyResult<Flat<'py, f64>> {
        let pairs = pairs(self.extent, starts.as_slice()?, goals.as_slice()?)?;
        Ok(self.search(py, |searcher, ground| searcher.costs(ground, &pairs))?.into_pyarray(py))
    }

    fn rescue(&self, py: Python<'_>, first: usize, second: usize) -> PyResult<Option<u32>> {
        self.search(py, |searcher, ground| {
            searcher.rescue(ground, [first, second].map(|cell| self.extent.point(cell)))
        })
    }
}

pub(crate) fn pairs(
    extent: Extent,
    starts: &[isize],
    goals: &[isize],
) -> PyResult<Vec<[Point; 2]>> {
    collect(
        starts
            .iter()
            .zip(goals)
            .map(|(&start, &goal)| [start, goal].map(|cell| extent.point(cell as usize))),
    )
    .map_err(raise)
}

/// The row and the column of each cell from `cell` to where the `steps` of a tree end.
#[pyfunction]
pub(crate) fn follow<'py>(
    py: Python<'py>,
    shape: (usize, usize),
    steps: PyReadonlyArray1<'_, i8>,
    cell: usize,
) -> PyResult<Flat<'py, isize>> {
    let (steps, _) = steps.as_slice()?.as_chunks();
    let cells = Extent::new(shape.1, shape.0)
        .and_then(|extent| follow_steps(extent, steps, extent.point(cell)));
    Ok(cells.and_then(|cells| path(&cells)).map_err(raise)?.into_pyarray(py))
}

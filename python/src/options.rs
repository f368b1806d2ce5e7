//! The keywords of `Grid`, and the ground and the searchers that they make.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gridbreak::{Error, Extent, Ground, Rules, Searcher, Slope, Step, Surface, Variant};
use numpy::ndarray::ArrayView3;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::{PyErr, PyResult, Python, pyclass, pyfunction, pymethods};

use crate::arrays::{Masked, MaskedSlice, TypedArray, flattened};

/// How long Ctrl-C may go unnoticed. To check for it takes the GIL.
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(100);

static IS_FORKED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static LAST_POLL: Cell<Option<Instant>> = const { Cell::new(None) };
    /// What a signal's handler raised, until the search that it stopped has returned.
    pub(crate) static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// A forked process is one of several, so its searches use one thread unless they are told otherwise.
#[pyfunction]
pub(crate) fn note_fork() {
    IS_FORKED.store(true, Relaxed);
}

fn has_signal() -> bool {
    if LAST_POLL.get().is_some_and(|last| last.elapsed() < SIGNAL_POLL_INTERVAL) {
        return false;
    }
    LAST_POLL.set(Some(Instant::now()));
    Python::attach(|py| py.check_signals()).map_err(|raised| RAISED.set(Some(raised))).is_err()
}

#[pyclass(frozen, module = "gridbreak._native")]
#[derive(Debug)]
pub(crate) struct Options {
    rules: Rules,
    spacing: Option<[Vec<f64>; 2]>,
    wraps: bool,
    slope: Slope,
    variant: Variant,
    threads: Option<NonZeroUsize>,
}

/// The arrays of one ground, or of a stack of them.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    costs: MaskedSlice<'a>,
    heights: Option<MaskedSlice<'a>>,
}

/// What a lone ground may have for each of its steps.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steps<'a> {
    pub(crate) prices: Option<MaskedSlice<'a>>,
    pub(crate) lengths: Option<ArrayView3<'a, f32>>,
}

/// Lends `read` the numbers of some arrays.
pub(crate) fn with_layers<T>(
    cost: &Masked<'_>,
    elevation: Option<&Masked<'_>>,
    read: impl FnOnce(Layers<'_>) -> PyResult<T>,
) -> PyResult<T> {
    let costs = TypedArray::of(&cost.0)?;
    let heights = elevation.map(|(array, _)| TypedArray::of(array)).transpose()?;
    let heights =
        heights.as_ref().zip(elevation).map(|(array, (_, mask))| array.numbers(mask.as_ref()));
    read(Layers { costs: costs.numbers(cost.1.as_ref())?, heights: heights.transpose()? })
}

#[pymethods]
impl Options {
    #[new]
    #[allow(clippy::too_many_arguments, reason = "they are the keywords of `Grid`")]
    fn new(
        diagonal: Option<f64>,
        any_angle: bool,
        cut_corners: bool,
        mean: bool,
        spacing: Option<[Vec<f64>; 2]>,
        wrap: bool,
        tobler: bool,
        solver: &str,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Self> {
        let variant = Variant::named(solver).ok_or_else(|| {
            let names: Vec<_> = Variant::with_auto().map(Variant::name).collect();
            PyValueError::new_err(format!(
                "solver must be one of {}, not {solver:?}",
                names.join(", ")
            ))
        })?;
        let step = if mean { Step::Mean } else { Step::Enter };
        let slope = if tobler { Slope::Tobler } else { Slope::RWalk };
        Ok(Self {
            rules: Rules { diagonal, cuts_corners: cut_corners, step, any_angle },
            spacing,
            wraps: wrap,
            slope,
            variant,
            threads,
        })
    }
}

impl Options {
    /// The ground of one `layer`.
    pub(crate) fn ground(
        &self,
        extent: Extent,
        layers: Layers<'_>,
        layer: usize,
        steps: Steps<'_>,
    ) -> Result<Ground, Error> {
        let cells = extent.cells();
        let has_lengths = self.spacing.is_some() || steps.lengths.is_some();
        if !has_lengths && !self.wraps && layers.heights.is_none() && steps.prices.is_none() {
            let size = extent.size().filter(|_| self.rules == Rules::default());
            return match size.and_then(|size| layers.costs.grid(layer, size)) {
                Some(grid) => Ok(grid.into()),
                None => Ground::new(extent, layers.costs.floats(layer, cells)?, self.rules),
            };
        }
        let mut surface = Surface::new(extent, layers.costs.floats(layer, cells)?, self.rules)?;
        if let Some([down, across]) = &self.spacing {
            surface = surface.with_spacing(down, across)?;
        }
        if let Some(lengths) = steps.lengths {
            surface = surface.with_lengths(flattened(lengths)?)?;
        }
        if let Some(heights) = layers.heights {
            surface = surface.with_heights(heights.floats(layer, cells)?, self.slope)?;
        }
        if let Some(prices) = steps.prices {
            surface = surface.with_moves(prices.floats(0, 9 * cells)?)?;
        }
        Ok(if self.wraps { surface.wrapping() } else { surface }.into())
    }

    /// Readies an `idle` searcher for this process, or else a new one.
    pub(crate) fn searcher(&self, idle: Option<Searcher>) -> Searcher {
        let searcher = idle.unwrap_or_else(|| Searcher::new(self.variant).stop_when(has_signal));
        searcher.threads(self.threads.or(IS_FORKED.load(Relaxed).then_some(NonZeroUsize::MIN)))
    }
}

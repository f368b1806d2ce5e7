//! The costs of many pairs of cells, on every core.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::{PyResult, Python};

use crate::Core;

/// How long Ctrl-C may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Only the calling thread can see Ctrl-C, so it watches while the others search.
pub(crate) fn costs(core: &Core, pairs: &[(usize, usize)]) -> PyResult<Vec<f64>> {
    let (next, bits) =
        (&AtomicUsize::new(0), &Vec::from_iter(pairs.iter().map(|_| AtomicU64::new(0))));
    thread::scope(|scope| {
        let (faults, first_fault) = channel();
        let threads = thread::available_parallelism().map_or(1, usize::from).min(pairs.len());
        for faults in std::iter::repeat_n(faults, threads) {
            thread::Builder::new().spawn_scoped(scope, move || {
                let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                for (index, &(start, goal)) in
                    indices.map_while(|index| Some((index, pairs.get(index)?)))
                {
                    match core.search(|it, ground| it.cost(ground, start, goal)) {
                        Ok(cost) => bits[index].store(cost.to_bits(), Relaxed),
                        Err(fault) => return drop(faults.send(fault)),
                    }
                }
            })?;
        }
        loop {
            let outcome = match first_fault.recv_timeout(PATIENCE) {
                Ok(fault) => Err(fault.into()),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals()),
                Err(RecvTimeoutError::Disconnected) => return PyResult::Ok(()),
            };
            outcome.inspect_err(|_| next.store(pairs.len(), Relaxed))?;
        }
    })?;
    Ok(bits.iter().map(|bits| f64::from_bits(bits.load(Relaxed))).collect())
}

//! Putting answers back in the order of the input.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Condvar, Mutex, PoisonError};

use gridbreak_core::Error;

use super::{BatchError, lock};

/// A thread this many chunks ahead of the slowest waits for it, which bounds the answers held back.
const MOST_AHEAD: u64 = 128;

/// The answers of one chunk, and why they stop short if they do.
pub(super) struct Answered<T> {
    pub(super) answers: Vec<T>,
    pub(super) refusal: Option<Error>,
}

pub(super) struct Outbox<T, D> {
    state: Mutex<Delivery<T, D>>,
    moved_on: Condvar,
}

struct Delivery<T, D> {
    deliver: D,
    /// The chunk that is delivered next.
    next: u64,
    early: BTreeMap<u64, Answered<T>>,
    /// The answers so far.
    delivered: u64,
    is_open: bool,
    error: Option<BatchError>,
}

impl<T, D: FnMut(Vec<T>) -> io::Result<()>> Delivery<T, D> {
    fn hand_over(&mut self, Answered { answers, refusal }: Answered<T>) -> Result<(), BatchError> {
        self.delivered += answers.len() as u64;
        (self.deliver)(answers).map_err(BatchError::Deliver)?;
        refusal.map_or(Ok(()), |error| Err(BatchError::Solve(self.delivered + 1, error)))
    }
}

impl<T, D: FnMut(Vec<T>) -> io::Result<()>> Outbox<T, D> {
    pub(super) fn new(deliver: D) -> Self {
        let state = Delivery {
            deliver,
            next: 0,
            early: BTreeMap::new(),
            delivered: 0,
            is_open: true,
            error: None,
        };
        Self { state: Mutex::new(state), moved_on: Condvar::new() }
    }

    /// Whether answers are still wanted.
    pub(super) fn is_open(&self) -> bool {
        lock(&self.state).is_open
    }

    /// Works out the `answers` of a chunk, and delivers all that are then due.
    pub(super) fn post(&self, chunk: u64, answers: impl FnOnce() -> Answered<T>) {
        let _wake = WakeOnExit(self);
        let answers = answers();
        let too_early =
            |state: &mut Delivery<T, D>| state.is_open && chunk >= state.next + MOST_AHEAD;
        let state = &mut *self
            .moved_on
            .wait_while(lock(&self.state), too_early)
            .unwrap_or_else(PoisonError::into_inner);
        state.early.insert(chunk, answers);
        while state.is_open
            && let Some(due) = state.early.remove(&state.next)
        {
            state.next += 1;
            state.error = state.hand_over(due).err();
            state.is_open = state.error.is_none();
        }
    }

    pub(super) fn into_result(self) -> Result<(), BatchError> {
        lock(&self.state).error.take().map_or(Ok(()), Err)
    }
}

/// Wakes the waiting threads. After a panic it closes the outbox first, as the chunk that they wait
/// for will never come.
struct WakeOnExit<'a, T, D>(&'a Outbox<T, D>);

impl<T, D> Drop for WakeOnExit<'_, T, D> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.state).is_open = false;
        }
        self.0.moved_on.notify_all();
    }
}

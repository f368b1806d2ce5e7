//! Putting answers back in the order of the input.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use super::{BatchError, lock};

/// A thread this many turns ahead of the slowest waits for it, which bounds the answers held back.
const MOST_AHEAD: u64 = 128;

pub(super) struct Outbox<T, D> {
    state: Mutex<State<T, D>>,
    moved_on: Condvar,
}

struct State<T, D> {
    deliver: D,
    /// The turn that is delivered next.
    next: u64,
    early: BTreeMap<u64, T>,
    is_open: bool,
    error: Option<BatchError>,
}

impl<T, D: FnMut(T) -> Result<(), BatchError>> Outbox<T, D> {
    pub(super) fn new(deliver: D) -> Self {
        let state = State { deliver, next: 0, early: BTreeMap::new(), is_open: true, error: None };
        Self { state: Mutex::new(state), moved_on: Condvar::new() }
    }

    /// Whether answers are still wanted.
    pub(super) fn is_open(&self) -> bool {
        lock(&self.state).is_open
    }

    /// Works out the `answers` of a turn, and delivers all that are then due.
    pub(super) fn post(&self, turn: u64, answers: impl FnOnce() -> T) {
        let _wake = WakeOnExit(self);
        let answers = answers();
        let too_early = |state: &mut State<T, D>| state.is_open && turn >= state.next + MOST_AHEAD;
        let state = &mut *self
            .moved_on
            .wait_while(lock(&self.state), too_early)
            .unwrap_or_else(PoisonError::into_inner);
        state.early.insert(turn, answers);
        while state.is_open
            && let Some(due) = state.early.remove(&state.next)
        {
            state.next += 1;
            state.error = (state.deliver)(due).err();
            state.is_open = state.error.is_none();
        }
    }

    pub(super) fn into_result(self) -> Result<(), BatchError> {
        lock(&self.state).error.take().map_or(Ok(()), Err)
    }
}

/// Wakes the waiting threads. After a panic it closes the outbox first, as the turn that they wait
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

//! Worker threads that share one job, and are cancelled together.
//!
//! The threads live only as long as the job. There is no pool, so a forked process inherits none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::guard::{self, Halt, Stop};

/// How long a thread that waits goes without a [`guard::checkpoint`].
pub const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Runs `lead` on this thread, and `help` on so many others, or on as many as the system gives.
/// If one halts or panics, so do the rest, at their next checkpoint.
///
/// # Errors
/// If any was halted.
pub fn together(helpers: usize, help: impl Fn() + Sync, lead: impl FnOnce()) -> Result<(), Halt> {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let is_out_of_memory = AtomicBool::new(false);
    let outcome = thread::scope(|scope| {
        let (working, all_done) = channel::<()>();
        for working in std::iter::repeat_n(working, helpers) {
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                let outcome = run_cancellable(&is_cancelled, &help);
                is_out_of_memory.fetch_or(outcome == Err(Halt::OutOfMemory), Relaxed);
            });
        }
        // Only this thread has the caller's stop, so it keeps polling that until all are done.
        run_cancellable(&is_cancelled, || {
            lead();
            while all_done.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                guard::checkpoint();
            }
        })
    });
    if is_out_of_memory.into_inner() {
        Err(Halt::OutOfMemory)
    } else if is_cancelled.load(Relaxed) {
        Err(Halt::Stopped)
    } else {
        outcome
    }
}

/// Does some `work` that stops once the job `is_cancelled`. It cancels the job if it unwinds, and as soon as this
/// thread's own stop says so, as that may say so only once.
fn run_cancellable(is_cancelled: &Arc<AtomicBool>, work: impl FnOnce()) -> Result<(), Halt> {
    struct CancelOnDrop<'a>(&'a AtomicBool);
    impl Drop for CancelOnDrop<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    let own_stop = guard::current_stop();
    let flag = Arc::clone(is_cancelled);
    let stop: Stop = Arc::new(move || {
        if !flag.load(Relaxed) && own_stop.as_ref().is_some_and(|stop| stop()) {
            flag.store(true, Relaxed);
        }
        flag.load(Relaxed)
    });
    guard::guarded(Some(stop), || {
        let on_unwinding = CancelOnDrop(is_cancelled);
        work();
        std::mem::forget(on_unwinding);
    })
}

/// Does the `work` of each of some `jobs` on up to so many `threads`. This thread uses its `own` state,
/// and each other one what `make` gives it.
///
/// # Errors
/// The error of the earliest job that fails. Later ones may be left undone.
pub fn for_each<J, T, E: From<Halt> + Send>(
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    own: &mut T,
    make: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, J) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let jobs = Mutex::new(jobs.enumerate());
    let failures = Mutex::new(Vec::new());
    let next = || if lock(&failures).is_empty() { lock(&jobs).next() } else { None };
    let take_jobs = |state: &mut T| {
        while let Some((number, job)) = next() {
            guard::checkpoint();
            if let Err(error) = work(state, job) {
                lock(&failures).push((number, error));
            }
        }
    };
    together(helpers, || take_jobs(&mut make()), || take_jobs(own))?;
    let earliest = lock(&failures).drain(..).min_by_key(|&(number, _)| number);
    earliest.map_or(Ok(()), |(_, error)| Err(error))
}

/// Takes a lock. A panic on another thread reaches the caller anyway, so this one need not add its own.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

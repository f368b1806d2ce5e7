//! Several threads on one job, which halt together.
//!
//! The threads live only as long as the job. There is no pool, so a forked process inherits none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::guard::{self, Halt, Stop};

/// How long a thread that waits goes without a [`guard::checkpoint`].
pub const NAP: Duration = Duration::from_millis(10);

/// Runs `lead` on this thread, and `help` on so many others, or on as many as the system gives.
/// If one halts or panics, so do the rest, at their next checkpoint.
///
/// # Errors
/// If any was halted.
pub fn together(helpers: usize, help: impl Fn() + Sync, lead: impl FnOnce()) -> Result<(), Halt> {
    let is_off = Arc::new(AtomicBool::new(false));
    let stop = |outer: Option<Stop>| -> Option<Stop> {
        let is_off = Arc::clone(&is_off);
        Some(Arc::new(move || is_off.load(Relaxed) || outer.as_ref().is_some_and(|stop| stop())))
    };
    let is_out_of_memory = AtomicBool::new(false);
    let outcome = thread::scope(|scope| {
        let (working, all_done) = channel::<()>();
        for working in std::iter::repeat_n(working, helpers) {
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                let _working = working;
                let outcome =
                    guard::guarded(stop(None), || calling_off_unless_done(&is_off, &help));
                is_out_of_memory.fetch_or(outcome == Err(Halt::OutOfMemory), Relaxed);
            });
        }
        // Only this thread may hear of a stop from outside, so it keeps listening until all are done.
        let lead_and_wait = || {
            lead();
            while all_done.recv_timeout(NAP) == Err(RecvTimeoutError::Timeout) {
                guard::checkpoint();
            }
        };
        guard::guarded(stop(guard::current_stop()), || {
            calling_off_unless_done(&is_off, lead_and_wait)
        })
    });
    if is_out_of_memory.into_inner() { Err(Halt::OutOfMemory) } else { outcome }
}

fn calling_off_unless_done(is_off: &AtomicBool, work: impl FnOnce()) {
    struct CallOff<'a>(&'a AtomicBool);
    impl Drop for CallOff<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    let on_unwinding = CallOff(is_off);
    work();
    std::mem::forget(on_unwinding);
}

/// Does the `work` of each of some `jobs` on up to so many `threads`. This thread uses its `own` tools,
/// and each other one what `make` gives it.
///
/// # Errors
/// The error of the earliest job that fails. Later ones may be left undone.
pub fn share_out<J, T, E: From<Halt> + Send>(
    threads: usize,
    jobs: impl ExactSizeIterator<Item = J> + Send,
    own: &mut T,
    make: impl Fn() -> T + Sync,
    work: impl Fn(&mut T, J) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let helpers = threads.min(jobs.len()).saturating_sub(1);
    let jobs = Mutex::new(jobs.enumerate());
    let failures = Mutex::new(Vec::new());
    let next = || lock(&failures).is_empty().then(|| lock(&jobs).next()).flatten();
    let take_jobs = |tools: &mut T| {
        while let Some((number, job)) = next() {
            guard::checkpoint();
            if let Err(error) = work(tools, job) {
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

//! Ending a search early: when memory cannot be had, or when its caller asks it to stop.
//!
//! A `Result` through every kernel would cost time and hide the algorithms. So this uses *cancellation
//! by unwinding*: inside [`guarded`], [`reserve`] and [`checkpoint`] leave the search by unwinding the
//! stack, with no message, and `guarded` returns the reason. Outside it, they never unwind.
//!
//! With `panic = "abort"` nothing can unwind, so no search is ever halted: it runs to its end, and an allocation
//! that fails aborts the process as any other does.
//!
//! ```
//! use gridbreak_core::guard::{self, Halt};
//!
//! let greedy = || guard::resize(&mut Vec::new(), usize::MAX / 2, 0_u8);
//! assert_eq!(guard::guarded(None, greedy), Err(Halt::OutOfMemory));
//! ```

use std::cell::RefCell;
use std::collections::TryReserveError;
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use bitvec::vec::BitVec;

/// Says whether a search should stop. It is called often, on the thread that searches.
pub type Stop = Arc<dyn Fn() -> bool + Send + Sync>;

/// Why a search was left. Its solver is then in no state to be used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The system had no memory to give.
    OutOfMemory,
    /// The [`Stop`] said so.
    Stopped,
}

struct Guard {
    stop: Option<Stop>,
}

thread_local! {
    static GUARD: RefCell<Option<Guard>> = const { RefCell::new(None) };
}

/// Does some `work` that may be halted. With no `stop` of its own, it keeps that of any guard around it.
///
/// # Errors
/// If it was halted.
pub fn guarded<T>(stop: Option<Stop>, work: impl FnOnce() -> T) -> Result<T, Halt> {
    if cfg!(panic = "abort") {
        return Ok(work());
    }
    let outer = GUARD.replace(Some(Guard { stop: stop.or_else(current_stop) }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    GUARD.set(outer);
    outcome.map_err(|cause| match cause.downcast::<Halt>() {
        Ok(halt) => *halt,
        Err(panic) => panic::resume_unwind(panic),
    })
}

pub(super) fn current_stop() -> Option<Stop> {
    GUARD.with_borrow(|guard| guard.as_ref()?.stop.clone())
}

#[cold]
fn halt(reason: Halt) {
    if GUARD.with_borrow(Option::is_some) {
        panic::resume_unwind(Box::new(reason));
    }
}

/// Whether anyone may ask this thread's search to stop.
pub fn is_stoppable() -> bool {
    current_stop().is_some()
}

/// Halts if the search has been asked to stop. A long search comes here every few milliseconds at least.
#[inline(never)]
pub fn checkpoint() {
    if current_stop().is_some_and(|stop| stop()) {
        halt(Halt::Stopped);
    }
}

/// `Vec::reserve`, but it halts where that would abort.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) {
    if items.try_reserve(more).is_err() {
        halt(Halt::OutOfMemory);
    }
}

/// `Vec::reserve_exact`, but it halts where that would abort.
#[inline]
pub fn reserve_exact<T>(items: &mut Vec<T>, more: usize) {
    if items.try_reserve_exact(more).is_err() {
        halt(Halt::OutOfMemory);
    }
}

/// `Vec::resize`, but it halts where that would abort.
#[inline]
pub fn resize<T: Clone>(items: &mut Vec<T>, length: usize, item: T) {
    reserve(items, length.saturating_sub(items.len()));
    items.resize(length, item);
}

/// `vec![item; count]`, but it halts where that would abort. As there, zeros cost nothing until they are used.
pub fn filled<T: Clone>(count: usize, item: T) -> Vec<T> {
    require_memory::<T>(count);
    vec![item; count]
}

/// Makes `bits` hold `count` zeros, or halts where that would abort.
#[inline]
pub fn reset_bits(bits: &mut BitVec, count: usize) {
    bits.clear();
    require_memory::<u8>(count.saturating_sub(bits.capacity()) / 8);
    bits.resize(count, false);
}

/// Halts if [`try_allocate`] fails.
#[inline]
pub fn require_memory<T>(count: usize) {
    if try_allocate::<T>(count).is_err() {
        halt(Halt::OutOfMemory);
    }
}

/// Allocates room for `count` of `T` and frees it again, as a test before an allocation that cannot report failure.
///
/// # Errors
/// If there is no such room.
#[inline]
pub fn try_allocate<T>(count: usize) -> Result<(), TryReserveError> {
    // If less than this cannot be had, nor can the error.
    const SMALL: usize = 4 << 10;
    // An allocator may need more the second time: for padding, or to grow its heap by a whole step.
    const MOST_SPARE: usize = 1 << 20;
    let bytes = count.saturating_mul(size_of::<T>());
    if bytes >= SMALL {
        let mut room = Vec::<u8>::new();
        room.try_reserve(bytes.saturating_add(bytes.min(MOST_SPARE)))?;
        black_box(room);
    }
    Ok(())
}

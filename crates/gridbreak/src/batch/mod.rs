//! Solving a stream of cases on several threads.
//!
//! Each thread takes its turn at the reader, parses whatever one read brought, and solves those
//! cases while they are still in its cache. So one thread parses while the others solve, and no
//! grid passes between cores.

mod outbox;

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;

use gridbreak_core::{Case, Error, Solver};
use gridbreak_formats::{ReadError, Reader};

use crate::Variant;
use outbox::Outbox;

/// Threads start only when the input goes on beyond this many cells. Below that, starting them
/// takes about as long as the work.
const SMALL_INPUT: usize = 200_000;
/// Reading is serial, so more threads than this would only wait.
const MOST_THREADS: usize = 64;

/// Why a batch stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// A case could not be read. Every answer before it has been delivered.
    #[error(transparent)]
    Read(ReadError),
    /// The receiver of the answers failed.
    #[error(transparent)]
    Deliver(io::Error),
    /// The solver refused this case, counted from 1, for its costs. Every answer before it has
    /// been delivered.
    #[error("case {0}: {1}")]
    Solve(u64, Error),
}

/// Solves the cases of a [`Reader`] as they arrive, with one solver on each thread.
///
/// Answers come in the order of the input, whatever the number of threads, and memory does not grow
/// with the number of cases. Without the `threads` feature, everything runs on the calling thread.
/// A batch that fails returns only when its threads have, and one of them may be waiting for input.
///
/// ```
/// use gridbreak::{Batch, Reader, Variant};
///
/// let reader = Reader::new("3 1\n010\n1 1\n0\n".as_bytes());
/// let mut costs = Vec::new();
/// Batch::new(Variant::default()).solve(reader, |some| Ok(costs.extend(some)))?;
/// assert_eq!(costs, [Some(1), Some(0)]);
/// # Ok::<(), gridbreak::BatchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch {
    variant: Variant,
    threads: Option<NonZeroUsize>,
}

impl Batch {
    /// A batch that uses `variant` on every core.
    pub fn new(variant: Variant) -> Self {
        Self { variant, threads: None }
    }

    /// Uses at most this many threads, the calling one included. `None` means one for each core.
    #[must_use]
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: threads.into(), ..self }
    }

    /// Hands `deliver` the cost of every case, a few at a time. No answer waits for more input.
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or the first failure of `deliver`.
    pub fn solve(
        self,
        reader: Reader<impl Read + Send>,
        deliver: impl FnMut(Vec<Option<u32>>) -> io::Result<()> + Send,
    ) -> Result<(), BatchError> {
        self.try_solve_with(reader, |case, solver| case.try_solve(solver), deliver)
    }

    /// Like [`solve`](Self::solve), with any `answer` in place of the cost: [`Case::plan`], say.
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or the first failure of `deliver`.
    pub fn solve_with<T: Send>(
        self,
        reader: Reader<impl Read + Send>,
        answer: impl Fn(&Case, &mut dyn Solver) -> T + Sync,
        deliver: impl FnMut(Vec<T>) -> io::Result<()> + Send,
    ) -> Result<(), BatchError> {
        let checked = |case: &Case, solver: &mut dyn Solver| {
            case.query().check_costs(solver, case.grid()).map(|()| answer(case, solver))
        };
        self.try_solve_with(reader, checked, deliver)
    }

    /// Like [`solve_with`](Self::solve_with), with an `answer` that may fail: [`Case::try_plan`], say.
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or the first failure of `deliver`.
    pub fn try_solve_with<T: Send>(
        self,
        reader: Reader<impl Read + Send>,
        answer: impl Fn(&Case, &mut dyn Solver) -> Result<T, Error> + Sync,
        mut deliver: impl FnMut(Vec<T>) -> io::Result<()> + Send,
    ) -> Result<(), BatchError> {
        let (inbox, mut delivered) = (Mutex::new(Inbox { reader, turns: 0, error: None }), 0);
        let outbox = Outbox::new(|(answers, refusal): (Vec<T>, Option<Error>)| {
            delivered += answers.len() as u64;
            deliver(answers).map_err(BatchError::Deliver)?;
            refusal.map_or(Ok(()), |error| Err(BatchError::Solve(delivered + 1, error)))
        });
        let take =
            |cases: &mut Vec<Case>| if outbox.is_open() { lock(&inbox).take(cases) } else { None };
        let finish = |turn: u64, cases: &[Case], solver: &mut dyn Solver| {
            outbox.post(turn, || {
                let mut answers = Vec::with_capacity(cases.len());
                let outcome = cases
                    .iter()
                    .try_for_each(|case| answer(case, solver).map(|it| answers.push(it)));
                (answers, outcome.err())
            });
        };
        let work = |mut turn: Option<u64>, mut cases: Vec<Case>, solver: &mut dyn Solver| {
            while let Some(now) = turn.take().or_else(|| take(&mut cases)) {
                finish(now, &cases, solver);
            }
        };

        let (mut solver, mut cases, mut cells) = (self.variant.solver(), Vec::new(), 0);
        while let Some(turn) = take(&mut cases) {
            if cells >= SMALL_INPUT {
                let helper = || work(None, Vec::new(), &mut *self.variant.solver());
                self.with_helpers(helper, || work(Some(turn), cases, &mut *solver));
                break;
            }
            cells += cases.iter().map(|case| case.grid().size().cells()).sum::<usize>();
            finish(turn, &cases, &mut *solver);
        }
        outbox.into_result()?;
        lock(&inbox).error.take().map_or(Ok(()), |error| Err(BatchError::Read(error)))
    }

    /// Runs `main` here, and `helper` on each other thread that can be had.
    fn with_helpers(self, helper: impl Fn() + Sync, main: impl FnOnce()) {
        let threads = self.threads.or_else(|| thread::available_parallelism().ok());
        let most = if cfg!(feature = "threads") { MOST_THREADS } else { 1 };
        thread::scope(|scope| {
            let (starting, all_started) = mpsc::channel::<()>();
            for _ in 1..threads.map_or(1, usize::from).min(most) {
                let (starting, helper) = (starting.clone(), &helper);
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    drop(starting);
                    helper();
                });
            }
            // A new thread may be queued behind this one for milliseconds, while a core is idle.
            // Sleeping until the helpers run makes the scheduler place everyone afresh.
            drop(starting);
            let _ = all_started.recv();
            main();
        });
    }
}

struct Inbox<R> {
    reader: Reader<R>,
    turns: u64,
    error: Option<ReadError>,
}

impl<R: Read> Inbox<R> {
    /// Refills `cases`, and returns their place in the order; or `None` when there are no more.
    fn take(&mut self, cases: &mut Vec<Case>) -> Option<u64> {
        if let Err(error) = self.reader.read_batch(cases) {
            self.error = Some(error);
        }
        self.turns += 1;
        (!cases.is_empty()).then_some(self.turns - 1)
    }
}

/// A panic on one thread reaches the caller anyway, so the others need not add theirs.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

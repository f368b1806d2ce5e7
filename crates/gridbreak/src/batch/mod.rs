//! Solving a stream of cases on several threads.
//!
//! Each thread locks the reader, parses the *chunk* that one read brought, and solves those
//! cases while they are still in its cache. So one thread parses while the others solve, and no
//! grid passes between cores.

mod outbox;

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Mutex, mpsc};
use std::thread;

use gridbreak_core::workers::lock;
use gridbreak_core::{Case, Error, Solver};
use gridbreak_formats::{ReadError, Readable, Reader};

use crate::threads::Threads;
use crate::{Searcher, Variant};
use outbox::{Answered, Outbox};

/// Threads start only when the input goes on beyond this many cells. Below that, starting them
/// takes about as long as the work.
const SMALL_INPUT: usize = 200_000;

/// Why a batch stopped early.
#[derive(Debug, thiserror::Error)]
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
    threads: Threads,
}

impl Batch {
    /// Reading is serial, so more threads than this would only wait.
    pub const MOST_THREADS: usize = Threads::MOST;

    /// A batch that uses `variant` on every core.
    pub fn new(variant: Variant) -> Self {
        Self { variant, threads: Threads::default() }
    }

    /// Uses at most this many threads, the calling one included. `None` means one for each core.
    #[must_use]
    pub fn threads(self, threads: impl Into<Option<NonZeroUsize>>) -> Self {
        Self { threads: Threads(threads.into()), ..self }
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
        self.solve_runs(
            reader,
            |cases, searcher, costs| Case::solve_many(cases.iter(), searcher.solver(), costs),
            deliver,
        )
    }

    /// Like [`solve`](Self::solve), with any `answer` in place of the cost: [`Case::plan`], say.
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or the first failure of `deliver`.
    pub fn solve_with<T: Send, C: Readable>(
        self,
        reader: Reader<impl Read + Send, C>,
        answer: impl Fn(&C, &mut dyn Solver) -> Result<T, Error> + Sync,
        deliver: impl FnMut(Vec<T>) -> io::Result<()> + Send,
    ) -> Result<(), BatchError> {
        let answer_each = |cases: &[C], searcher: &mut Searcher, answers: &mut Vec<T>| {
            cases
                .iter()
                .try_for_each(|case| answer(case, searcher.solver()).map(|it| answers.push(it)))
        };
        self.solve_runs(reader, answer_each, deliver)
    }

    /// Like [`solve`](Self::solve), with an `answer` that takes a run of cases at once. It adds their answers to a list, up to any that
    /// it refuses. Its searcher has one thread.
    ///
    /// # Errors
    /// At the first case that cannot be read or solved, or the first failure of `deliver`.
    pub fn solve_runs<T: Send, C: Readable>(
        self,
        reader: Reader<impl Read + Send, C>,
        answer: impl Fn(&[C], &mut Searcher, &mut Vec<T>) -> Result<(), Error> + Sync,
        deliver: impl FnMut(Vec<T>) -> io::Result<()> + Send,
    ) -> Result<(), BatchError> {
        let input = Mutex::new(SharedReader { reader, chunks: 0, error: None });
        let pipeline = Pipeline { input, answer, outbox: Outbox::new(deliver) };
        let (mut worker, mut cells) = (Worker::new(self.variant), 0);
        while let Some(chunk) = pipeline.take(&mut worker) {
            if cells >= SMALL_INPUT {
                self.with_helpers(
                    || pipeline.work(&mut Worker::new(self.variant)),
                    || {
                        pipeline.answer(chunk, &mut worker);
                        pipeline.work(&mut worker);
                    },
                );
                break;
            }
            cells += worker.cases.iter().map(C::cells).sum::<usize>();
            pipeline.answer(chunk, &mut worker);
        }
        pipeline.outbox.into_result()?;
        lock(&pipeline.input).error.take().map_or(Ok(()), |error| Err(BatchError::Read(error)))
    }

    /// Runs `main` here, and `helper` on each other thread that can be had.
    fn with_helpers(self, helper: impl Fn() + Sync, main: impl FnOnce()) {
        thread::scope(|scope| {
            let (starting, all_started) = mpsc::channel::<()>();
            for _ in 1..self.threads.count() {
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

/// What each thread has to itself.
struct Worker<C> {
    searcher: Searcher,
    /// The cases of its current chunk.
    cases: Vec<C>,
}

impl<C> Worker<C> {
    fn new(variant: Variant) -> Self {
        Self { searcher: Searcher::new(variant).threads(NonZeroUsize::MIN), cases: Vec::new() }
    }
}

/// What the threads share.
struct Pipeline<R, C, A, T, D> {
    input: Mutex<SharedReader<R, C>>,
    answer: A,
    outbox: Outbox<T, D>,
}

impl<R, C: Readable, A, T, D> Pipeline<R, C, A, T, D>
where
    R: Read,
    A: Fn(&[C], &mut Searcher, &mut Vec<T>) -> Result<(), Error>,
    D: FnMut(Vec<T>) -> io::Result<()>,
{
    /// Takes chunks until the input ends, or no more answers are wanted.
    fn work(&self, worker: &mut Worker<C>) {
        while let Some(chunk) = self.take(worker) {
            self.answer(chunk, worker);
        }
    }

    /// Gives the `worker` new cases, and returns the number of their chunk.
    fn take(&self, worker: &mut Worker<C>) -> Option<u64> {
        self.outbox.is_open().then(|| lock(&self.input).take(&mut worker.cases))?
    }

    /// Answers the cases of one `chunk`, up to any that the solver refuses.
    fn answer(&self, chunk: u64, Worker { searcher, cases }: &mut Worker<C>) {
        self.outbox.post(chunk, || {
            let mut answers = Vec::with_capacity(cases.len());
            let outcome = (self.answer)(cases, searcher, &mut answers);
            Answered { answers, refusal: outcome.err() }
        });
    }
}

struct SharedReader<R, C> {
    reader: Reader<R, C>,
    chunks: u64,
    error: Option<ReadError>,
}

impl<R: Read, C: Readable> SharedReader<R, C> {
    /// Refills `cases`, and returns their place in the order; or `None` when there are no more.
    fn take(&mut self, cases: &mut Vec<C>) -> Option<u64> {
        if let Err(error) = self.reader.read_batch(cases) {
            self.error = Some(error);
        }
        self.chunks += 1;
        (!cases.is_empty()).then_some(self.chunks - 1)
    }
}

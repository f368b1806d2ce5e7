//! Judging what a program did.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::program::{Execution, Termination};
use crate::{MB, Program, RunError, Test};

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It ended well, and its output differs from the right one.
    Wrong,
    /// It printed over a mebibyte, and was stopped.
    Flood,
    /// It ended with this status, which is not success.
    Crash(ExitStatus),
    /// It took more than this much processor time.
    Timeout(Duration),
    /// It took less, but had not ended after this long by the clock.
    Waits(Duration),
    /// It took too much memory.
    Memory {
        /// The bytes that it had when it ended or was stopped.
        used: u64,
        /// The bytes that it may have.
        limit: u64,
    },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong => f.write_str("wrong answer"),
            Self::Flood => f.write_str("wrong answer: it printed over 1 MiB, and was stopped"),
            Self::Crash(status) => write!(f, "crash ({status})"),
            Self::Timeout(time) => write!(f, "time-out: it took over {time:?} of processor time"),
            Self::Waits(time) => write!(
                f,
                "time-out: it had not ended after {time:?}, and seems to wait for something"
            ),
            Self::Memory { used, limit } => write!(
                f,
                "too much memory: it took {} MB, and may take {} MB",
                used.div_ceil(MB),
                limit / MB
            ),
        }
    }
}

/// An input on which a program failed.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The input.
    pub test: Test,
    /// What went wrong.
    pub fault: Fault,
    /// What it printed.
    pub output: String,
    /// Its standard error. Of a long one, only the start and the end are kept, with a line `…` between.
    pub errors: String,
    /// Whether [`shrink`](Self::shrink) has run out of smaller inputs to try, and not of time.
    pub is_fully_shrunk: bool,
    pub(crate) read_its_input: bool,
}

impl Failure {
    /// The index of the first case whose answer is wrong or missing; or else of the last.
    pub fn case(&self) -> usize {
        let (expected, cases) = (self.test.expected(), self.test.cases().len());
        let pairs = tokens(&self.output).zip(tokens(&expected));
        let right = pairs.take_while(|(found, expected)| found == expected).count();
        (right * cases / tokens(&expected).count()).min(cases - 1)
    }
}

/// What a run took in which a program was right.
#[derive(Clone, Copy, Debug)]
pub struct Passed {
    /// How long the whole process took.
    pub time: Duration,
    /// Its processor time, which is what a judge counts.
    pub processor_time: Duration,
    /// Its peak memory in bytes, where the system gives it. On Linux that is never below the peak of
    /// the process that started it.
    pub peak_memory: Option<u64>,
}

/// What is known of a program that was right, or the input on which it failed.
pub type Verdict<T> = Result<T, Box<Failure>>;

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    text.split_ascii_whitespace()
}

impl Program {
    /// Runs it on `test`, and says what that took if it is right. Output is compared
    /// token by token, so line ends and blank space do not matter.
    ///
    /// # Errors
    /// If it cannot be run at all.
    pub fn judge(&self, test: &Test) -> Result<Verdict<Passed>, RunError> {
        let run = self.run(test.text())?;
        let [output, errors] =
            [run.output, run.errors].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let is_right = if self.prints_bare_answers {
            tokens(&output).eq(test.answers().iter().map(u32::to_string))
        } else {
            tokens(&output).eq(tokens(&test.expected()))
        };
        let fault = match run.end {
            Termination::Stopped(fault) => fault,
            Termination::Exited(status) if !status.success() => Fault::Crash(status),
            Termination::Exited(_) if is_right => {
                let Execution { time, processor_time, peak_memory, .. } = run;
                return Ok(Ok(Passed { time, processor_time, peak_memory }));
            }
            Termination::Exited(_) => Fault::Wrong,
        };
        Ok(Err(Box::new(Failure {
            test: test.clone(),
            fault,
            output,
            errors,
            is_fully_shrunk: false,
            read_its_input: run.read_its_input,
        })))
    }
}

/// Runs `program` on each of `tests`, up to the first that it fails. `starting` hears of each.
///
/// # Errors
/// If it cannot be run at all.
pub fn check(
    program: &Program,
    tests: Vec<Test>,
    mut starting: impl FnMut(&Test),
) -> Result<Verdict<Vec<(Test, Passed)>>, RunError> {
    let mut passes = Vec::new();
    for test in tests {
        starting(&test);
        match program.judge(&test)? {
            Ok(pass) => passes.push((test, pass)),
            Err(failure) => return Ok(Err(failure)),
        }
    }
    Ok(Ok(passes))
}

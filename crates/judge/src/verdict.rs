//! Judging what a program did.

use std::fmt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::program::End;
use crate::{Program, RunError, Test};

/// How a program failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It ended well, and its output differs from the right one.
    Wrong,
    /// It printed over a mebibyte, and was stopped.
    Flood,
    /// It ended with this status, which is not success.
    Crash(ExitStatus),
    /// It was still running after this long.
    Timeout(Duration),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wrong => f.write_str("wrong answer"),
            Self::Flood => f.write_str("wrong answer: it printed over 1 MiB, and was stopped"),
            Self::Crash(status) => write!(f, "crash ({status})"),
            Self::Timeout(time) => write!(f, "time-out: it was still running after {time:?}"),
        }
    }
}

/// An input on which a program failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The input.
    pub test: Test,
    /// What went wrong.
    pub fault: Fault,
    /// What it printed.
    pub output: String,
    /// The end of its standard error.
    pub errors: String,
    /// Whether [`shrink`](Self::shrink) has run out of smaller inputs to try, and not of time.
    pub is_fully_shrunk: bool,
}

impl Failure {
    /// The index of the first case whose answer is wrong or missing; or else of the last.
    pub fn case(&self) -> usize {
        right_answers(&self.test, &self.output).min(self.test.cases().len() - 1)
    }
}

/// An input on which a program was right.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// The input.
    pub test: Test,
    /// How long the whole process took.
    pub time: Duration,
}

/// How many of the first tokens of `output` are right.
fn right_answers(test: &Test, output: &str) -> usize {
    let pairs = output.split_ascii_whitespace().zip(test.answers());
    pairs.take_while(|(token, answer)| *token == answer.to_string()).count()
}

impl Program {
    /// Runs it on `test`, and returns the time that it took if it is right. Output is compared
    /// token by token, so line ends and blank space do not matter.
    ///
    /// # Errors
    /// If it cannot be run at all.
    pub fn judge(&self, test: &Test) -> Result<Result<Duration, Box<Failure>>, RunError> {
        let run = self.run(test.text())?;
        let [output, errors] =
            [run.output, run.errors].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let tokens = [right_answers(test, &output), output.split_ascii_whitespace().count()];
        let fault = match run.end {
            End::TimedOut => Fault::Timeout(run.time),
            End::Flooded => Fault::Flood,
            End::Exited(status) if !status.success() => Fault::Crash(status),
            End::Exited(_) if tokens == [test.answers().len(); 2] => return Ok(Ok(run.time)),
            End::Exited(_) => Fault::Wrong,
        };
        Ok(Err(Box::new(Failure {
            test: test.clone(),
            fault,
            output,
            errors,
            is_fully_shrunk: false,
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
) -> Result<Result<Vec<Pass>, Box<Failure>>, RunError> {
    let mut passes = Vec::new();
    for test in tests {
        starting(&test);
        match program.judge(&test)? {
            Ok(time) => passes.push(Pass { test, time }),
            Err(failure) => return Ok(Err(failure)),
        }
    }
    Ok(Ok(passes))
}

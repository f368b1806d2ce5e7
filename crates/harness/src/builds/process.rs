//! A build as a running process, and the ways in which it can fail to be one.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gridbreak_core::Query;
use serde::de::DeserializeOwned;

use super::protocol::{CaseHeader, Greeting, Loaded, WorkerRequest, send};
use crate::Pool;

/// How long a program may take to say what it is.
const START_TIMEOUT: Duration = Duration::from_secs(10);
/// The most that is read of a greeting, a version or an error message.
const MOST_BYTES: u64 = 4 << 10;
/// The exit status for a flag that gridbreak does not know.
const BAD_USAGE: i32 = 2;

/// Why two builds could not be raced. Each names the binary first.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum BuildError {
    #[error("{0}: cannot start it: {1}")]
    CannotStart(String, io::Error),
    #[error("{0}: this is not gridbreak: it does not answer as gridbreak does")]
    NotGridbreak(String),
    #[error("{0}: this gridbreak is too old: both builds need to have race --against")]
    TooOld(String),
    #[error("{0}: it crashed or failed during the race: {1}")]
    Failed(String, String),
    #[error("{name}: it gives other answers: on case {case} of {input} it says {}, and this build says {}", .answers[1], .answers[0])]
    OtherAnswer { name: String, input: String, case: usize, answers: [String; 2] },
    #[error("no variant that was asked for takes this input in both builds")]
    NothingToRace,
}

/// A program, and the arguments that make it [`serve`](super::serve).
#[derive(Clone, Debug)]
pub struct Binary {
    /// Where it is.
    pub path: PathBuf,
    /// Its arguments.
    pub arguments: Vec<OsString>,
}

impl Binary {
    fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(super) fn changed(&self) -> BuildError {
        BuildError::Failed(self.name(), "its variants changed between two heats".into())
    }

    /// Starts it, and returns the first line that it writes, if one comes in time.
    fn start(&self, arguments: &[OsString]) -> Result<(ChildGuard, Option<FirstLine>), BuildError> {
        let start = || {
            // A file never fills up, as a pipe that nobody reads would.
            let errors = tempfile::tempfile()?;
            let mut command = Command::new(&self.path);
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
            Ok(ChildGuard { child: command.stderr(errors.try_clone()?).spawn()?, errors })
        };
        let mut running = start().map_err(|error| BuildError::CannotStart(self.name(), error))?;
        let mut rest = BufReader::new(running.child.stdout.take().expect("it is piped"));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut text = Vec::new();
            let _ = rest.by_ref().take(MOST_BYTES).read_until(b'\n', &mut text);
            sender.send(FirstLine { text, rest })
        });
        Ok((running, receiver.recv_timeout(START_TIMEOUT).ok()))
    }

    fn says_it_is_gridbreak(&self) -> bool {
        matches!(self.start(&["--version".into()]), Ok((_, Some(line))) if line.text.starts_with(b"gridbreak "))
    }
}

struct FirstLine {
    text: Vec<u8>,
    rest: BufReader<ChildStdout>,
}

/// A child that is ended on drop.
struct ChildGuard {
    child: Child,
    errors: File,
}

impl ChildGuard {
    /// Ends it. Returns its exit code, and in words how it ended.
    fn end(&mut self) -> (Option<i32>, String) {
        // One that has closed its output is about to exit, and its own status says more than ours.
        for _ in 0..100 {
            if !matches!(self.child.try_wait(), Ok(None)) {
                break;
            }
            thread::sleep(Duration::from_millis(10));
        }
        let status = self.child.try_wait().ok().flatten();
        let mut errors = Vec::new();
        let _ = self.errors.rewind();
        let _ = (&self.errors).take(MOST_BYTES).read_to_end(&mut errors);
        let errors = String::from_utf8_lossy(&errors);
        let how = status.map_or("its reply makes no sense".into(), |status| status.to_string());
        let words =
            [how.as_str()].into_iter().chain(errors.lines().filter(|it| !it.is_empty()).take(2));
        (status.and_then(|status| status.code()), words.collect::<Vec<_>>().join("; "))
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub(super) struct Process<'a> {
    binary: &'a Binary,
    pub(super) greeting: Greeting,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
    running: ChildGuard,
}

impl<'a> Process<'a> {
    pub(super) fn start(binary: &'a Binary) -> Result<Self, BuildError> {
        let (mut running, line) = binary.start(&binary.arguments)?;
        let is_silent = line.as_ref().is_none_or(|line| line.text.is_empty());
        let greeted =
            line.and_then(|line| Some((serde_json::from_slice(&line.text).ok()?, line.rest)));
        let Some((greeting, replies)) = greeted else {
            return Err(match running.end() {
                (Some(BAD_USAGE), _) if binary.says_it_is_gridbreak() => {
                    BuildError::TooOld(binary.name())
                }
                (None, how) if is_silent && how.starts_with("signal") => {
                    BuildError::Failed(binary.name(), how)
                }
                (_, how) if binary.says_it_is_gridbreak() => BuildError::Failed(binary.name(), how),
                _ => BuildError::NotGridbreak(binary.name()),
            });
        };
        let requests = running.child.stdin.take().expect("it is piped");
        Ok(Self { binary, greeting, requests, replies, running })
    }

    pub(super) fn name(&self) -> String {
        self.binary.name()
    }

    pub(super) fn load(&mut self, pool: &Pool, solvers: &[&str]) -> Result<Loaded, BuildError> {
        let by_grid = || pool.problems.chunk_by(|a, b| Rc::ptr_eq(&a.0, &b.0));
        let outlines = by_grid().map(|problems| CaseHeader {
            width: problems[0].0.size().width(),
            height: problems[0].0.size().height(),
            to_outside: matches!(problems[0].1, Query::Exit { .. }),
            queries: problems
                .iter()
                .map(|(_, query)| query.ends().map(|at| [at.x, at.y]))
                .collect(),
        });
        let request = WorkerRequest::Load {
            name: pool.input.workload.to_string(),
            task: pool.input.task,
            recovery: pool.input.recovery,
            solvers: solvers.iter().map(|&name| name.to_owned()).collect(),
            grids: outlines.collect(),
        };
        let sent = send(&mut self.requests, &request).and_then(|()| {
            by_grid().try_for_each(|problems| self.requests.write_all(problems[0].0.as_bytes()))
        });
        self.reply(sent, |_| true)
    }

    pub(super) fn sample(&mut self, solver: &str) -> Result<f64, BuildError> {
        let sent = send(&mut self.requests, &WorkerRequest::Sample(solver.to_owned()));
        self.reply(sent, |&time| time > 0.0)
    }

    fn reply<T: DeserializeOwned>(
        &mut self,
        sent: io::Result<()>,
        makes_sense: impl Fn(&T) -> bool,
    ) -> Result<T, BuildError> {
        let mut line = String::new();
        let read = sent.and_then(|()| self.replies.read_line(&mut line));
        let reply = read.ok().and_then(|_| serde_json::from_str(&line).ok()).filter(makes_sense);
        reply.ok_or_else(|| BuildError::Failed(self.name(), self.running.end().1))
    }
}

/// Keeps this thread, and so the processes that it starts, on the core where it is now. Two cores
/// of a shared machine seldom run equally fast. Where that cannot be done, the race is only noisier.
pub(super) fn keep_to_one_core() {
    #[cfg(target_os = "linux")]
    {
        use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};
        let (mut cores, here) = (CpuSet::new(), sched_getcpu());
        if here < CpuSet::MAX_CPU {
            cores.set(here);
            let _ = sched_setaffinity(None, &cores);
        }
    }
}

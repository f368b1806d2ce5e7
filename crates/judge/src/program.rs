//! Running someone else's program once, whatever it does.

use std::ffi::OsString;
use std::fs::{File, FileTimes};
use std::io::{self, Read, Seek, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant, UNIX_EPOCH};

use wait4::{ResUse, Wait4};

use crate::Fault;
use crate::limits::{Limits, Usage, is_own_peak};
use crate::strays::Strays;

/// No right answer is near this long, so a program that prints more is stopped.
const MOST_OUTPUT: usize = 1 << 20;
/// How much is kept of the start of standard error, and of its end.
const KEPT_ERRORS: usize = 2 << 10;
/// How often a wait looks up, to see whether it should end.
const TICK: Duration = Duration::from_millis(20);
/// How often a long run's memory and processor time are read. That takes a look at every process.
const INSPECTION: Duration = Duration::from_millis(100);
/// A wait that took this long means that this process was suspended, as by Ctrl-Z.
const LONGEST_WAIT: Duration = Duration::from_millis(100);
/// How long after a program's end its output may stay open, held by something that it started.
const GRACE: Duration = Duration::from_secs(2);

/// Why a program could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// It could not be started.
    #[error("cannot start {0:?}: {1}")]
    Start(OsString, io::Error),
    /// Its input could not be written, or its end could not be awaited.
    #[error("cannot run the program: {0}")]
    Io(#[from] io::Error),
    /// The flag given to [`Program::stop_on`] was raised.
    #[error("interrupted")]
    Interrupted,
}

/// A command, which is run as given and with no shell. The processes that it starts are killed when
/// it ends, or at the latest when this is dropped, unless one both leaves its group and clears its environment.
#[derive(Debug)]
pub struct Program {
    words: Vec<OsString>,
    limits: Limits,
    stop: Arc<AtomicBool>,
    strays: Strays,
    pub(crate) prints_bare_answers: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Termination {
    Exited(ExitStatus),
    /// It broke a limit, or printed too much.
    Stopped(Fault),
}

pub(crate) struct Execution {
    pub(crate) end: Termination,
    /// By the clock.
    pub(crate) time: Duration,
    pub(crate) processor_time: Duration,
    pub(crate) output: Vec<u8>,
    pub(crate) errors: Vec<u8>,
    pub(crate) peak_memory: Option<u64>,
    pub(crate) read_its_input: bool,
}

enum Event {
    Exited(io::Result<ResUse>, Instant),
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

impl Program {
    /// The program that `words` name, with its arguments, and its `limits` for each run.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>, limits: Limits) -> Self {
        limits.raise_stack();
        Self {
            words: words.into_iter().map(Into::into).collect(),
            limits,
            stop: Arc::default(),
            strays: Strays::new(),
            prints_bare_answers: false,
        }
    }

    /// Ends any run with [`RunError::Interrupted`] once `stop` is true. The program is in a process
    /// group of its own, so Ctrl-C reaches it only in this way.
    #[must_use]
    pub fn stop_on(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Expects only the numbers, as `gridbreak solve` prints them.
    #[must_use]
    pub fn with_bare_answers(self) -> Self {
        Self { prints_bare_answers: true, ..self }
    }

    pub(crate) fn run(&self, input: &str) -> Result<Execution, RunError> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(RunError::Interrupted);
        }
        // A file, as on a judge. Nobody then has to wait for a program that never reads.
        let mut file = tempfile::tempfile()?;
        file.write_all(input.as_bytes())?;
        file.rewind()?;
        let _ = file.set_times(FileTimes::new().set_accessed(UNIX_EPOCH));
        let name = self.words.first().cloned().unwrap_or_default();
        let mut command = Command::new(&name);
        command
            .args(self.words.iter().skip(1))
            .stdin(file.try_clone()?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        self.strays.mark(&mut command);

        let mut start = Instant::now();
        let mut child = command.spawn().map_err(|error| RunError::Start(name, error))?;
        let (id, (sender, events)) = (child.id(), mpsc::channel());
        watch(child.stdout.take(), &sender, |output| Event::Output(beginning_of(output)));
        watch(child.stderr.take(), &sender, |errors| Event::Errors(both_ends_of(errors)));
        thread::spawn(move || sender.send(Event::Exited(child.wait4(), Instant::now())));

        let most_time = self.limits.by_the_clock();
        let mut run = Execution {
            end: Termination::Stopped(Fault::Waits(most_time)),
            time: most_time,
            processor_time: Duration::ZERO,
            output: Vec::new(),
            errors: Vec::new(),
            peak_memory: None,
            read_its_input: true,
        };
        let (mut last_look, mut last_inspection) = (start, start);
        // Once the run is over, everything is killed, and the loop only waits for the pipes to close.
        let (mut over_since, mut events_left, mut outcome) = (None::<Instant>, 3, Ok(()));
        while events_left > 0 && over_since.is_none_or(|since| since.elapsed() < GRACE) {
            let event = events.recv_timeout(TICK);
            // Time spent suspended does not count against the program.
            let waited = std::mem::replace(&mut last_look, Instant::now()).elapsed();
            if waited > LONGEST_WAIT {
                start += waited;
                over_since = over_since.map(|since| since + waited);
            }
            events_left -= usize::from(event.is_ok());
            let (mut end, mut has_exited) =
                ((start.elapsed() > most_time).then_some(run.end), false);
            match event {
                Ok(Event::Exited(Ok(ResUse { status, rusage }), at))
                    if over_since.is_none() && at - start <= most_time =>
                {
                    (run.time, run.processor_time) = (at - start, rusage.utime + rusage.stime);
                    run.peak_memory = Some(rusage.maxrss).filter(|&bytes| bytes > 0);
                    let is_over = rusage.maxrss > self.limits.memory && is_own_peak(rusage.maxrss);
                    let memory = if is_over { rusage.maxrss } else { 0 };
                    let excess = self.excess(Usage { time: run.processor_time, memory });
                    (end, has_exited) = (excess.or(Some(Termination::Exited(status))), true);
                }
                Ok(Event::Exited(Err(error), _)) => outcome = Err(error.into()),
                Ok(Event::Output(output)) => run.output = output,
                Ok(Event::Errors(errors)) => run.errors = errors,
                Err(_) if over_since.is_some() => self.strays.kill_all(),
                Err(_) if last_inspection.elapsed() > INSPECTION => {
                    end = self.excess(Usage::so_far(id)).or(end);
                    last_inspection = Instant::now();
                }
                _ => {}
            }
            if self.stop.load(Ordering::Relaxed) {
                outcome = Err(RunError::Interrupted);
            }
            if over_since.is_none()
                && (end.is_some() || outcome.is_err() || run.output.len() > MOST_OUTPUT)
            {
                (over_since, run.end) = (Some(Instant::now()), end.unwrap_or(run.end));
                self.strays.kill_group(id, has_exited);
            }
        }
        if run.output.len() > MOST_OUTPUT {
            run.end = Termination::Stopped(Fault::Flood);
        }
        run.read_its_input = was_read(file);
        outcome.map(|()| run)
    }

    /// The end of a run whose `usage` is over a limit.
    fn excess(&self, usage: Usage) -> Option<Termination> {
        let Limits { time, memory: limit } = self.limits;
        if usage.memory > limit {
            Some(Termination::Stopped(Fault::Memory { used: usage.memory, limit }))
        } else {
            (usage.time > time).then_some(Termination::Stopped(Fault::Timeout(time)))
        }
    }
}

/// A program that opens `/dev/stdin` afresh leaves the position alone, but moves the time of access.
fn was_read(mut input: File) -> bool {
    input.stream_position().is_ok_and(|position| position > 0)
        || input.metadata().and_then(|it| it.accessed()).is_ok_and(|time| time != UNIX_EPOCH)
}

/// Reads `pipe` on a thread of its own, and sends what `read` makes of it.
fn watch<R: Send + 'static>(pipe: Option<R>, sender: &Sender<Event>, read: fn(R) -> Event) {
    let sender = sender.clone();
    thread::spawn(move || pipe.map(|pipe| sender.send(read(pipe))));
}

/// A pipe that fails has ended, so neither this nor [`both_ends_of`] has an error to return.
fn beginning_of(pipe: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(MOST_OUTPUT as u64 + 1).read_to_end(&mut bytes);
    bytes
}

fn both_ends_of(mut pipe: impl Read) -> Vec<u8> {
    let (mut bytes, mut is_cut) = (Vec::new(), false);
    while pipe.by_ref().take(1 << 16).read_to_end(&mut bytes).is_ok_and(|count| count > 0) {
        if bytes.len() > 2 * KEPT_ERRORS {
            bytes.drain(KEPT_ERRORS..bytes.len() - KEPT_ERRORS);
            is_cut = true;
        }
    }
    if is_cut {
        bytes.splice(KEPT_ERRORS..KEPT_ERRORS, "\n…\n".bytes());
    }
    bytes
}

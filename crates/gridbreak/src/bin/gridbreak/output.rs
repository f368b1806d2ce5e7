//! Results to standard output, messages to standard error, and how a command ends.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

/// How a command ends: with a status, or with an error that is yet to be told.
pub(crate) type CommandResult = anyhow::Result<ExitCode>;

/// Standard output failed.
#[derive(Debug, thiserror::Error)]
#[error("cannot write the output: {0}")]
pub(crate) struct StdoutError(pub(crate) io::Error);

impl StdoutError {
    /// Whether the reader has seen enough, as `head` does. That is no fault.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.kind() == ErrorKind::BrokenPipe
    }

    /// Ends the process at once. A closed pipe is quiet, and a success if all was good so far.
    pub(crate) fn exit(self, all_good: bool) -> ! {
        if !self.is_closed_pipe() {
            tell(&self);
        }
        std::process::exit(i32::from(!(all_good && self.is_closed_pipe())))
    }
}

/// Lets `write` write to standard output, and flushes it.
pub(crate) fn print(
    write: impl FnOnce(&mut BufWriter<io::StdoutLock<'_>>) -> io::Result<()>,
) -> Result<(), StdoutError> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(StdoutError)
}

/// Like [`print`], for a command whose status matters even if nobody reads on.
pub(crate) fn print_for_status(text: impl Display) -> Result<(), StdoutError> {
    print(|out| write!(out, "{text}"))
        .or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) })
}

/// Writes a message to standard error, with nothing in it that could act on a terminal. If that fails
/// too, there is nobody left to tell.
pub(crate) fn tell(message: impl Display) {
    let lines: Vec<_> = message.to_string().split('\n').map(gridbreak_report::plain).collect();
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Says that a later release wrote rows into the record at `path` that this one left out.
pub(crate) fn tell_of_skipped(path: &Path, rows: usize) {
    if rows > 0 {
        tell(format_args!(
            "{}: note: left out {rows} of its rows, whose task or role this gridbreak does not know",
            shown(path)
        ));
    }
}

/// A path as messages name it, with nothing in it that could act on a terminal.
pub(crate) fn shown(path: &Path) -> String {
    gridbreak_report::plain(&path.to_string_lossy())
}

/// Flags that do not go together, which is exit status 2.
pub(crate) fn bad_usage(message: &str) -> anyhow::Error {
    clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n")).into()
}

pub(crate) fn status(succeeded: bool) -> ExitCode {
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

pub(crate) fn exit_with(error: anyhow::Error) -> ExitCode {
    // `--help` and `--version` arrive as usage errors with status 0.
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        // An error quotes the user's arguments.
        if usage.use_stderr() {
            tell(usage.render().to_string().trim_end());
        } else if let Err(failure) = usage.print() {
            return exit_with(StdoutError(failure).into());
        }
        return ExitCode::from(usage.exit_code() as u8);
    }
    let is_quiet = error.downcast_ref().is_some_and(StdoutError::is_closed_pipe);
    if !is_quiet {
        tell(format_args!("{error:#}"));
    }
    status(is_quiet)
}

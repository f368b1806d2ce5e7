//! Other programs, and this one as a program among them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::Context;
use gridbreak::{SimdLevel, Variant};
use gridbreak_judge::{Limits, Problem, Program};

use signal_hook::consts::TERM_SIGNALS;

/// The signal that asked this process to end, or 0.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Raised by such a signal, so that a running program is killed before this one ends.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    let stop = Arc::default();
    for signal in signals_to_catch() {
        // With no handler, the signal still ends this program.
        let _ = signal_hook::flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize);
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    stop
});

/// Those that end a process, unless it was started to ignore them, as by `nohup`. Safe Rust cannot
/// ask that, but a child inherits it: so a shell sends itself the signal, and may survive.
#[cfg(unix)]
fn signals_to_catch() -> Vec<i32> {
    use signal_hook::consts::{SIGHUP, SIGINT};
    let is_ignored = |signal: i32| {
        let shell = std::process::Command::new("/bin/sh")
            .args(["-c", &format!("kill -{signal} $$")])
            .output();
        shell.is_ok_and(|it| it.status.success())
    };
    let signals = TERM_SIGNALS.iter().copied().chain([SIGHUP]);
    signals.filter(|&signal| !([SIGHUP, SIGINT].contains(&signal) && is_ignored(signal))).collect()
}

#[cfg(not(unix))]
fn signals_to_catch() -> Vec<i32> {
    TERM_SIGNALS.to_vec()
}

/// Ends this process by the signal that was caught, if one was. A shell's loop then stops too.
pub(crate) fn end_if_interrupted() {
    if let signal @ 1.. = SIGNAL.load(Ordering::SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
}

pub(crate) fn program(
    words: impl IntoIterator<Item = impl Into<OsString>>,
    limits: Limits,
) -> Program {
    Program::new(words, limits).stop_on(Arc::clone(&STOP))
}

pub(crate) fn own_path() -> anyhow::Result<PathBuf> {
    std::env::current_exe().context("cannot find gridbreak's own program")
}

/// `gridbreak solve` on one thread, as a judge would run it.
pub(crate) fn ours(problem: Problem, variant: Variant, simd: SimdLevel) -> anyhow::Result<Program> {
    let path = own_path()?;
    let arguments =
        format!("solve --threads 1 --format {} --solver {variant} --simd {simd}", problem.format());
    Ok(program(
        [path.into_os_string()].into_iter().chain(arguments.split(' ').map(Into::into)),
        Limits { time: Duration::MAX, ..problem.limits() },
    )
    .with_bare_answers())
}

//! Other programs, and this one as a program among them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use anyhow::Context;
use gridbreak::{SimdLevel, Variant};
use gridbreak_judge::{Problem, Program};

/// Raised by Ctrl-C, so that a running program is killed before this one ends.
static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
    // With no handler, Ctrl-C still ends this program.
    let _ = ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed));
    Arc::default()
});

pub(crate) fn program(
    words: impl IntoIterator<Item = impl Into<OsString>>,
    timeout: Duration,
) -> Program {
    Program::new(words, timeout).stop_on(Arc::clone(&STOP))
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
        Duration::MAX,
    ))
}

//! Asking git about a repository.

use std::path::{Path, PathBuf};
use std::process::Command;

/// What `command` prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Option<String> {
    let output = command.output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub(crate) fn run(folder: &Path, arguments: &[&str]) -> Option<String> {
    output(Command::new("git").current_dir(folder).arg("--no-optional-locks").args(arguments))
}

/// The files and folders of which one changes whenever `HEAD` comes to mean another commit. The
/// reflog would be simpler, but a repository need not keep one.
pub(crate) fn files_behind_head(folder: &Path) -> Vec<PathBuf> {
    let path = |name| Some(folder.join(run(folder, &["rev-parse", "--git-path", name])?));
    ["HEAD", "refs/heads", "packed-refs", "reftable"].into_iter().filter_map(path).collect()
}

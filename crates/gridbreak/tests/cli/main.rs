//! The binary, run as a user runs it.

#[cfg(unix)]
mod against;
mod arrays;
mod check;
mod costs;
mod errors;
mod files;
mod forms;
mod generate;
mod legend;
mod manual;
mod pastes;
mod play;
mod programs;
mod race;
mod rasters;
mod records;
mod show;
#[cfg(unix)]
mod signals;
mod solutions;
mod solve;
mod streams;
mod surfaces;
mod tables;

use std::path::{Path, PathBuf};

const BINARY: &str = env!("CARGO_BIN_EXE_gridbreak");

#[derive(Debug)]
struct Finished {
    code: Option<i32>,
    out: String,
    err: String,
}

/// Runs `gridbreak` in `folder`, with arguments that hold no spaces.
fn run_in(folder: &Path, arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    run_with(folder, arguments.split_whitespace(), input)
}

fn run_with<'a>(
    folder: &Path,
    arguments: impl IntoIterator<Item = &'a str>,
    input: impl AsRef<[u8]>,
) -> Finished {
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(folder).env_remove("COLUMNS").env_remove("CLICOLOR_FORCE");
    let output = command.args(arguments).write_stdin(input.as_ref()).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code(), out, err }
}

fn run(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    run_in(&tests(), arguments, input)
}

/// What a run that must succeed prints.
#[track_caller]
fn printed(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let run = run(arguments, &input);
    assert_eq!(run.code, Some(0), "{run:?} for {:?}", String::from_utf8_lossy(input.as_ref()));
    run.out
}

fn tests() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

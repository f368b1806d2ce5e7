//! The files that a flag such as `--svg` names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use gridbreak_files::{Destination, WriteError};

use crate::input::Input;
use crate::output::{self, bad_usage, shown};

/// The `path` that a `flag` names. If it is one of the `inputs`, it is refused before any work is done.
pub(crate) fn claim<'a>(
    flag: &str,
    path: &'a Path,
    inputs: &[Input<'_>],
    force: bool,
) -> Result<Destination<'a>> {
    let file = inputs
        .iter()
        .fold(Destination::new(path).force(force), |file, input| file.sparing(input.path()));
    match file.require_no_input() {
        Err(WriteError::IsInput) => {
            Err(bad_usage(&format!("{flag} names an input file, and would overwrite it")))
        }
        _ => Ok(file),
    }
}

pub(crate) fn write(
    file: &Destination<'_>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    match file.write(fill) {
        Ok(()) => Ok(()),
        Err(WriteError::Io(error)) if file.is_standard_output() => {
            Err(output::WriteError(error).into())
        }
        Err(error) => bail!("{}: {error}", shown(file.path())),
    }
}

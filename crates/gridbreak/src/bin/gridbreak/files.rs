//! The files that a flag such as `--svg` names.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gridbreak_harness::Destination;

use crate::input::Input;
use crate::output::{WriteError, bad_usage, shown};

/// A file that may be written.
pub(crate) struct OutputFile<'a> {
    path: &'a Path,
    force: bool,
    is_ours: &'a dyn Fn(&str) -> bool,
}

impl<'a> OutputFile<'a> {
    /// Claims the `path` that a `flag` names, before any work is done. It may never be one of the
    /// `inputs`. Without `force`, a file there must be empty, or hold a text that `is_ours`.
    pub(crate) fn claim(
        flag: &str,
        path: &'a Path,
        inputs: &[Input<'_>],
        force: bool,
        is_ours: &'a dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        if path != Path::new("-") && inputs.iter().any(|input| input.is(path)) {
            return Err(bad_usage(&format!("{flag} names an input file, and would overwrite it")));
        }
        let this = Self { path, force, is_ours };
        this.check().map(|()| this)
    }

    fn check(&self) -> Result<()> {
        ensure!(
            self.force || self.destination().is_free(self.is_ours),
            "{}: this file holds something else, and gridbreak will not replace it: choose another name, or pass --force",
            shown(self.path)
        );
        Ok(())
    }

    pub(crate) fn destination(&self) -> Destination<'a> {
        Destination(self.path)
    }

    /// Checks again, as the work may have taken a while, and writes.
    pub(crate) fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.check()?;
        let written = self.destination().write(fill);
        if self.destination().is_standard_output() {
            return Ok(written.map_err(WriteError)?);
        }
        written.with_context(|| format!("{}: cannot write", shown(self.path)))
    }
}

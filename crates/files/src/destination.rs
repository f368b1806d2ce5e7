use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::is_sealed;
use crate::resolve::resolve;

/// Why a file was not written. The old one is as it was.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// It is one of the inputs.
    #[error("this is an input file, and gridbreak never replaces one")]
    IsInput,
    /// Something would be lost.
    #[error(
        "this file holds something that gridbreak did not write or cannot vouch for: choose another name, or pass --force"
    )]
    WouldLose,
    /// The system refused.
    #[error("cannot write: {0}")]
    Io(#[from] io::Error),
}

/// A place to write to. `-` is standard output.
#[derive(Debug)]
pub struct Destination<'a> {
    path: &'a Path,
    force: bool,
    inputs: Vec<Handle>,
}

impl<'a> Destination<'a> {
    /// The file at `path`, which need not exist, nor its folder.
    pub fn new(path: &'a Path) -> Self {
        Self { path, force: false, inputs: Vec::new() }
    }

    /// Lets it replace any file but an input.
    #[must_use]
    pub fn force(self, force: bool) -> Self {
        Self { force, ..self }
    }

    /// Keeps it from replacing the file at `input`, or with `None` the one on standard input.
    #[must_use]
    pub fn sparing(mut self, input: Option<&Path>) -> Self {
        self.inputs.extend(input.map_or_else(|| Handle::stdin().ok(), handle));
        self
    }

    /// The path as it was given.
    pub fn path(&self) -> &'a Path {
        self.path
    }

    /// Whether it is `-`, or another name for standard output.
    pub fn is_standard_output(&self) -> bool {
        self.path == Path::new("-")
            || self.path == Path::new("/dev/stdout")
            || self.is(Handle::stdout())
    }

    /// Whether to write to `other` would write to it.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is_standard_output() && other.is_standard_output()
            || resolve(self.path).ok() == resolve(other.path).ok()
    }

    fn is(&self, stream: io::Result<Handle>) -> bool {
        stream.is_ok_and(|stream| handle(self.path) == Some(stream))
    }

    /// Whether it is written through, and never replaced: a device, a pipe, or a file that this
    /// process was handed open.
    pub fn is_stream(&self) -> bool {
        self.is_standard_output()
            || self.is(Handle::stderr())
            || ["/dev/fd", "/proc/self/fd"].iter().any(|open| self.path.starts_with(open))
            || resolve(self.path).and_then(fs::metadata).is_ok_and(|it| !it.is_file())
    }

    /// Refuses an input. That needs no contents, so it can be asked before the work is done.
    ///
    /// # Errors
    /// If it is one, or its path leads nowhere.
    pub fn require_no_input(&self) -> Result<(), WriteError> {
        let is_input = self.path != Path::new("-")
            && handle(&resolve(self.path)?).is_some_and(|it| self.inputs.contains(&it));
        if is_input { Err(WriteError::IsInput) } else { Ok(()) }
    }

    /// Applies the rule to these `contents`, and writes nothing.
    ///
    /// # Errors
    /// If to write them would break it.
    pub fn check(&self, contents: impl Read) -> Result<(), WriteError> {
        self.require_no_input()?;
        let path = resolve(self.path)?;
        let is_free = self.force
            || self.is_stream()
            || path.metadata().map_or(0, |old| old.len()) == 0
            || is_sealed(&path)
            || are_equal(File::open(&path)?, contents)?;
        if is_free { Ok(()) } else { Err(WriteError::WouldLose) }
    }

    /// [`write`](Self::write), for a text that is at hand.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn write_text(&self, text: &str) -> Result<(), WriteError> {
        self.write(|out| out.write_all(text.as_bytes()))
    }

    /// Writes what `fill` does, and then replaces the old file in one step. That keeps its mode, and a
    /// symbolic link to it stays. On Linux the new file has no name until it is whole, so an
    /// interrupted write leaves nothing behind.
    ///
    /// # Errors
    /// If the rule forbids it, the file is read-only, or the system fails.
    pub fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        self.stage(fill)?.commit()
    }

    /// Does all that [`write`](Self::write) does but replace the file, so that several files can be refused together.
    /// A stream is written at once.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    pub fn stage(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Staged, WriteError> {
        self.require_no_input()?;
        if self.is_stream() {
            self.write_stream(fill)?;
            return Ok(Staged(None));
        }
        let path = resolve(self.path)?;
        if path.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(io::Error::from(ErrorKind::PermissionDenied).into());
        }
        path.parent().map(fs::create_dir_all).transpose()?;
        let mut file = AtomicWriteFile::options().read(true).open(&path)?;
        fill(&mut file)?;
        file.rewind()?;
        self.check(&mut file)?;
        Ok(Staged(Some(file)))
    }

    fn write_stream(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.is_standard_output() {
            let mut out = io::stdout().lock();
            fill(&mut out).and_then(|()| out.flush())
        } else if self.is(Handle::stderr()) {
            fill(&mut io::stderr())
        } else if self.path.symlink_metadata().is_ok_and(|link| link.permissions().readonly()) {
            // Linux would open `/dev/fd/3` anew, for writing. The link's own mode tells how it was handed over.
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is open only for reading"))
        } else {
            fill(&mut File::options().append(true).open(self.path)?)
        }
    }
}

/// A file that is written and may take its place. If it is dropped, the old one stays.
#[derive(Debug)]
#[must_use]
pub struct Staged(Option<AtomicWriteFile>);

impl Staged {
    /// Puts it in its place.
    ///
    /// # Errors
    /// If the system refuses.
    pub fn commit(self) -> Result<(), WriteError> {
        Ok(self.0.map_or(Ok(()), AtomicWriteFile::commit)?)
    }
}

/// What tells a file from every other, whatever its name. To open a pipe would wait for its other end.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

fn are_equal(old: impl Read, new: impl Read) -> io::Result<bool> {
    let (mut old, mut new) = (BufReader::new(old), BufReader::new(new));
    loop {
        let (a, b) = (old.fill_buf()?, new.fill_buf()?);
        let length = a.len().min(b.len());
        if length == 0 || a[..length] != b[..length] {
            return Ok(a.is_empty() && b.is_empty());
        }
        old.consume(length);
        new.consume(length);
    }
}

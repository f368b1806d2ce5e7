//! The one rule for every file that gridbreak writes.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

/// No file that gridbreak would know again as its own is larger.
const LARGEST_OWN_FILE: u64 = 64 << 20;

/// A place to write to. It may change in any release.
#[derive(Clone, Copy, Debug)]
pub struct Destination<'a>(pub &'a Path);

impl Destination<'_> {
    /// Whether it is `-`, or another name for standard output.
    pub fn is_standard_output(self) -> bool {
        self.0 == Path::new("-") || self.0 == Path::new("/dev/stdout") || self.is(Handle::stdout())
    }

    fn is(self, stream: io::Result<Handle>) -> bool {
        // Opening a pipe to compare it would wait for its other end.
        self.0.is_file()
            && stream.is_ok_and(|stream| Handle::from_path(self.0).is_ok_and(|it| it == stream))
    }

    /// Whether it is written through, and never replaced: a device, a pipe, or a file that this
    /// process was handed open.
    pub fn is_stream(self) -> bool {
        self.is_standard_output()
            || self.is(Handle::stderr())
            || ["/dev/fd", "/proc/self/fd"].iter().any(|open| self.0.starts_with(open))
            || self.0.metadata().is_ok_and(|it| !it.is_file())
    }

    /// Whether to write here loses nothing: it is a stream, there is no such file, it is empty, or
    /// its text `is_ours`.
    pub fn is_free(self, is_ours: impl FnOnce(&str) -> bool) -> bool {
        match self.0.metadata().map_or(0, |it| it.len()) {
            _ if self.is_stream() => true,
            0 => true,
            length => {
                length <= LARGEST_OWN_FILE
                    && fs::read_to_string(self.0).is_ok_and(|text| is_ours(&text))
            }
        }
    }

    /// Writes what `fill` does, as [`write_atomically`] says, but does not wait for the disk.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn write(self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        if self.is_standard_output() {
            let mut out = io::stdout().lock();
            fill(&mut out).and_then(|()| out.flush())
        } else if self.is(Handle::stderr()) {
            fill(&mut io::stderr())
        } else if self.is_stream() {
            fill(&mut File::options().append(true).open(self.0)?)
        } else {
            replace(self.0, |file| fill(file))
        }
    }
}

/// Replaces the file at `path` in one step: an interrupted write leaves the old one whole.
///
/// The file keeps its mode. A symbolic link stays, and the file that it names is replaced. A
/// device or a pipe is simply written to.
///
/// # Errors
/// If the file is read-only, or its folder cannot be made or written to.
pub fn write_atomically(path: &Path, contents: &str) -> io::Result<()> {
    // Here `-` is a name like any other.
    match Destination(&Path::new(".").join(path)) {
        stream if stream.is_stream() => stream.write(|out| out.write_all(contents.as_bytes())),
        _ => {
            replace(path, |file| file.write_all(contents.as_bytes()).and_then(|()| file.sync_all()))
        }
    }
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mode = match fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        Ok(old) => Some(old.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = behind_links(path);
    fs::create_dir_all(folder_of(&path))?;
    // Created like any other file, as a temporary file's own permissions would hide it from others.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(&path), |path| File::create_new(path))?;
    if let Some(mode) = mode {
        file.as_file().set_permissions(mode)?;
    }
    fill(file.as_file_mut())?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Unlike `canonicalize`, this follows a link to a file that does not exist yet. The caller's
/// `metadata` has ruled out a loop.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path = folder_of(&path).join(target);
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

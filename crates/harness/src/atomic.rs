//! Replacing a file in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Replaces the file at `path` in one step: an interrupted write leaves the old one whole.
///
/// The file keeps its mode. A symbolic link stays, and the file that it names is replaced. A
/// device or a pipe is simply written to.
///
/// # Errors
/// If the file is read-only, or its folder cannot be made or written to.
pub fn write_atomically(path: &Path, contents: &str) -> io::Result<()> {
    let mode = match fs::metadata(path) {
        Ok(old) if !old.is_file() => return fs::write(path, contents),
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
    file.write_all(contents.as_bytes())?;
    file.as_file().sync_all()?;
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

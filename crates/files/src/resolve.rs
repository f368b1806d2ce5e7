//! Where a path leads.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

/// Linux gives up after as many.
const MOST_LINKS: usize = 40;

/// `path` with no link and no `..` in it. Unlike `canonicalize`, this does not need the file or
/// its folders to exist yet.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    'links: for _ in 0..MOST_LINKS {
        let (mut resolved, mut rest) = (PathBuf::new(), path.components());
        while let Some(part) = rest.next() {
            if part == Component::ParentDir {
                resolved.pop();
            } else if let Ok(target) = fs::read_link(resolved.join(part)) {
                path = resolved.join(target).join(rest.as_path());
                continue 'links;
            } else {
                resolved.push(part);
            }
        }
        return Ok(resolved);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

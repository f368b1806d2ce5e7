//! The checksum by which a picture or a page is known to be as gridbreak wrote it.

use std::fs;
use std::hash::Hasher;
use std::path::Path;

const OPENING: &str = "<!-- gridbreak checksum ";
/// No file that gridbreak seals is larger.
const LARGEST: u64 = 256 << 20;

/// An SVG or Markdown `text`, and then a comment with its checksum.
pub fn sealed(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.as_bytes());
    format!("{text}{OPENING}{:016x} -->\n", hasher.finish())
}

/// Whether the file at `path` was [`sealed`], and has not been edited. Git may have changed its line ends.
pub fn is_sealed(path: &Path) -> bool {
    path.metadata().is_ok_and(|it| it.len() <= LARGEST)
        && fs::read_to_string(path).is_ok_and(|text| {
            let text = text.replace("\r\n", "\n");
            text.rsplit_once(OPENING).is_some_and(|(body, _)| sealed(body) == text)
        })
}

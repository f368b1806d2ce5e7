//! The one rule for every file that gridbreak writes.
//!
//! Unless it is forced, a write replaces only a file that is empty, that would not change, or that
//! is [`sealed`] and has not been edited since. An input is never replaced. All of that is decided
//! just before the new file takes the old one's place, on the path with its links and `..` resolved.
//!
//! ```
//! use gridbreak_files::{Destination, sealed};
//!
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("page.md");
//! Destination::new(&path).write_text(&sealed("first\n"))?;
//! Destination::new(&path).write_text("second, with no checksum\n")?;
//! assert!(Destination::new(&path).write_text("third\n").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod resolve;
mod seal;

pub use destination::{Destination, Staged, WriteError};
pub use seal::{is_sealed, sealed};

//! Text to cases and back.
//!
//! A [`Reader`] recognises the [`Format`], forgives what editors and spreadsheets do to a file,
//! and refuses anything that could be read two ways. It streams: memory follows the largest case,
//! not the input.
//!
//! ```
//! use gridbreak_formats::Reader;
//!
//! let mut reader = Reader::new("3 2\n011\n010\n2 1\n0x\n".as_bytes());
//! assert_eq!(reader.next().unwrap()?.grid().to_string(), ".##\n.#.\n");
//! let error = reader.next().unwrap().unwrap_err();
//! assert_eq!((error.line(), error.column(), error.case()), (5, 2, 2));
//! # Ok::<(), gridbreak_formats::ReadError>(())
//! ```
//!
//! To read the code, start with `reader.rs`. It takes lines from `text/`, sets aside what `pastes/`
//! finds around the grid, and hands the rest to one of the `layouts/`, which fills in `cells/`.

mod cells;
mod error;
mod format;
mod layouts;
mod options;
mod pastes;
mod reader;
mod text;
mod write;

pub use cells::legend::{Solid, Symbols};
pub use error::{Note, OptionError, ReadError};
pub use format::Format;
pub use options::ReadOptions;
pub use reader::Reader;
pub use text::decode::decoded;
pub use write::{write_algospot, write_costs, write_jailbreak, write_square};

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

mod alphabet;
mod decode;
mod detect;
mod draft;
mod error;
mod field;
mod format;
mod headed;
mod labels;
mod legend;
mod line;
mod lines;
mod list;
mod lists;
mod map_header;
mod matrix;
mod numbers;
mod options;
mod preamble;
mod reader;
mod row;
mod spaces;
mod statement;
mod write;

pub use decode::decoded;
pub use error::{Note, OptionError, ReadError};
pub use format::Format;
pub use legend::{Solid, Symbols};
pub use options::ReadOptions;
pub use reader::Reader;
pub use write::{write_algospot, write_costs, write_jailbreak, write_square};

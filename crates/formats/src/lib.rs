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
//! **Syntax decides how a text is read. Where values leave two readings open, the text is refused.** So reading has three steps, which `reader.rs` takes in turn:
//!
//! 1. `sniff/` finds the dialect from the first few lines.
//! 2. One of the parsers in `parse/` follows that dialect, and never looks ahead.
//! 3. `parse/doubts.rs` refuses a finished table whose values suggest a second reading.
//!
//! They get their lines and fields from `text/`, and `cells/` says what each field is worth.
//!
//! | word | meaning |
//! |---|---|
//! | dialect | how a text is written: its format, its separator and its labels |
//! | legend | the meanings that the user gives to characters and numbers |
//! | draft | a case while it is being read |
//! | clean | a row that holds nothing but cells, and so is converted whole |
//! | doubt | a second reading that a table's values suggest |

mod cause;
mod cells;
mod error;
mod format;
mod item;
mod options;
mod other_kinds;
mod parse;
mod reader;
mod scenario;
mod sniff;
mod text;
mod write;

pub use cause::{Cause, Remedy, Setting};
pub use cells::legend::Symbols;
pub use cells::number::Decimal;
pub use error::{Note, OptionError, ReadError};
pub use format::Format;
pub use item::{Item, Readable, SurfaceCase};
pub use options::{Goal, ReadOptions};
pub use parse::raster::Placement;
pub use reader::Reader;
pub use scenario::read_scenario;
pub use text::decode::decoded;
pub use text::fields::Separator;
pub use write::{write_algospot, write_costs, write_jailbreak, write_list, write_square};

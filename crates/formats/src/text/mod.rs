//! From bytes to lines, and from a line to its fields.

pub(crate) mod comments;
pub(crate) mod decode;
pub(crate) mod fields;
pub(crate) mod line;
pub(crate) mod line_reader;
mod quoting;

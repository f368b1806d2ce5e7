//! From bytes to lines.

pub(crate) mod decode;
pub(crate) mod line;
pub(crate) mod line_reader;
pub(crate) mod markup;

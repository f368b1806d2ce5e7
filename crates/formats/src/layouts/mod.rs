//! The ways in which a file can arrange its rows.

pub(crate) mod brackets;
pub(crate) mod detect;
pub(crate) mod examples;
pub(crate) mod headed;
pub(crate) mod map_header;
pub(crate) mod matrix;
#[cfg(feature = "npy")]
pub(crate) mod npy;

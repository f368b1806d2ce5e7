//! A strict parser for each layout. None looks ahead, or changes its mind about the dialect.

mod doubts;
pub(crate) mod headed;
pub(crate) mod headers;
mod list;
pub(crate) mod lists;
#[cfg(feature = "npy")]
pub(crate) mod npy;
pub(crate) mod raster;
pub(crate) mod statement;
pub(crate) mod table;

//! From the bytes of a grid to tiles.

pub(crate) mod layout;
mod pack;

pub(crate) mod board;

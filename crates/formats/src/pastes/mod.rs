//! What people and their tools put around a grid.

pub(crate) mod doubts;
pub(crate) mod labels;
pub(crate) mod preamble;
pub(crate) mod statement;

//! Grids, the questions about them, and the answers. Nothing here searches.

pub(crate) mod limits;

pub(crate) mod side;

pub(crate) mod cost;
pub(crate) mod extent;
pub(crate) mod geometry;
pub(crate) mod rect;

pub(crate) mod error;
pub(crate) mod grid;
mod text;

pub(crate) mod query;
pub(crate) mod source;

pub(crate) mod distances;
pub(crate) mod job;
pub(crate) mod plan;
pub(crate) mod visit_log;
pub(crate) mod visits;
pub(crate) mod work;

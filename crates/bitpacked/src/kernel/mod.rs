//! One visit to one tile, and what it works on.

pub(crate) mod tile;

pub(crate) mod planes;
pub(crate) mod work_list;

pub(crate) mod frontier;

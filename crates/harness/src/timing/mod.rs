//! From entrants and a pool to the rows of a record.

pub(crate) mod contest;
pub(crate) mod effort;
pub(crate) mod entry;
mod own_time;
pub(crate) mod per_case;
pub(crate) mod race;
pub(crate) mod sampling;
pub(crate) mod trial;

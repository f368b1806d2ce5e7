//! What a run measured, and what its samples say.

pub(crate) mod build;
pub(crate) mod input;
pub(crate) mod machine;
pub(crate) mod names;
pub(crate) mod rows;
pub(crate) mod statistics;
pub(crate) mod storage;

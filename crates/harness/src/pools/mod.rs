//! The cases to time.

pub(crate) mod pool;
pub(crate) mod situations;
pub(crate) mod surfaces;

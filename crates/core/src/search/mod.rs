//! What a search is built from, and what it offers to the code that finds a plan.

pub mod guard;
pub mod meter;
pub(crate) mod simd;
pub mod validate;
pub mod workers;

pub mod both_ends;

pub(crate) mod patch;

pub(crate) mod costs;

pub mod rescue;

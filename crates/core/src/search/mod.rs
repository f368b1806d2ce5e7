//! What a search is built from, and what it offers to the code that finds a plan.

pub mod crew;
pub mod guard;
pub mod meter;
pub mod opening;
pub(crate) mod simd;

pub mod both_ends;

pub(crate) mod patch;

pub(crate) mod costs;

pub mod rescue;

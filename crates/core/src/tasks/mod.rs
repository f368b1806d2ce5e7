//! What calls a solver.

mod plan;
mod query;

pub(crate) mod case;
pub mod raw;

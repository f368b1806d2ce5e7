//! What calls a solver.

mod plan;
mod query;

pub(crate) mod case;
#[doc(hidden)]
pub mod raw;

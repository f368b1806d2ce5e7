//! The three searches of `rescue`: summed as they go for the cost, or kept apart for the plan.

pub(crate) mod prison;

pub(crate) mod kept;
pub(crate) mod summed;

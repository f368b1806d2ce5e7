//! What each character and each number is worth, and the case that they fill.

pub(crate) mod alphabet;
mod costs;
pub(crate) mod draft;
mod grouping;
pub(crate) mod legend;
pub(crate) mod number;
pub(crate) mod row;

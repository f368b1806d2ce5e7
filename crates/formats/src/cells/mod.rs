//! From characters and numbers to the cells of a case.

pub(crate) mod alphabet;
pub(crate) mod draft;
pub(crate) mod field;
pub(crate) mod legend;
pub(crate) mod numbers;
pub(crate) mod row;
pub(crate) mod spaces;

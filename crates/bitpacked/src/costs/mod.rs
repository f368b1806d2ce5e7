//! Keeping the costs that a search finds, and what each task makes of them.

pub(crate) mod store;

pub(crate) mod add;
pub(crate) mod expand;
pub(crate) mod residues;

pub(crate) mod recorder;

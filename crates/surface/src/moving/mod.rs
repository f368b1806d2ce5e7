//! Which steps there are, and what each costs. Every price is written once, here.

pub(crate) mod direction;
pub(crate) mod rules;

pub(crate) mod lengths;
pub(crate) mod moves;
pub(crate) mod slope;
pub(crate) mod spacing;

pub(crate) mod edges;
pub(crate) mod triangles;

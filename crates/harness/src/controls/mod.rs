//! The frozen solvers through which two runs are compared.

pub(crate) mod dijkstra;
pub(crate) mod textbook;
mod traced;
mod zero_one_bfs;

//! Many cases at once, as [`Solver::solve_many`](crate::Solver::solve_many) takes them.

use crate::{Distances, Error, Grid, Query};

/// One case of many.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// The grid.
    pub grid: &'a Grid,
    /// What is asked. A field starts at its first end.
    pub query: Query,
}

/// What is wanted of some jobs, with a place for each answer.
#[derive(Debug)]
pub enum Wanted<'a> {
    /// The cost, or `None` if the goal is unreachable.
    Costs(&'a mut [Option<u32>]),
    /// The cost of every cell.
    Fields(&'a mut [Distances]),
}

/// The first job that a solver refused. All before it have their answers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("job {index}, counted from 0: {error}")]
pub struct Refusal {
    /// Its place among the jobs.
    pub index: usize,
    /// Why.
    pub error: Error,
}

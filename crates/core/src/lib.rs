//! The vocabulary of gridbreak: a [`Grid`], the [`Solver`] trait, the [`Plan`] behind an answer, and the one [`Error`].
//!
//! A grid holds floor (free), doors (1 to enter, or up to 254) and walls (impassable). Moves go up,
//! down, left and right. The goal cell is charged, and the start cell only where a [`Case`] asks for that.
//!
//! ```
//! use gridbreak_core::{Cell, Grid, Point};
//!
//! let mut grid: Grid = ".#.\n.*.".parse()?;
//! assert_eq!(grid.get(Point::new(1, 0)), Some(Cell::Door));
//! grid.set(Point::new(1, 1), Cell::Floor)?;
//! assert_eq!(grid.to_string(), ".#.\n...\n");
//! # Ok::<(), gridbreak_core::Error>(())
//! ```
//!
//! # Words
//!
//! | word | meaning |
//! |---|---|
//! | costly | a door that costs more than 1; a grid with one *has costs* |
//! | level | the cells of one cost, which a search takes together; an instruction set is always a *SIMD level* |
//! | frontier | the cells that a search has reached and not yet gone on from |
//! | steer | to break ties in favour of the goal, which changes no cost |
//! | subgrid | the rectangle around a short route, which a search copies in place of the whole grid |
//! | expansion | a run of visits by one end, in a search from both ends |
//! | tight | a step on which the cost rises by exactly what the cell entered costs |
//! | block | 8x8 cells of the grid; a *bitboard* is a set of its cells, and a *patch* is how a search is asked about it |
//! | leg | one of the three routes that join in a rescue |
//! | twin | a copy of a solver that also counts its work, so that the one which is timed need not |
//!
//! # Reading order
//!
//! Each folder uses only those before it, and its `mod.rs` lists its files in the order to read
//! them: `model/`, `search/`, `recovery/`, `solver.rs` and `tasks/`. The public modules are the parts
//! from which a fast variant is built. Ours use nothing else.

mod model;
pub mod recovery;
mod search;
mod solver;
mod tasks;
pub mod words;

pub use model::cost::Cost;
pub use model::distances::Distances;
pub use model::error::Error;
pub use model::extent::Extent;
pub use model::geometry::{Point, Size};
pub use model::grid::{Cell, Grid};
pub use model::job::{Job, Refusal, Wanted};
pub use model::plan::Plan;
pub use model::query::Query;
pub use model::rect::Rect;
pub use model::side::Side;
pub use model::source::Source;
pub use model::visit_log::VisitLog;
pub use model::visits::{Pick, Tiling, Unit, Visits};
pub use model::work::Work;
pub use search::simd::SimdLevel;
pub use search::{both_ends, guard, meter, rescue, validate, workers};
pub use solver::Solver;
pub use tasks::case::Case;
pub use tasks::raw;

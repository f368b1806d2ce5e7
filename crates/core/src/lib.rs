//! The vocabulary of gridbreak: a [`Grid`], the [`Solver`] trait, and the [`Plan`] behind an answer.
//!
//! A grid holds floor (free), doors (1 to enter, or up to 254) and walls (impassable). Moves go up,
//! down, left and right. The start cell is never charged, and the goal cell is.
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
//! The modules are the parts from which a fast variant is built. Ours use nothing else.

mod case;
mod distances;
mod error;
mod geometry;
mod grid;
mod plan;
mod side;
mod simd;
mod solver;
mod visits;
mod work;

pub mod both_ends;
pub mod meter;
#[doc(hidden)]
pub mod raw;
pub mod recovery;
pub mod rescue;
#[doc(hidden)]
pub mod words;

pub use case::{Case, Query};
pub use distances::Distances;
pub use error::Error;
pub use geometry::{Point, Size};
pub use grid::{Cell, Grid};
pub use plan::Plan;
pub use side::Side;
pub use simd::SimdLevel;
pub use solver::{Solver, Source};
pub use visits::{Unit, Visits};
pub use work::Work;

//! Bellman-Ford in a good order: sweeps over the grid's diagonals, with no queue of cells.
//!
//! No two cells of an anti-diagonal touch, and all their neighbours lie on the diagonal before or
//! the one after. So a whole diagonal takes its costs from the one before in a few vector steps:
//!
//! ```text
//!   . . a x      x = min(x, entry(x) + min(a, -))
//!   . b y .      y = min(y, entry(y) + min(b, a))      the diagonal before, and the same
//!   c z . .      z = min(z, entry(z) + min(c, b))      diagonal moved by one lane
//! ```
//!
//! A forward sweep follows every route that goes only right and down, and a backward sweep every
//! one that goes left and up. The search goes back and forth until nothing changes. It does so in
//! one *band* of diagonals at a time, the cheapest first, and only over those that changed.
//!
//! **Invariant.** Every cost held is that of some route, so it can only be too high. When no band
//! has a change below `c` to pass on, every cost below `c` is right.
//!
//! **Speed.** Sixteen cells take one step, whatever their doors cost, and nothing branches on a
//! cell. But every step pays for a whole diagonal, so the work is O(cells x turns), for the turns
//! from forward to backward along a cheapest route. On dense doors there are few. The worst case is
//! a maze or a spiral, where a step may gain one cell: O(cells x the shorter side) in all.
//!
//! Costs are kept in 16 bits, and the search starts again in 32 if they do not fit.
//!
//! To read the code, start with `search.rs`, and look up its verbs in `diagonal.rs`.
//!
//! ```
//! use gridbreak_core::{Grid, Point, Size, Solver};
//! use gridbreak_sweep::Sweep;
//!
//! let grid = Grid::from_bytes(Size::new(3, 2)?, vec![1, 9, 1, 2, 2, 1])?;
//! assert_eq!(Sweep::new().route(&grid, Point::new(0, 0), Point::new(2, 0))?, Some(6));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

mod board;
mod diagonal;
mod engine;
mod layout;
mod policy;
mod search;

pub use engine::Sweep;

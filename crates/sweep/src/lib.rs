//! Bellman-Ford in a good order: sweeps over the grid's diagonals, with no queue of cells.
//!
//! No two cells of an anti-diagonal touch, and all their neighbours lie on the diagonal before or
//! the one after. So a whole diagonal takes its costs from the one before in a few vector steps:
//!
//! ```text
//!   . . a x      x = min(x, weight(x) + min(a, -))
//!   . b y .      y = min(y, weight(y) + min(b, a))      the diagonal before, and the same
//!   c z . .      z = min(z, weight(z) + min(c, b))      diagonal moved by one lane
//! ```
//!
//! A forward pass follows every route that goes only right and down, and a backward pass every one
//! that goes left and up. The diagonal that was lowered last stays in registers all the while. The
//! search works in one *band* of a few diagonals at a time, and always takes the cheapest next:
//!
//! ```text
//! held = the band's first diagonal
//! repeat
//!     for each next diagonal:  held = min(its costs, its weights + min(held, held moved by one row))
//!     the same, backward, noting whether anything changed
//! until the backward pass changes nothing
//! pass the band's edges on to the bands around it
//! ```
//!
//! **Invariant.** Every cost held is that of some route, so it can only be too high. When no band
//! has a change below `c` to pass on, every cost below `c` is right.
//!
//! **Speed.** One instruction lowers 32 cells whose costs fit a byte, or 16 in wider lanes, whatever
//! their doors cost, and nothing branches on a cell. But every step pays for a whole diagonal, so the
//! work is O(cells x turns), for the turns from forward to backward that cheapest routes make inside
//! a band. On dense doors there are few. The worst case is a maze, where a step may gain one cell.
//!
//! A short route, or a field with a limit, is searched in a subgrid. The subgrid is enough if no route
//! could gain by leaving it, even on the cheapest cells that the grid has.
//!
//! | word | meaning |
//! |---|---|
//! | weight | what entering a cell costs |
//! | strip | some rows of the grid, few enough for one of their diagonals to fit the registers |
//! | band | a few neighbouring diagonals of a strip |
//! | round | a forward pass over a band, and a backward one |
//! | settle | to make rounds until one changes nothing |
//! | budget | the rounds that a search may take for each band that it has reached, before it gives up |
//!
//! To read the code, start with `band.rs`, which is the loop above, and `search.rs`, which orders the
//! bands. `layout.rs`, `board.rs` and `blocks.rs` lay the grid out, `width.rs` and `any_width.rs` choose what a lane
//! holds, `keyed.rs` reads off a route, and `engine.rs` has the tasks.
//!
//! ```
//! use gridbreak_core::{Grid, Point, Size, Solver};
//! use gridbreak_sweep::Sweep;
//!
//! let grid = Grid::from_bytes(Size::new(3, 2)?, vec![1, 9, 1, 2, 2, 1])?;
//! assert_eq!(Sweep::new().route(&grid, Point::new(0, 0), Point::new(2, 0))?, Some(6));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

mod any_width;
mod band;
mod blocks;
mod board;
mod checked;
mod engine;
mod keyed;
mod layout;
mod policy;
mod search;
mod width;

pub use checked::{FieldQuery, RouteQuery};
pub use engine::Sweep;

//! Breadth-first search on bit planes, a 32x32 tile at a time.
//!
//! A cell is one bit, so a few vector instructions move the search through 1,024 cells. The search
//! goes level by level. In each, it takes tiles from a work list, and for each tile:
//!
//! ```text
//!   the tile      1. enter       2. flood       3. touch
//!   # . . # .     o . . # .      o o o # .      o o o + .      o  reached at this level
//!   * # . # .     * # . # .      * # o # .      * + o + .      +  a door for the next level
//!   . # . . #     . # . . #      . # o o #      . + o o +
//! ```
//!
//! 1. **Enter** the doors touched in the last level, and the floor touched in this one.
//! 2. **Flood** from them through the tile's floor, until nothing changes.
//! 3. **Touch** every unvisited cell next to the flood, here and in the four tiles around. Touched
//!    floor puts its tile on this level's work list, and a touched door on the next level's.
//!
//! **Invariant.** When the work list of level `k` runs out, exactly the cells of cost at most `k`
//! have been reached, and every door next to them has been touched.
//!
//! **Speed.** Only tiles on the frontier are visited, so no level passes over the whole grid, and
//! every visit but a few reaches a new cell: O(cells) at worst, and a small fraction of that where
//! the frontier is wide. A one-cell corridor is the hard case, as a tile then moves one bit.
//!
//! A route packs a tile only when it first comes to it, and searches from both ends. So a short
//! route costs the same on any grid, and the grid may change between two searches.
//!
//! Costs stay in bits too: plane `b` holds bit `b` of each cell's cost. `field` turns the planes
//! into integers once, at the end; `rescue` adds them and finds their least as they are. A plan
//! needs them only modulo 3, and gets its tight steps a tile at a time.
//!
//! | word | meaning |
//! |---|---|
//! | plane | one bit for each cell of a tile |
//! | unvisited | a cell that is not a wall, and that no search has reached yet |
//! | listed | a tile that is on a work list |
//! | claim | to give a tile a place in memory, when the search first touches it |
//! | pack | to turn a tile's bytes into planes |
//! | guess | to take a claimed tile for all floor, so that packing can wait until its visit |
//! | steer | to take, of the tiles that tie, the one nearest the goal |
//!
//! Read `kernel/`, `packing/` and `costs/`, each in the order that its `mod.rs` gives. Then
//! `search.rs` puts them together, `policy.rs` tunes it, and `route.rs`, `rescue.rs` and `engine.rs`
//! are the tasks.
//!
//! ```
//! use gridbreak_bitpacked::BitPacked;
//! use gridbreak_core::{Grid, Point, Solver};
//!
//! let grid: Grid = "011\n111\n110".parse()?;
//! assert_eq!(BitPacked::new().route(&grid, Point::new(0, 0), Point::new(2, 2))?, Some(3));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

mod costs;
mod engine;
mod kernel;
mod packing;
mod policy;
mod rescue;
mod route;
mod search;

pub use engine::BitPacked;

//! A batch of small cases, with one case in each *lane* of a vector. If you are new to SIMD, start here.
//!
//! A vector instruction does the same thing to 32 bytes at once, and no byte can see its neighbours. The other
//! vector variants go to great trouble to find 32 cells of one grid that do not depend on each other. A batch has
//! them for nothing: the same cell of 32 cases.
//!
//! ```text
//! case 0    case 1    case 2               one vector for each cell
//! a b       e f       i j                  [a e i ..]  [b f j ..]
//! c d       g h       k l         ->       [c g k ..]  [d h l ..]
//! ```
//!
//! The search is then the plainest there is, written as if for one grid. It has no queue, and no branch on a cell:
//!
//! ```text
//! until nothing changes:
//!     for each cell, down the rows and left to right:  cost = min(cost, weight + min(above, below, left))
//!     for each cell, up the rows and right to left:    cost = min(cost, weight + min(above, below, right))
//! ```
//!
//! **Invariant.** Every cost held is that of some route, so it can only be too high. A lane in which a whole round
//! lowers nothing below its goal's cost is done.
//!
//! **Bytes.** Sums *saturate*: they stop at 255, which is also a wall and a cell that was not reached. So a cost
//! that does not fit is never wrong, but only missing. Such a case is finished alone, by Dial's buckets.
//!
//! **Speed.** A *bundle* of 32 cases takes O(cells x turns), for the turns of the most winding route among them.
//! There is next to no set-up, which on a 10x10 grid is nearly all that the other variants spend. But all lanes
//! wait for the slowest, so large grids and mazes lose. The last few lanes that hold the others up are finished alone.
//!
//! | word | meaning |
//! |---|---|
//! | bundle | up to 32 cases that are searched together |
//! | weight | what entering a cell costs |
//! | round | a pass down the grid, and a pass up |
//!
//! To read the code, start with `kernel.rs`, which is the loop above. `transpose.rs` gets the cases into their lanes,
//! `bundle.rs` has the tasks, `bundler.rs` sorts a batch into bundles, and `engine.rs` is the solver.
//!
//! ```
//! use gridbreak_core::{Grid, Job, Query, Solver, Wanted};
//! use gridbreak_lanes::Lanes;
//!
//! let grids: [Grid; 2] = ["011\n110".parse()?, "0*\n*0".parse()?];
//! let jobs = grids.each_ref().map(|grid| Job { grid, query: Query::corner_to_corner(grid.size()) });
//! let mut costs = [None; 2];
//! Lanes::new().solve_many(&jobs, Wanted::Costs(&mut costs))?;
//! assert_eq!(costs, [Some(2), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bundle;
mod bundler;
mod engine;
mod kernel;
mod policy;
mod transpose;

pub use bundler::{BundleSummary, Bundler};
pub use engine::Lanes;
pub use kernel::LANES;

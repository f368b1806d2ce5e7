//! The twelve standard workloads: seeded generators of grids.
//!
//! The same workload, size and seed give the same cases on every machine, and a test pins them by
//! their [`fingerprint`]. Every case has a way.
//!
//! ```
//! use gridbreak_workloads::Workload;
//!
//! let maze: Workload = "maze".parse()?;
//! let case = maze.routes("9x5".parse()?, 1).next().unwrap();
//! assert_eq!(case.grid().size().cells(), 45);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ends;
mod terrain;
mod workload;

use std::hash::Hasher;

use gridbreak_core::{Grid, Query, raw};

pub use ends::{near_routes, random_routes};
pub use workload::{Error, Workload};

/// A hash of some cases that is the same on every machine: 64-bit FNV-1a over the size, the end
/// points and the cells of each.
pub fn fingerprint<'a>(cases: impl IntoIterator<Item = (&'a Grid, Query)>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for (grid, query) in cases {
        let [a, b] = raw::ends(query);
        for number in [grid.size().width(), grid.size().height(), a.x, a.y, b.x, b.y] {
            hasher.write(&(number as u32).to_le_bytes());
        }
        hasher.write(raw::codes(grid));
    }
    hasher.finish()
}

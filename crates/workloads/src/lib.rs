//! Seeded generators of grids: the twelve standard workloads, six with costs, three maps, and
//! `random-N` for any percent of doors. Each [`Relief`] is a generator of surfaces.
//!
//! The same workload, size and seed give the same cases on every machine, and a test pins them by
//! their [`fingerprint`]. Every case can be solved.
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
mod hills;
mod maps;
mod random;
mod relief;
mod repair;
mod terrain;
mod workload;

use std::hash::Hasher;

use gridbreak_core::{Grid, Query};

pub use ends::{connected_routes, near_routes, spread_routes};
pub use relief::Relief;
pub use workload::{Workload, WorkloadError};

/// A hash of some cases that is the same on every machine: 64-bit FNV-1a over the size, the end
/// points and the cells of each.
pub fn fingerprint<'a>(cases: impl IntoIterator<Item = (&'a Grid, Query)>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    for (grid, query) in cases {
        let [a, b] = query.ends();
        for number in [grid.size().width(), grid.size().height(), a.x, a.y, b.x, b.y] {
            hasher.write(&(number as u32).to_le_bytes());
        }
        hash_cells(grid, &mut hasher);
    }
    hasher.finish()
}

/// A wall is hashed as 2, and the costs above 1 make room for it.
fn hash_cells(grid: &Grid, hasher: &mut fnv::FnvHasher) {
    for &byte in grid.as_bytes() {
        hasher.write_u8(if byte == Grid::WALL { 2 } else { byte + u8::from(byte > Grid::DOOR) });
    }
}

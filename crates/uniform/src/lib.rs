//! Shortest routes on a *uniform map*: walls, and floor that all costs the same. Most maps of games are such.
//!
//! To find routes, ask a `gridbreak::Searcher`, which notices such a map by itself. This crate has the two methods behind
//! that, for those who study them. Both rest on one fact: where no corner may be cut, a shortest route needs to bend
//! only to get around the end of a wall.
//!
//! | method | needs | is fast because |
//! |---|---|---|
//! | [jump point search](JumpSearch) | the map as bits, which an edit updates | only the cells at which a route may bend enter the queue, and one load passes 56 of the others |
//! | [hub labels](HubLabels) | preparing, again after each edit | there is no queue: the answer is the best hub that two short lists share |
//!
//! ```
//! use gridbreak_core::{Extent, Point};
//! use gridbreak_uniform::{JumpSearch, Metric, UniformMap};
//!
//! let cells = b"..*.\
//!               ....";
//! let map = UniformMap::new(Extent::new(4, 2)?, cells, |&cell| cell == b'.').unwrap();
//! let metric = Metric::new(Some(1.5)).unwrap();
//! let mut search = JumpSearch::default();
//! let path = search.route(&map, metric, Point::new(0, 0), Point::new(3, 0), f64::INFINITY).unwrap();
//! assert_eq!((path.length(metric), path.cells(metric).len()), (4.5, 5));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```
//!
//! # Words
//!
//! | word | meaning |
//! |---|---|
//! | run | straight steps, up to the first wall or jump point |
//! | scan | diagonal steps, with two runs from each cell on the way |
//! | corner | an open cell with a wall diagonally beside it, and both cells between them open |
//! | jump point | a corner that a run comes to along that wall |
//! | leg | the way between two cells that takes its diagonal steps first, and then its straight ones |
//!
//! # Reading order
//!
//! 1. `compass.rs`, `metric.rs` and `path.rs`: directions, lengths and the answer.
//! 2. `bits.rs`, `plane.rs` and `map.rs`: the map, and a run.
//! 3. `scan.rs`, `buckets.rs` and `jump.rs`: jump point search.
//! 4. `labels/`: hub labels.

mod bits;
mod buckets;
mod compass;
mod jump;
mod labels;
mod map;
mod metric;
mod path;
mod plane;
mod scan;

pub use jump::JumpSearch;
pub use labels::{HubLabels, LabelSearch};
pub use map::UniformMap;
pub use metric::Metric;
pub use path::Path;

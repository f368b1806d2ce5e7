//! Cheapest routes on a *surface*: real costs, steps that may be diagonal, cell sizes and slopes.
//!
//! To find routes, ask a `gridbreak::Searcher` about a [`Ground`]. This crate has the parts behind that, for those who
//! study them. A [`Surface`] is a cost for each cell, and the [`Rules`] that price a step. A [`Router`] searches
//! it, with one of two [`Method`]s:
//!
//! | method | takes next | is fast because |
//! |---|---|---|
//! | the heap | the cheapest cell (Dijkstra, or A* for a route) | it visits each cell once |
//! | the sweep | the cheapest window of 16x16 cells | a row of a window is a few vector steps, with no branch |
//!
//! Both add up the same steps in the same order, so their fields are equal bit for bit.
//!
//! ```
//! use gridbreak_core::Point;
//! use gridbreak_surface::{Extent, Router, Rules, Surface, WALL};
//!
//! let costs = vec![1.0, 9.5, 1.0,
//!                  1.0, 0.5, WALL];
//! let rules = Rules { diagonal: Some(1.5), cuts_corners: true, ..Rules::default() };
//! let surface = Surface::new(Extent::new(3, 2)?, costs, rules)?;
//! let route = Router::default().route(&surface, [Point::new(0, 0)], &[Point::new(2, 0)], None)?;
//! assert_eq!(route.map(|route| (route.cost, route.cells.len())), Some((0.75 + 1.5, 3)));
//! # Ok::<(), gridbreak_surface::Error>(())
//! ```
//!
//! # Words
//!
//! | word | meaning |
//! |---|---|
//! | price | what one step costs, which is the weight of its edge. A cell has a *cost*, and so has a route |
//! | weight | a cell's own cost, where that has to be told from the cost of reaching it |
//! | window | 16x16 cells, which share their outermost rows and columns with the windows around them |
//! | settle | to relax the steps inside a window until none lowers a cost |
//! | partition | the rectangle of a field that one thread writes |
//! | ghost cell | a partition's copy of a cell that the next partition owns |
//! | seam | where the last column of a surface that wraps joins the first |
//! | tight | a step whose price is the difference between the costs of reaching its two cells |
//! | plateau | neighbouring cells that are reached at the same cost |
//!
//! # Reading order
//!
//! Each of these uses only those before it.
//!
//! 1. `moving/`, `surface.rs` and `steps.rs`: what there is to search. `moving/triangles.rs` and `any_angle.rs` add any angle.
//! 2. `params.rs` and `field.rs`: what is asked, and the answer. `backtrack.rs` reads a route from that, and `straight/`
//!    straightens it.
//! 3. `prepared/` and `target.rs`: what guides a search toward its goal.
//! 4. `heap.rs` and `sweep/`: the plain method and the fast one. `router.rs` runs them. `uniform.rs` runs the methods for
//!    maps of walls and even floor, which have a crate of their own.
//! 5. `ground/`: edits, preparing, and trees.

mod any_angle;
mod backtrack;
mod field;
mod ground;
mod heap;
mod memory;
mod method;
mod moving;
mod numbers;
mod params;
mod prepared;
mod route;
mod router;
mod steps;
mod straight;
mod surface;
mod sweep;
mod target;
mod uniform;

pub use field::Field;
pub use gridbreak_core::{Cost, Error, Extent};
pub use ground::bytes::{byte_of, cost_of_byte};
pub use ground::prepare::{Guided, Prepared};
pub use ground::tree::{Tree, follow_steps};
pub use ground::{Ground, from_field};
pub use memory::collect;
pub use method::Method;
pub use moving::direction::Travel;
pub use moving::lengths::Lengths;
pub use moving::rules::{Rules, Step};
pub use moving::slope::Slope;
pub use numbers::{WALL, cost_of};
pub use params::{Reach, SearchParams, Start};
pub use route::Route;
pub use router::Router;
pub use surface::Surface;
pub use sweep::parallel::Partitioning;
pub use uniform::{UniformAnswer, UniformGround, UniformRouter};

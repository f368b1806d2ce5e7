//! Cheapest routes on a *surface*: real costs, steps that may be diagonal, cell sizes and slopes.
//!
//! A [`Surface`] is a cost for each cell, and the [`Rules`] that price a step. A [`Router`] answers
//! questions about it, with one of two [`Method`]s:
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
//! Most programs want `gridbreak::Searcher` in place of a router. It takes a [`Ground`], which is a grid of
//! bytes wherever that will do.
//!
//! To read the code, start with `surface.rs` and `moving/`, and then `aim.rs` and `field.rs`, which are what a
//! method is given. `heap.rs` is the plain method and `sweep/` the fast one, which the landmarks in `guide/` steer.
//! `walk.rs` reads a route from the costs that either has found, and `ground/` a whole tree.

mod aim;
mod cost;
mod error;
mod extent;
mod field;
mod ground;
mod guide;
mod heap;
mod method;
mod moving;
mod origin;
mod router;
mod surface;
mod sweep;
mod walk;

pub use cost::Cost;
pub use error::{Error, collect};
pub use extent::Extent;
pub use field::Field;
pub use ground::{Ground, Tree, byte_of, cost_of_byte, way_back};
pub use method::Method;
pub use moving::direction::Travel;
pub use moving::lengths::Lengths;
pub use moving::rules::{Rules, Step};
pub use moving::slope::Slope;
pub use origin::{Origin, Reach, Start};
pub use router::Router;
pub use surface::{Surface, WALL, cost_of};
pub use sweep::Tiling;
pub use walk::Route;

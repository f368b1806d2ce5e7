//! Cheapest routes on a *surface*: real costs, and steps that may be diagonal.
//!
//! A [`Surface`] is a cost for each cell, and the [`Rules`] that price a step. A [`Router`] answers
//! questions about it, with one of two [`Method`]s:
//!
//! | method | takes next | is fast because |
//! |---|---|---|
//! | [`Heap`] | the cheapest cell (Dijkstra, or A* for a route) | it visits each cell once |
//! | [`Sweep`] | the cheapest window of 16x16 cells | a row of a window is a few vector steps, with no branch |
//!
//! Both add up the same steps in the same order, so their fields are equal bit for bit. [`Auto`]
//! picks between them.
//!
//! ```
//! use gridbreak_core::Point;
//! use gridbreak_surface::{Extent, Router, Rules, Surface, WALL};
//!
//! let costs = vec![1.0, 9.5, 1.0,
//!                  1.0, 0.5, WALL];
//! let rules = Rules { diagonal: Some(1.5), cuts_corners: true, ..Rules::default() };
//! let surface = Surface::new(Extent::new(3, 2)?, costs, rules)?;
//! let route = Router::default().route(&surface, &[Point::new(0, 0).into()], &[Point::new(2, 0)])?;
//! assert_eq!(route.map(|route| (route.cost, route.cells.len())), Some((0.75 + 1.5, 3)));
//! # Ok::<(), gridbreak_surface::Error>(())
//! ```
//!
//! To read the code, start with `surface.rs` and `rules.rs`, and then `aim.rs` and `field.rs`, which
//! are what a method is given. `heap.rs` is the plain method and `sweep/` the fast one. `walk.rs`
//! reads a route from the costs that either has found.

mod aim;
mod auto;
mod cost;
mod error;
mod extent;
mod field;
mod ground;
mod heap;
mod router;
mod rules;
mod surface;
mod sweep;
mod walk;

pub use aim::Aim;
pub use auto::Auto;
pub use cost::Cost;
pub use error::Error;
pub use extent::Extent;
pub use field::{Field, Start};
pub use ground::{Ground, byte_of};
pub use heap::Heap;
pub use router::{Method, Router};
pub use rules::{Rules, Step};
pub use surface::{Surface, WALL, cost_of};
pub use sweep::Sweep;
pub use walk::Route;

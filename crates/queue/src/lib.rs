//! What the queue variants share: everything but the queue.
//!
//! Write a [`Queue`], and [`Engine`] makes it a [`Solver`](gridbreak_core::Solver) with every
//! task, the early stops, the search from both ends, plans and work counts. `gridbreak-deque` is
//! the shortest example.
//!
//! Cost belongs to the cell entered, so the first neighbour to reach a cell reaches it most
//! cheaply. A cell is therefore closed when it is pushed. No entry goes stale, no cost is ever
//! compared or lowered, and `route` needs no array of distances at all.

mod board;
mod engine;
mod policy;
mod queue;
mod rescue;
mod route;
mod search;
mod window;

pub use board::{Board, CLOSED};
pub use engine::Engine;
pub use queue::Queue;

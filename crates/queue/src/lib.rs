//! What the queue variants share: everything but the queue.
//!
//! Write a [`Queue`], and [`Engine`] makes it a [`Solver`](gridbreak_core::Solver) with every
//! task, the early stops, the search from both ends, plans and work counts. `gridbreak-deque` is
//! the shortest example.
//!
//! Cost belongs to the cell entered, so the first neighbour to reach a cell reaches it most
//! cheaply. A cell is therefore closed when it is pushed. No entry goes stale, no cost is ever
//! compared or lowered, and `route` needs no array of distances at all.
//!
//! | word | meaning |
//! |---|---|
//! | subgrid | the rectangle of the grid that a search copies |
//! | endpoints | the start and the goal of a search that is steered |
//! | dive | level 0 of such a search, which runs straight across floor toward the goal |
//!
//! Read `board.rs`, `queue.rs`, `search.rs` and `dive.rs`, and then the tasks:
//! `route.rs`, `rescue/` and `engine.rs`. The tuning is in `policy.rs`.

mod board;
mod dive;
mod engine;
mod policy;
mod queue;
mod rescue;
mod route;
mod search;

pub use board::{Board, CLOSED};
pub use engine::Engine;
pub use queue::Queue;

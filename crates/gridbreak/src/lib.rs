//! The cheapest routes across a grid of costs: a game's map, a cost raster, or a maze of locked doors.
//!
//! # Finding routes
//!
//! A [`Ground`] is a cost for each cell, and the [`Rules`] for moving between them. A [`Searcher`] answers questions
//! about it, and picks the fastest method for each.
//!
//! ```
//! use gridbreak::{Error, Extent, Ground, Point, Reach, Rules, Searcher, WALL};
//!
//! let costs = vec![1.0, WALL, 1.0,
//!                  2.5, 0.5,  1.0];
//! let mut ground = Ground::new(Extent::new(3, 2)?, costs, Rules::OCTILE)?;
//! let start: Point = (0, 0).into(); // x, then y
//! let goal: Point = (2, 0).into();
//!
//! let mut searcher = Searcher::default(); // reuse it: it keeps its memory
//! let route = searcher.route(&ground, [start], &[goal], None)?.expect("the goal is reachable");
//! assert_eq!((route.cost, route.cells.len()), (5.0, 5));
//!
//! ground.set(Point::new(1, 0), 3.0)?; // knock the wall down
//! let field = searcher.field(&ground, [start], Reach::default())?;
//! assert_eq!(field.get(Point::new(1, 0)), Some(3.0));
//! # Ok::<(), Error>(())
//! ```
//!
//! | to get | call |
//! |---|---|
//! | a [`Route`] from any of some starts to the nearest of some goals | [`route`](Searcher::route), or [`cost`](Searcher::cost) for its cost alone |
//! | a [`Field`], which is the cost to every cell | [`field`](Searcher::field), or [`field_into`](Searcher::field_into) to reuse its memory |
//! | a [`Tree`]: each cell's nearest start, and its step toward that | [`tree`](Searcher::tree) |
//! | the answers for many pairs of ends | [`costs`](Searcher::costs) or [`routes`](Searcher::routes) |
//! | faster routes on a ground that seldom changes | [`prepare`](Searcher::prepare) |
//! | the answer to a case that a [`Reader`] has read from a file | [`solve`](Searcher::solve), or a [`Batch`] for a stream of them |
//!
//! [`Rules::ANY_ANGLE`] gives true distances and straight routes. For cell sizes, slopes or a price on each move, make the ground from a [`Surface`]. Every failure is an [`Error`].
//!
//! # Writing or studying a kernel
//!
//! Whole costs with four neighbours make a [`Grid`] of floor (free), doors (1 to enter, or up to 254) and walls. Six
//! variants search one, behind the trait [`Solver`]: [`Deque`], [`Heap`], [`Dial`], [`BitPacked`], [`Sweep`] and
//! [`Lanes`]. [`Auto`] picks among them. They solve Baekjoon 1261 with [`route`](Solver::route), and 9376 with
//! [`rescue`](Solver::rescue).
//!
//! ```
//! use gridbreak::{BitPacked, Grid, Point, Solver};
//!
//! let grid: Grid = ".#.\n**#\n...".parse()?; // . floor, # door, * wall
//! assert_eq!(BitPacked::new().route(&grid, Point::new(0, 0), Point::new(2, 2))?, Some(2));
//! # Ok::<(), gridbreak::Error>(())
//! ```
//!
//! For a variant of your own, implement [`Solver`]. Ours are built from [`queue`], [`recovery`],
//! [`rescue`], [`both_ends`], [`validate`] and [`meter`], and yours can be too. [`surface`] has the kernels for real costs.
//!
//! # Features
//!
//! | feature | adds |
//! |---|---|
//! | `threads` | more than one thread for [`Batch`] and [`Searcher`] |
//! | `race` | `race`, which tests a solver of your own and races it against ours |
//! | `cli` (default) | the `gridbreak` binary, `threads`, and `.npy` arrays for [`Reader`] |

mod auto;
mod batch;
#[cfg(any(feature = "cli", feature = "race"))]
mod entrants;
#[cfg(feature = "race")]
mod race;
mod searcher;
mod threads;
mod variant;

pub use auto::Auto;
pub use batch::{Batch, BatchError};
#[cfg(any(feature = "cli", feature = "race"))]
#[doc(hidden)]
pub use entrants::entrants;
pub use gridbreak_bitpacked::BitPacked;
pub use gridbreak_core::{
    Case, Cell, Distances, Error, Extent, Grid, Job, Plan, Point, Query, Refusal, Side, SimdLevel,
    Size, Solver, Source, Tiling, Unit, VisitLog, Visits, Wanted, Work, both_ends, guard, meter,
    recovery, rescue, validate,
};
pub use gridbreak_deque::Deque;
pub use gridbreak_dial::Dial;
pub use gridbreak_formats::{
    Cause, Decimal, Format, Goal, Item, Note, OptionError, Placement, ReadError, ReadOptions,
    Readable, Reader, Remedy, Separator, Setting, SurfaceCase, Symbols, read_scenario,
};
pub use gridbreak_heap::Heap;
pub use gridbreak_lanes::Lanes;
#[doc(inline)]
pub use gridbreak_surface as surface;
#[doc(inline)]
pub use gridbreak_surface::{
    Field, Ground, Reach, Route, Rules, Slope, Start, Step, Surface, Travel, Tree, WALL,
};
pub use gridbreak_sweep::Sweep;
#[cfg(feature = "race")]
pub use race::{Ranking, race};
pub use searcher::{Searcher, Solution, SurfaceTrace, TracedMethod};
pub use variant::Variant;

/// For a variant of your own that differs only in its queue: write a [`Queue`](queue::Queue), and
/// [`Engine`](queue::Engine) makes it a [`Solver`].
pub mod queue {
    pub use gridbreak_core::meter::Meter;
    pub use gridbreak_queue::{Board, CLOSED, Engine, Queue};
}

#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct RustPage;

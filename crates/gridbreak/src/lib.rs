//! The fewest doors to open on a grid.
//!
//! A [`Grid`] holds floor (free), doors (1 to enter, or up to 254) and walls. A [`Solver`] answers three
//! questions about it: [`route`](Solver::route), [`rescue`](Solver::rescue) and
//! [`field`](Solver::field). [`Auto`] picks one of the variants for each search, from a
//! quick look at the grid.
//!
//! ```
//! use gridbreak::{BitPacked, Distances, Grid, Point, Solver, Source};
//!
//! let grid: Grid = "**#**
//!                   *.#.*
//!                   *****".parse()?;
//! let (left, right) = (Point::new(1, 1), Point::new(3, 1));
//! let mut solver = BitPacked::new();
//! assert_eq!(solver.route(&grid, left, right)?, Some(1));
//! assert_eq!(solver.rescue(&grid, [left, right])?, Some(2));
//!
//! let mut distances = Distances::new();
//! solver.field(&grid, &[Source::free(left)], None, &mut distances)?;
//! assert_eq!(distances.get(Point::new(2, 0)), Some(2));
//! assert_eq!(distances.get(Point::new(0, 0)), None);
//! # Ok::<(), gridbreak::Error>(())
//! ```
//!
//! A [`Plan`] gives the doors and the way behind a cost. A [`Reader`] turns text into [`Case`]s,
//! and a [`Batch`] solves them as they arrive.
//!
//! A [`Searcher`] takes any costs, diagonal steps, slopes and many ends, and chooses between a grid and a
//! [`surface`] for you.
//!
//! For a variant of your own, implement [`Solver`]. Ours are built from [`queue`], [`recovery`],
//! [`rescue`], [`both_ends`], [`opening`] and [`meter`], and yours can be too.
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
    Case, Cell, Distances, Error, Grid, Job, Plan, Point, Query, Refusal, Side, SimdLevel, Size,
    Solver, Source, Unit, Visits, Wanted, Work, both_ends, guard, meter, opening, recovery, rescue,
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
pub use gridbreak_sweep::Sweep;
#[cfg(feature = "race")]
pub use race::{Ranking, race};
pub use searcher::Searcher;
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

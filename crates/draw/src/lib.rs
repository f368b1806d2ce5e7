//! A solved case as terminal text or as an SVG picture.
//!
//! ```
//! use gridbreak_core::{Case, Grid, Query};
//! use gridbreak_deque::Deque;
//! use gridbreak_draw::Scene;
//!
//! let grid: Grid = ".#.\n**.".parse()?;
//! let case = Case::new(grid.clone(), Query::corner_to_corner(grid.size()))?;
//! let scene = Scene::answer(&case, case.plan(&mut Deque::new())?.as_ref());
//! assert_eq!(scene.summary(), ["From 0,0 to 2,1: open 1 door, and walk 3 steps."]);
//! assert!(scene.to_svg().starts_with("<svg"));
//! # Ok::<(), gridbreak_core::Error>(())
//! ```

mod reals;
mod relief;
mod scene;
mod svg;
mod terminal;
mod visits;
mod words;

pub use scene::Scene;
pub use svg::animation::{Playback, animation};
pub use svg::thumbnail;

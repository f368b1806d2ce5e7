//! The choice between the two methods.

use gridbreak_core::Point;

use crate::{Extent, Surface};

/// A way to search a surface. All give the same field, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// The sweep, but the heap for a maze. In a corridor one cell wide a window gains one cell in a pass,
    /// and the heap holds only a few. Landmarks steer either.
    #[default]
    Auto,
    /// Dijkstra's algorithm with a binary heap of cells, or A* for a route. It uses one thread, and no landmarks.
    Heap,
    /// Vector sweeps in windows of 16x16 cells.
    Sweep,
}

/// A surface is a maze if this many looks find a corridor before so many find a room. That asks for
/// fewer than one open cell in eight to have room; among 40% of scattered walls, one in five has.
const CORRIDORS: u32 = 35;
const ROOMS: u32 = 5;
const MOST_LOOKS: usize = 512;

impl Method {
    /// The method that really runs on a `surface`.
    pub fn chosen(self, surface: &Surface) -> Self {
        match self {
            Self::Auto if surface.extent().is_maze(|point| surface.cost(point).is_some()) => {
                Self::Heap
            }
            Self::Auto => Self::Sweep,
            method => method,
        }
    }
}

impl Extent {
    /// Whether few of the cells that are open are part of an open square of four, as far as some looks tell.
    #[inline]
    pub fn is_maze(self, is_open: impl Fn(Point) -> bool) -> bool {
        let is_open = |x, y| is_open(Point::new(x, y));
        let mut rooms = 0;
        let mut corridors = 0;
        for Point { x, y } in self.scattered().take(MOST_LOOKS).filter(|at| is_open(at.x, at.y)) {
            if is_open(x + 1, y) && is_open(x, y + 1) && is_open(x + 1, y + 1) {
                rooms += 1;
            } else {
                corridors += 1;
            }
            if rooms == ROOMS || corridors == CORRIDORS {
                break;
            }
        }
        corridors * ROOMS >= rooms * CORRIDORS
    }
}

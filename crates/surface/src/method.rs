//! The choice between the two methods.

use crate::Surface;

/// How to search a surface. All methods give the same field, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// The sweep, but the heap for a maze. In a corridor one cell wide a window advances one cell in a pass,
    /// and the heap holds only a few. With landmarks it is always the sweep.
    #[default]
    Auto,
    /// Dijkstra's algorithm with a binary heap of cells, or A* for a route. It uses one thread, and no landmarks.
    Heap,
    /// Vector sweeps in windows of 16x16 cells.
    Sweep,
}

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

use crate::raw::{self, WALL};
use crate::{Grid, Point, meter};

/// The state of a cell that is a wall or has been pushed. An open cell holds its cost, 0 or 1.
pub const CLOSED: u8 = WALL;

/// A grid as one flat array inside a frame of walls, so that no step tests for an edge.
///
/// ```text
/// * * * *      One column of walls serves both sides: it is to the right
/// . # . *      of one row, and to the left of the next.
/// . . # *
/// * * * *
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    states: Vec<u8>,
    stride: usize,
    steps: [u32; 4],
    has_goal: bool,
}

impl Board {
    /// Copies `grid`, for a search that may be `heading` from one point to another.
    pub(super) fn load(&mut self, grid: &Grid, heading: Option<[Point; 2]>) {
        let (width, stride) = (grid.size().width(), grid.size().width() + 1);
        let cells = stride * (grid.size().height() + 2);
        // The frame outlives a search, so only a change of size has to draw it.
        if (self.stride, self.states.len()) != (stride, cells) {
            self.stride = stride;
            self.states.clear();
            self.states.resize(cells, CLOSED);
        }
        let rows = self.states[stride..].chunks_exact_mut(stride);
        for (row, codes) in rows.zip(raw::codes(grid).chunks_exact(width)) {
            row[..width].copy_from_slice(codes);
        }

        self.has_goal = heading.is_some();
        let [from, to] = heading.unwrap_or_default();
        let toward = |ahead: bool, step: u32| if ahead { step } else { step.wrapping_neg() };
        let (across, down) = (toward(to.x >= from.x, 1), toward(to.y >= from.y, stride as u32));
        self.steps = [down.wrapping_neg(), across.wrapping_neg(), down, across];
    }

    /// The number of cells, frame included.
    #[inline]
    pub fn cells(&self) -> usize {
        self.states.len()
    }

    /// The state of every cell.
    #[inline]
    pub fn states(&mut self) -> &mut [u8] {
        &mut self.states
    }

    /// What to add, wrapping, to reach each neighbour. The last two lead toward the goal.
    #[inline]
    pub fn steps(&self) -> [u32; 4] {
        self.steps
    }

    /// Whether the search may end before it has covered the grid.
    #[inline]
    pub fn has_goal(&self) -> bool {
        self.has_goal
    }

    /// Whether the goal lies in the start's row or below it.
    #[inline]
    pub fn heads_down(&self) -> bool {
        self.steps[2] as usize == self.stride
    }

    #[inline]
    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    #[inline]
    pub(super) fn cell(&self, point: Point) -> u32 {
        ((point.y + 1) * self.stride + point.x) as u32
    }

    /// Closes a cell, and says whether it was open.
    #[inline]
    pub(super) fn close(&mut self, cell: u32) -> bool {
        std::mem::replace(&mut self.states[cell as usize], CLOSED) != CLOSED
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.states)
    }
}

use gridbreak_core::guard;
use gridbreak_core::recovery::{Costs, Patch};
use gridbreak_core::{Grid, Point, Rect, meter};

/// The state of a cell that is a wall or has been pushed. An open cell holds its cost.
pub const CLOSED: u8 = Grid::WALL;

/// A grid, or the part of it around a short route, as one flat array inside a frame of walls, so
/// that no step tests for an edge.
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
    subgrid: Rect,
    steps: [u32; 4],
    has_goal: bool,
    has_costs: bool,
}

impl Board {
    /// Copies a `subgrid` of `grid`, for a search that may be `endpoints` from one point to another.
    pub(crate) fn load(&mut self, grid: &Grid, subgrid: Rect, endpoints: Option<[Point; 2]>) {
        let Rect { first, width, height } = subgrid;
        let stride = width + 1;
        // The frame outlives a search, so only a change of size has to draw it.
        if (self.subgrid.width, self.subgrid.height) != (width, height) {
            self.states.clear();
            guard::resize(&mut self.states, stride * (height + 2), CLOSED);
        }
        let rows = self.states[stride..].chunks_exact_mut(stride).take(height);
        let bytes = &grid.as_bytes()[first.y * grid.size().width()..];
        for (row, bytes) in rows.zip(bytes.chunks_exact(grid.size().width())) {
            row[..width].copy_from_slice(&bytes[first.x..][..width]);
        }

        (self.subgrid, self.has_goal, self.has_costs) =
            (subgrid, endpoints.is_some(), grid.has_costs());
        let [from, to] = endpoints.unwrap_or_default();
        self.order_steps(from, to);
    }

    /// Orders the steps for a dive from one point to another, along the axis on which they are
    /// further apart. Returns how far apart that is.
    #[inline]
    pub(crate) fn order_steps(&mut self, from: Point, to: Point) -> usize {
        let toward =
            |ahead: bool, step: usize| (if ahead { step } else { step.wrapping_neg() }) as u32;
        let (across, down) = (toward(to.x >= from.x, 1), toward(to.y >= from.y, self.stride()));
        let (columns, rows) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        let (second, first) = if columns >= rows { (down, across) } else { (across, down) };
        self.steps = [second.wrapping_neg(), first.wrapping_neg(), second, first];
        columns.max(rows)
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

    /// Whether a door may cost more than 1.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// Whether the goal lies in the start's row or below it.
    #[inline]
    pub fn heads_down(&self) -> bool {
        self.steps[2..].contains(&(self.stride() as u32))
    }

    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.subgrid.width + 1
    }

    /// The cell at `point`, if that is inside the subgrid.
    #[inline(always)]
    pub(crate) fn cell(&self, point: Point) -> Option<usize> {
        self.subgrid.inside(point).map(|Point { x, y }| (y + 1) * self.stride() + x)
    }

    #[inline]
    pub(crate) fn point(&self, cell: usize) -> Point {
        let first = self.subgrid.first;
        Point::new(first.x + cell % self.stride(), first.y + cell / self.stride() - 1)
    }

    /// Makes the cell at `point` floor.
    #[inline]
    pub(crate) fn open(&mut self, point: Point) {
        if let Some(cell) = self.cell(point) {
            self.states[cell] = Grid::FLOOR;
        }
    }

    /// Whether the search has pushed a cell from which it could have left the subgrid.
    pub(crate) fn is_cut_short(&self, grid: &Grid) -> bool {
        let is_pushed = |point| {
            self.cell(point).is_some_and(|cell| self.states[cell] == CLOSED)
                && grid.cost(point).is_some()
        };
        self.subgrid.any_on_boundary(grid.size(), is_pushed)
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        meter::reserved(&self.states)
    }
}

/// A cost for each cell of a board.
pub(crate) struct BoardCosts<'a>(pub(crate) &'a Board, pub(crate) &'a [u32]);

impl Costs for BoardCosts<'_> {
    #[inline(always)]
    fn has_cost(&self, point: Point, cost: u32) -> bool {
        self.0.cell(point).is_some_and(|cell| self.1[cell] == cost)
    }

    fn tight_steps(&self, patch: &Patch<'_>) -> [u64; 4] {
        let Self(board, costs) = self;
        patch.steps_from_costs(|first, run| {
            let last = Point::new(first.x + run.len() - 1, first.y);
            if let (Some(cell), Some(_)) = (board.cell(first), board.cell(last)) {
                return run.copy_from_slice(&costs[cell..][..run.len()]);
            }
            for (x, cost) in (first.x..).zip(run) {
                if let Some(cell) = board.cell(Point::new(x, first.y)) {
                    *cost = costs[cell];
                }
            }
        })
    }
}

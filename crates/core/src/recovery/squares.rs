//! What a search back knows of each 8x8 square that it has come to.

use super::block::{Block, WIDTH};
use super::trip::Trip;
use crate::meter::reserved;
use crate::{Grid, Point, Side, Size};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Square {
    pub(super) corner: Point,
    pub(super) home: Block,
    /// The cells that can be entered at all,
    pub(super) open: Block,
    /// those of them that have not been,
    pub(super) fresh: Block,
    /// and those that were entered since the last visit.
    pub(super) waiting: Block,
    /// For each side, the cells from which a tight step leads toward home, and away from it.
    pub(super) toward: [Block; 4],
    pub(super) away: [Block; 4],
    /// Whether the steps that are not tight have been taken out of those yet.
    pub(super) is_tight: bool,
    /// The side of the step that entered each cell, as the two bits of its place in `Side::ALL`.
    step: [Block; 2],
}

impl Square {
    #[inline(always)]
    fn new(trip: &Trip<'_>, corner: Point) -> Self {
        let (patch, home) = (trip.patch(corner), trip.home.cells(trip.grid, corner));
        // A route that costs 0 needs no costs: its tight steps are those from floor to floor.
        let is_free = trip.cap == 0;
        let open = if is_free {
            patch.cells_holding(Grid::FLOOR) | home
        } else {
            !patch.cells_holding(Grid::WALL)
        };
        let toward = trip.home.toward(corner);
        let away = toward.map(|cells| !cells);
        Self { corner, home, open, fresh: open, toward, away, is_tight: is_free, ..Self::default() }
    }

    pub(super) fn keep_tight(&mut self, steps: [u64; 4]) {
        for side in Side::ALL {
            self.toward[side] = self.toward[side] & Block(steps[side]);
            self.away[side] = self.away[side] & Block(steps[side]);
        }
        self.is_tight = true;
    }

    /// Enters those of `cells` that are fresh, by a step to one `side`, and returns them.
    #[inline(always)]
    pub(super) fn enter(&mut self, cells: Block, side: Side) -> Block {
        let entered = cells & self.fresh;
        self.fresh = self.fresh & !cells;
        for (bit, plane) in self.step.iter_mut().enumerate() {
            if side as usize >> bit & 1 == 1 {
                *plane |= entered;
            }
        }
        entered
    }

    /// The cell from which `point` was entered. This does not branch, as a route turns often.
    #[inline(always)]
    pub(super) fn before(&self, point: Point) -> Point {
        const BACK: [(isize, isize); 4] =
            [Side::South.offset(), Side::East.offset(), Side::West.offset(), Side::North.offset()];
        let [low, high] = self.step.map(|plane| usize::from(plane.contains(point)));
        let (across, down) = BACK[2 * high + low];
        Point::new(point.x.wrapping_add_signed(across), point.y.wrapping_add_signed(down))
    }
}

/// The place of a square in [`Squares::all`].
pub(super) type Slot = usize;

/// A square with no open cell, which stands for everything beyond the grid's edge.
const BEYOND: Slot = 0;

/// The squares in the order that the search came to them, so that time and memory follow it.
#[derive(Clone, Debug, Default)]
pub(super) struct Squares {
    pub(super) all: Vec<Square>,
    /// The slot of each square of the grid, or 0. A search wipes only what the last one wrote.
    slots: Vec<u32>,
    columns: usize,
}

impl Squares {
    pub(super) fn reset(&mut self, size: Size) {
        for square in self.all.iter().skip(1) {
            self.slots[number(square.corner, self.columns)] = 0;
        }
        self.all.clear();
        self.all.push(Square::default());
        self.columns = size.width().div_ceil(WIDTH);
        let squares = self.columns * size.height().div_ceil(WIDTH);
        if self.slots.len() < squares {
            self.slots = vec![0; squares];
        }
    }

    /// The slot of the square that holds a point of the grid, or 0 if it has none yet.
    #[inline(always)]
    pub(super) fn slot(&self, point: Point) -> Slot {
        self.slots[number(point, self.columns)] as Slot
    }

    /// The slot of the square at `corner`, which is made if the search is new there.
    #[inline(always)]
    pub(super) fn come_to(&mut self, trip: &Trip<'_>, corner: Point) -> Slot {
        let size = trip.grid.size();
        if corner.x >= size.width() || corner.y >= size.height() {
            return BEYOND;
        }
        match self.slot(corner) {
            0 => self.make(trip, corner),
            slot => slot,
        }
    }

    #[inline(never)]
    fn make(&mut self, trip: &Trip<'_>, corner: Point) -> Slot {
        self.slots[number(corner, self.columns)] = self.all.len() as u32;
        self.all.push(Square::new(trip, corner));
        self.all.len() - 1
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.all) + reserved(&self.slots)
    }
}

/// The square that holds `point`, counted row by row.
#[inline(always)]
fn number(point: Point, columns: usize) -> usize {
    point.y / WIDTH * columns + point.x / WIDTH
}

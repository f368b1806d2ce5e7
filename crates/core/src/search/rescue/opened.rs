//! A prisoner who stands in a door pays nothing for it, and nor does the other.

use crate::meter::reserved;
use crate::{Cell, Grid, Point, Size};

/// The memory for a copy of the grid, which is made only if a prisoner stands in a door.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opened(Option<Grid>);

impl Opened {
    /// `grid` with both `prisoners` on floor.
    pub(crate) fn under<'a>(&'a mut self, prisoners: [Point; 2], grid: &'a Grid) -> &'a Grid {
        let is_door = |&point: &Point| grid.get(point) == Some(Cell::Door);
        if !prisoners.iter().any(is_door) {
            return grid;
        }
        let opened = self.0.get_or_insert_with(|| Grid::filled(Size::ONE_CELL, Cell::Floor));
        opened.copy_from(grid);
        for door in prisoners.into_iter().filter(is_door) {
            opened.set(door, Cell::Floor).expect("a door is inside the grid");
        }
        opened
    }

    pub(crate) fn scratch_bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |grid| reserved(&grid.bytes))
    }
}

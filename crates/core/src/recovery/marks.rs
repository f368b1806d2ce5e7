//! A byte for each cell, at a cost that follows the cells that are marked.

use crate::meter::reserved;

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    /// All zero between searches.
    bytes: Vec<u8>,
    marked: Vec<u32>,
}

impl Marks {
    /// Lends a zero for each of the `cells` of a grid.
    ///
    /// The cell `near` which the search starts always gets the middle byte. So short searches far
    /// apart on a large grid share their memory, and the rest of it is never even mapped.
    #[inline]
    pub(super) fn lend(&mut self, cells: usize, near: usize) -> Lent<'_> {
        if self.bytes.len() < 2 * cells {
            self.bytes = vec![0; 2 * cells];
        }
        Lent { bytes: &mut self.bytes[cells - near..][..cells], marked: &mut self.marked }
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        reserved(&self.bytes) + reserved(&self.marked)
    }
}

/// Marks in use. They are wiped on drop.
pub(super) struct Lent<'a> {
    pub(super) bytes: &'a mut [u8],
    marked: &'a mut Vec<u32>,
}

impl Lent<'_> {
    /// Gives a cell its first mark. Later ones can go straight into `bytes`.
    #[inline(always)]
    pub(super) fn mark(&mut self, index: usize, mark: u8) {
        self.bytes[index] = mark;
        self.marked.push(index as u32);
    }
}

impl Drop for Lent<'_> {
    #[inline]
    fn drop(&mut self) {
        self.marked.drain(..).for_each(|index| self.bytes[index as usize] = 0);
    }
}

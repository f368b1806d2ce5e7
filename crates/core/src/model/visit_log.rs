/// What each visit of a search dealt with, in order, so that the search can be played back.
///
/// A sweep comes to the same diagonal again and again. So the log lists *groups* of cells, and for each visit the
/// number of its group. A cell is its index in the grid, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VisitLog {
    cells: Vec<u32>,
    /// Where each group ends among the `cells`.
    ends: Vec<usize>,
    visits: Vec<usize>,
}

impl VisitLog {
    /// A larger grid gets no log, as a sweep through a maze would fill the memory with it.
    pub const MOST_CELLS: usize = 128 * 128;

    /// For each visit in order, the number of its group.
    pub fn visits(&self) -> &[usize] {
        &self.visits
    }

    /// How many groups it has. Two of them may have the same cells.
    pub fn groups(&self) -> usize {
        self.ends.len()
    }

    /// The cells of the group with this `number`.
    ///
    /// # Panics
    /// If there is none.
    pub fn group(&self, number: usize) -> &[u32] {
        let start = number.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.cells[start..self.ends[number]]
    }

    pub(crate) fn push_cell(&mut self, index: usize) {
        self.cells.push(index as u32);
    }

    /// Makes a group of the cells that were pushed since the last one.
    pub(crate) fn end_group(&mut self) {
        self.ends.push(self.cells.len());
    }

    pub(crate) fn push_visit(&mut self, group: usize) {
        self.visits.push(group);
    }
}

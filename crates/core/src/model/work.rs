/// What some searches did, in the algorithm's own steps.
///
/// A step handles one cell in the queue variants, one tile in the bit-packed one, and one diagonal
/// in the sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Work {
    /// Cells or tiles taken from the frontier.
    pub visits: u64,
    /// Cells or tiles added to the frontier.
    pub pushes: u64,
    /// The most cells or tiles that waited at once.
    pub largest_frontier: u64,
    /// Rounds of growing a tile's cells through its floor; 0 for a variant without tiles.
    pub flood_steps: u64,
    /// Distinct costs gone through, summed over the searches.
    pub levels: u64,
    /// Memory that the solver held at the end, without the grid or the caller's distances.
    pub scratch_bytes: u64,
}

/// The work of two solvers together.
impl std::ops::Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            visits: self.visits + other.visits,
            pushes: self.pushes + other.pushes,
            largest_frontier: self.largest_frontier.max(other.largest_frontier),
            flood_steps: self.flood_steps + other.flood_steps,
            levels: self.levels + other.levels,
            scratch_bytes: self.scratch_bytes + other.scratch_bytes,
        }
    }
}

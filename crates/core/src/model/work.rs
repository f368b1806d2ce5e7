/// What some searches did, in the algorithm's own steps.
///
/// A step handles one cell in the queue variants, one tile in the bit-packed one, and one diagonal
/// in the sweep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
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

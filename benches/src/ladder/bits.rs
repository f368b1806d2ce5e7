//! From bytes to bits, for the two rungs that need it, so that they differ only in their shape.

use gridbreak::Grid;

/// A bit for each of up to eight `cells` that is floor, and one for each that is a door.
pub(super) fn floor_and_doors(cells: &[u8]) -> [u8; 2] {
    let padded = || std::array::from_fn(|at| cells.get(at).copied().unwrap_or(Grid::WALL));
    let bytes = u64::from_le_bytes(cells.try_into().unwrap_or_else(|_| padded()));
    // One multiplication gathers the lowest bit of each byte into the top byte.
    let gather = |bytes: u64| {
        ((bytes & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    // Floor is 0, a door is 1, and a wall has every bit set.
    let (closed, walls) = (gather(bytes), gather(bytes >> 7));
    [!closed, closed & !walls]
}

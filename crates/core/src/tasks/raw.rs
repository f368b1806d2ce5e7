//! What the reader needs to stay near the speed of a copy.

use crate::{Case, Error, Grid, Size};

/// [`Grid::from_bytes`] without its pass over the bytes, none of which may be a cost above 1.
#[inline]
pub fn grid_without_costs(size: Size, bytes: Vec<u8>) -> Result<Grid, Error> {
    Grid::with_costly_doors(size, bytes, 0)
}

/// Gives up a case for its buffer, so that the reader can fill it again.
#[inline]
pub fn into_bytes(case: Case) -> Vec<u8> {
    case.grid.bytes
}

//! The suite passes the trait's provided methods, and fails wrong solvers.

use gridbreak_core::{Distances, Error, Grid, Point, Solver, Source};
use gridbreak_deque::Deque;

/// Writes only `field`, and passes each cost through a function.
struct FieldOnly(fn(u32) -> u32);

impl Solver for FieldOnly {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        Deque::new().field(grid, sources, limit, distances)?;
        grid.size().points().try_for_each(|point| {
            distances.get(point).map_or(Ok(()), |cost| distances.set(point, self.0(cost)))
        })
    }
}

gridbreak_conformance::suite!(FieldOnly(|cost| cost));

#[test]
#[should_panic(expected = "69998")]
fn a_cost_kept_in_16_bits_is_caught() {
    gridbreak_conformance::check(&mut FieldOnly(|cost| cost & 0xFFFF));
}

/// The classic mistake: each prisoner takes his own best way, and no door is shared.
struct NeverShares;

impl Solver for NeverShares {
    fn field(
        &mut self,
        grid: &Grid,
        sources: &[Source],
        limit: Option<u32>,
        distances: &mut Distances,
    ) -> Result<(), Error> {
        Deque::new().field(grid, sources, limit, distances)
    }

    fn rescue(&mut self, grid: &Grid, prisoners: [Point; 2]) -> Result<Option<u32>, Error> {
        prisoners.into_iter().map(|alone| Deque::new().rescue(grid, [alone; 2])).sum()
    }
}

#[test]
#[should_panic(expected = "rescue: found")]
fn trying_every_set_of_doors_catches_unshared_doors() {
    gridbreak_conformance::checks::rescue_against_every_set_of_doors(&mut NeverShares);
}

//! The conformance suite at every SIMD level that this CPU has, and on the scalar fallback.

use fearless_simd::Level as Instructions;
use gridbreak_core::{Cell, Grid, Point, Size, Solver};

use gridbreak_bitpacked::BitPacked;

fn at(level: Instructions) -> BitPacked {
    BitPacked::with_simd(level.into())
}

gridbreak_conformance::suite_at_every_level!(crate::at);

#[test]
fn a_corridor_of_doors_costs_one_visit_a_level() {
    let grid = Grid::filled(Size::new(5_000, 1).unwrap(), Cell::Door);
    let mut twin = BitPacked::new().metered(None).unwrap();
    assert_eq!(twin.route(&grid, Point::new(0, 0), Point::new(4_999, 0)), Ok(Some(4_999)));
    assert_eq!((twin.work().visits, twin.work().levels), (5_000, 4_999));
}

//! The conformance suite at every SIMD level that this CPU has, and on the scalar fallback.

use fearless_simd::{Fallback, Level as Instructions};
use gridbreak_core::{Cell, Grid, Point, Size, Solver};

use gridbreak_bitpacked::BitPacked;

fn at(level: Instructions) -> BitPacked {
    BitPacked::with_simd(level.into())
}

gridbreak_conformance::suite_at_every_level!(crate::at);

#[test]
fn the_fallback_is_named() {
    assert_eq!(at(Instructions::Fallback(Fallback::new())).simd_level(), "scalar");
}

#[test]
fn a_corridor_of_doors_costs_one_visit_a_level() {
    let grid = Grid::filled(Size::new(5_000, 1).unwrap(), Cell::Door);
    let work = BitPacked::new().count_work(&mut |solver| {
        assert_eq!(solver.route(&grid, Point::new(0, 0), Point::new(4_999, 0)), Ok(Some(4_999)));
    });
    assert_eq!(work.map(|work| (work.visits, work.levels)), Some((5_000, 4_999)));
}

//! Batches at every SIMD level. The tests of `gridbreak` run the rest of the conformance suite.

use gridbreak_conformance::checks;
use gridbreak_core::{Cell, Grid, Job, Query, SimdLevel, Size, Wanted};
use gridbreak_lanes::{Bundler, Lanes};

#[test]
fn batches_are_right_at_every_level() {
    let scalar = SimdLevel::from(fearless_simd::Level::fallback());
    for level in SimdLevel::available().into_iter().chain([scalar]) {
        checks::batches(&mut Lanes::with_simd(level));
        checks::batches_around_8_bits(&mut Lanes::with_simd(level));
    }
}

#[test]
fn only_a_lane_that_saturates_or_winds_is_left_over() {
    let size = Size::new(41, 41).unwrap();
    let doors = Grid::filled(size, Cell::Door);
    let costly = Grid::from_bytes(size, vec![9; size.cells()]).unwrap();
    let sealed = Grid::from_fn(size, |at| if at.x == 5 { Cell::Wall } else { Cell::Door });
    let winding = Grid::from_fn(size, |at| {
        let gap = if at.x % 4 == 1 { 40 } else { 0 };
        if at.x % 2 == 0 || at.y == gap { Cell::Floor } else { Cell::Wall }
    });
    let mut jobs = [Job { grid: &doors, query: Query::corner_to_corner(size) }; 40];
    jobs[3].grid = &costly;
    jobs[7].grid = &sealed;
    jobs[20].grid = &winding;
    let mut costs = [Some(0); 40];
    let mut left = Vec::new();
    Bundler::with_simd(SimdLevel::default()).answer(
        &jobs,
        &mut Wanted::Costs(&mut costs),
        &mut left,
        |_| true,
    );
    assert_eq!(left, [3, 20]);
    assert_eq!([costs[0], costs[7], costs[39]], [Some(80), None, Some(80)]);
}

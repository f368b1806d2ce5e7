//! The conformance suite, batches included, at every SIMD level.

use gridbreak_core::{Cell, Grid, Job, Query, SimdLevel, Size, Wanted};
use gridbreak_lanes::{Bundler, Lanes};

gridbreak_conformance::suite_at_every_level!(|level: Level| crate::Lanes::with_simd(level.into()));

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

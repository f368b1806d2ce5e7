//! The conformance suite at every SIMD level, and giving up.

use gridbreak_core::{Cell, Grid, Point, Size};

use gridbreak_sweep::{RouteQuery, Sweep};

gridbreak_conformance::suite_at_every_level!(|level: Level| crate::Sweep::with_simd(level.into()));

#[test]
fn it_gives_up_on_a_winding_route_and_not_on_a_straight_one() {
    let size = Size::new(64, 64).unwrap();
    let winding = Grid::from_fn(size, |Point { x, y }| match x % 4 {
        1 if y < 63 => Cell::Wall,
        3 if y > 0 => Cell::Wall,
        _ => Cell::Door,
    });
    let (mut solver, from, to) = (Sweep::new(), Point::new(0, 0), Point::new(62, 0));
    let mut attempt = |grid: &Grid| {
        solver.try_nearest(8, RouteQuery::new(grid, &[from], &[to]).unwrap().unwrap())
    };
    assert_eq!(attempt(&winding), None);
    assert_eq!(attempt(&Grid::filled(size, Cell::Door)), Some(Ok(Some(62))));
    assert!(RouteQuery::new(&winding, &[from], &[Point::new(64, 0)]).is_err());
}

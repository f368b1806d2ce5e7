//! The conformance suite at every SIMD level, and the budget.

use gridbreak_core::{Cell, Error, Grid, Point, Size, Solver};

use gridbreak_sweep::Sweep;

gridbreak_conformance::suite_at_every_level!(|level: Level| crate::Sweep::with_simd(level.into()));

#[test]
fn a_budget_stops_a_winding_route_and_not_a_straight_one() {
    let size = Size::new(64, 64).unwrap();
    let winding = Grid::from_fn(size, |Point { x, y }| match x % 4 {
        1 if y < 63 => Cell::Wall,
        3 if y > 0 => Cell::Wall,
        _ => Cell::Door,
    });
    let (mut solver, from, to) = (Sweep::new().budget(8), Point::new(0, 0), Point::new(62, 0));
    assert_eq!(solver.route(&winding, from, to), Err(Error::OverBudget));
    assert_eq!(solver.route(&Grid::filled(size, Cell::Door), from, to), Ok(Some(62)));
}

//! Inlined SIMD code takes a lot of stack when it is not optimised. It has to fit the 512 KiB that
//! some systems give a thread.

use gridbreak_bitpacked::BitPacked;
use gridbreak_core::{Cell, Distances, Grid, Point, Size, Solver, Source};

#[test]
fn searches_fit_a_small_stack() {
    let search = || {
        let grid = Grid::filled(Size::new(40, 40).unwrap(), Cell::Door);
        let (mut solver, mut distances) = (BitPacked::new(), Distances::new());
        solver.field(&grid, &[Source::free(Point::new(0, 0))], None, &mut distances).unwrap();
        (
            distances.get(Point::new(39, 39)),
            solver.rescue(&grid, [Point::new(5, 20), Point::new(7, 20)]),
        )
    };
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap(), (Some(78), Ok(Some(6))));
}

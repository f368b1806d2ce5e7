//! The conformance suite at every SIMD level that this CPU has, and on the scalar fallback.

use fearless_simd::{Fallback, Level};
use gridbreak_core::{Cell, Grid, Point, Size, Solver};

use crate::BitPacked;
use crate::engine::Engine;

fn at(level: Level) -> BitPacked {
    BitPacked(Engine::new(level))
}

mod best {
    gridbreak_conformance::suite!(crate::BitPacked::new(), allocation_free);
}

mod scalar {
    use super::{Fallback, Level, at};

    gridbreak_conformance::suite!(at(Level::Fallback(Fallback::new())), allocation_free);
}

/// The suite at a level below the best. A CPU that lacks it repeats its baseline.
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
macro_rules! lower_level {
    ($name:ident, $token:ident, $variant:ident) => {
        mod $name {
            use super::{Level, at};

            gridbreak_conformance::suite!(
                at(Level::new().$token().map_or(Level::baseline(), Level::$variant)),
                allocation_free
            );
        }
    };
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
lower_level!(avx2, as_avx2, Avx2);
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
lower_level!(sse4_2, as_sse4_2, Sse4_2);
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
lower_level!(sse2, as_sse2, Sse2);

#[test]
fn the_fallback_is_named() {
    assert_eq!(at(Level::Fallback(Fallback::new())).simd_level(), "scalar");
}

#[test]
fn a_corridor_of_doors_costs_one_visit_a_level() {
    let grid = Grid::filled(Size::new(5_000, 1).unwrap(), Cell::Door);
    let work = BitPacked::new().count_work(&mut |solver| {
        assert_eq!(solver.route(&grid, Point::new(0, 0), Point::new(4_999, 0)), Ok(Some(4_999)));
    });
    assert_eq!(work.map(|work| (work.visits, work.levels)), Some((5_000, 5_000)));
}

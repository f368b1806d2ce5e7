//! The one test suite that every [`Solver`] must pass.
//!
//! In a test file, one line gives a solver the whole suite, as separately named tests:
//!
//! ```text
//! gridbreak_conformance::suite!(MySolver::new());
//! ```
//!
//! Answers are held against an oracle that shares no code or idea with the variants. The suite is
//! seeded, so a failure repeats. A failing grid is shrunk, and printed as text that
//! `gridbreak solve` accepts.

mod compare;
mod oracle;
mod plans;
mod samples;

#[doc(hidden)]
pub mod checks;

use gridbreak_core::Solver;

/// Runs the whole suite, outside a test harness.
///
/// # Panics
/// At the first wrong answer.
pub fn check(solver: &mut dyn Solver) {
    macro_rules! call_each {
        ($($check:ident)*) => { $(checks::$check(solver);)* };
    }
    with_checks!(call_each);
}

/// Calls a macro with its arguments, followed by the name of every check.
#[doc(hidden)]
#[macro_export]
macro_rules! with_checks {
    ($macro:path $(, $($argument:tt)*)?) => {
        $macro! {
            $($($argument)*)?
            every_small_grid rescue_against_every_set_of_doors random_grids around_tile_edges
            thin_grids long_runs costs_above_16_bits reuse_across_sizes points_outside plans
        }
    };
}

/// Declares the suite as tests of the solver that an expression makes.
///
/// With `, allocation_free` after it, one more test checks that repeating a search allocates
/// nothing. The provided `route` and `rescue` of [`Solver`] do allocate.
#[macro_export]
macro_rules! suite {
    (@tests $solver:expr; $($check:ident)*) => {
        $(
            #[test]
            fn $check() {
                $crate::checks::$check(&mut $solver);
            }
        )*
    };
    ($solver:expr) => {
        $crate::with_checks!($crate::suite, @tests $solver;);
    };
    ($solver:expr, allocation_free) => {
        $crate::with_checks!($crate::suite, @tests $solver; repeats_allocate_nothing);
    };
}

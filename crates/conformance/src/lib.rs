//! The one test suite that every [`Solver`] must pass.
//!
//! In a test file, one line gives a solver the whole suite, as separately named tests:
//!
//! ```text
//! gridbreak_conformance::suite!(MySolver::new());
//! ```
//!
//! Answers are held against an oracle that shares no code with the variants, or with the control of
//! the benchmarks. A solver is given only the costs that it says it takes. The suite is
//! seeded, so a failure repeats. A failing grid is shrunk, and printed as text that
//! `gridbreak solve` accepts.

#[cfg(feature = "count-allocations")]
mod allocations;
mod batches;
mod compare;
mod costs;
mod goals;
mod oracle;
mod plans;
mod samples;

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
            around_vector_edges routes_around_8_bits
            thin_grids long_runs costs_above_16_bits reuse_across_sizes points_outside plans
            plans_around_block_edges
            nearest_goals plans_from_fields short_routes_and_edits grids_with_costs
            sums_above_16_bits costly_routes_that_double_back batches batches_around_8_bits
        }
    };
}

/// Declares the suite as tests of the solver that an expression makes.
///
/// With `, allocation_free` after it, one more test checks that repeating a search allocates
/// nothing. The provided `route` and `rescue` of [`Solver`] do allocate. That test needs this
/// crate's feature `count-allocations`, which replaces the global allocator, and is ignored
/// without it.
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
        $crate::with_checks!($crate::suite, @tests $solver;);
        $crate::allocation_test!($solver);
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(feature = "count-allocations")]
macro_rules! allocation_test {
    ($solver:expr) => {
        $crate::suite!(@tests $solver; repeats_allocate_nothing);
    };
}

#[doc(hidden)]
#[macro_export]
#[cfg(not(feature = "count-allocations"))]
macro_rules! allocation_test {
    ($solver:expr) => {
        #[test]
        #[ignore = "needs the feature count-allocations of gridbreak-conformance"]
        fn repeats_allocate_nothing() {
            let _ = $solver;
            panic!("allocations are counted only with the feature count-allocations");
        }
    };
}

/// The suite at each level of `fearless_simd`, for the solver that `$at` makes from a level. A
/// level that the CPU lacks is named on standard error as skipped.
///
/// It needs this crate's feature `count-allocations`, and `fearless_simd` with its feature
/// `force_support_fallback`. `$at` is used inside a module, so it names things from `crate::`.
#[macro_export]
macro_rules! suite_at_every_level {
    (@tests $name:ident, $level:expr, $at:expr; $($check:ident)*) => {
        mod $name {
            use std::io::Write;

            use fearless_simd::Level;
            $(
                #[test]
                fn $check() {
                    let level: Option<Level> = $level;
                    match level {
                        Some(level) => $crate::checks::$check(&mut ($at)(level)),
                        // Written past the test harness, which hides what a passing test prints.
                        None => writeln!(std::io::stderr(), "SKIPPED {}::{}: this CPU lacks the level", stringify!($name), stringify!($check)).unwrap(),
                    }
                }
            )*
        }
    };
    (@level $name:ident, $level:expr, $at:expr) => {
        $crate::with_checks!($crate::suite_at_every_level, @tests $name, $level, $at; repeats_allocate_nothing plans_allocate_only_themselves);
    };
    ($at:expr) => {
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        $crate::suite_at_every_level!(@level best, Some(Level::new()), $at);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        $crate::suite_at_every_level!(@level avx512, Level::new().as_avx512().map(Level::Avx512), $at);
        $crate::suite_at_every_level!(@level scalar, Some(Level::Fallback(fearless_simd::Fallback::new())), $at);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        $crate::suite_at_every_level!(@level avx2, Level::new().as_avx2().map(Level::Avx2), $at);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        $crate::suite_at_every_level!(@level sse4_2, Level::new().as_sse4_2().map(Level::Sse4_2), $at);
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        $crate::suite_at_every_level!(@level sse2, Level::new().as_sse2().map(Level::Sse2), $at);
    };
}

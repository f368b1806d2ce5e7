//! Whether the control runs in a race.
//!
//! The control is the tutorials' program, by which `compare` judges two records. It covers the whole grid
//! for each case, so on many short routes it would take nearly all the time. The rule goes by cells and not
//! by a clock, so that one command always gives a record with the same rows.

use std::time::Duration;

use gridbreak::{Dial, Heap, Solver};
use gridbreak_harness::{Contest, Entrant, POOL_CELLS, Pool};

/// A control takes up to 100 ns for a cell, and passes over a pool at least seven times. So these cells
/// take it up to a third of a second.
const CELLS_A_SECOND: f64 = 500_000.0;

/// Whether the control fits the `time` that a `pool` has. It always runs on one of the usual size.
pub(super) fn fits(pool: &Pool, time: Duration) -> bool {
    pool.input().cells as f64 <= (CELLS_A_SECOND * time.as_secs_f64()).max(2.0 * POOL_CELLS as f64)
}

/// The `entrants` on `pool`. Without the control, a variant gives the right answers, once. It is one that
/// does not compete, unless two that do can check each other.
pub(super) fn contest(pool: &Pool, entrants: &[Entrant], has_control: bool) -> Contest {
    if has_control {
        return Contest::new(pool, entrants);
    }
    let competes = |name| entrants.iter().any(|entrant| entrant.name() == name);
    let referee: &mut dyn Solver = if (competes("dial") || competes("auto")) && !competes("heap") {
        &mut Heap::new()
    } else {
        &mut Dial::new()
    };
    Contest::with_referee(pool, entrants, referee)
}

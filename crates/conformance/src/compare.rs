//! One solver against the oracle, on one sample.

use std::fmt::Debug;

use gridbreak_core::{Distances, Solver, Source};

use crate::oracle;
use crate::samples::Sample;

pub(crate) type CheckResult = Result<(), String>;

pub(crate) fn same<T: Debug + PartialEq>(what: &str, found: T, expected: T) -> CheckResult {
    if found == expected {
        Ok(())
    } else {
        Err(format!("{what}: found {found:?}, expected {expected:?}"))
    }
}

/// `distances` is the caller's, so that what an earlier search left is in it.
pub(crate) fn field(
    solver: &mut dyn Solver,
    Sample { grid, sources, limit, .. }: &Sample,
    distances: &mut Distances,
) -> CheckResult {
    same("field", solver.field(grid, sources, *limit, distances), Ok(()))?;
    same("the field's size", distances.size(), grid.size())?;
    let expected = oracle::field(grid, sources);
    for point in grid.size().points() {
        let cost =
            expected[point.y][point.x].filter(|&cost| limit.is_none_or(|limit| cost <= limit));
        same("field", distances.get(point), cost)
            .map_err(|wrong| format!("{wrong}, at {point}"))?;
    }
    Ok(())
}

/// All three tasks.
pub(crate) fn all_tasks(
    solver: &mut dyn Solver,
    sample: &Sample,
    distances: &mut Distances,
) -> CheckResult {
    let Sample { grid, ends: [from, to], .. } = sample;
    field(solver, sample, distances)?;
    same(
        "route",
        solver.route(grid, *from, *to),
        Ok(oracle::field(grid, &[Source::free(*from)])[to.y][to.x]),
    )?;
    if grid.has_costs() {
        return Ok(());
    }
    same("rescue", solver.rescue(grid, sample.ends), Ok(oracle::rescue(grid, sample.ends)))
}

/// Like [`all_tasks`], for a sample that was made by hand.
pub(crate) fn require(solver: &mut dyn Solver, sample: &Sample, distances: &mut Distances) {
    if let Err(wrong) = all_tasks(solver, sample, distances) {
        panic!("{wrong}{sample:?}");
    }
}

//! A race of two builds, for the terminal.

use gridbreak_harness::Ratio;
use gridbreak_harness::builds::BuildRace;

use crate::table::Table;
use crate::text::{duration, plain};

/// A smaller change is called the same, however steady it is: an edit elsewhere can move code in
/// memory, and that alone shifts a variant's time by up to about this much.
const SMALLEST_CHANGE: f64 = 1.03;

/// `faster`, `slower` or `the same`, for this build's time over the other's.
pub fn verdict(ratio: Ratio) -> &'static str {
    if ratio.low > 1.0 && ratio.median > SMALLEST_CHANGE {
        "slower"
    } else if ratio.high < 1.0 && ratio.median < 1.0 / SMALLEST_CHANGE {
        "faster"
    } else {
        "the same"
    }
}

/// A line for each variant on each input, and at the end one for each variant.
pub fn tables(outcome: &BuildRace) -> String {
    let judged = |ratio: Ratio| {
        let interval = format!("{:.3} to {:.3}", ratio.low, ratio.high);
        [format!("{:.3}", ratio.median), interval, verdict(ratio).into()]
    };
    let heading = ["input", "solver", "this build", "the other", "ratio", "95% interval", ""];
    let mut rows = Table::new(heading, 2..6);
    for row in &outcome.rows {
        let names = [plain(&row.input.id()), plain(&row.solver)];
        rows.row(names.into_iter().chain(row.times_ns().map(duration)).chain(judged(row.ratio())));
    }
    let mut solvers = Table::new(["solver", "ratio", "95% interval", ""], 1..3);
    for (solver, ratio) in outcome.solvers() {
        solvers.row([plain(solver)].into_iter().chain(judged(ratio)));
    }
    format!(
        "{}\nThis build's time over the other's: geometric means over the inputs, from {} heats.\n{}",
        rows.for_terminal(),
        outcome.heats,
        solvers.for_terminal()
    )
}

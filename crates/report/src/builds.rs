//! A race of two builds, for the terminal.

use gridbreak_harness::Ratio;
use gridbreak_harness::builds::BuildRace;

use crate::table::Table;
use crate::text::{duration, plain};

/// A smaller change is called the same, however steady it is: an edit elsewhere can move code in
/// memory, and that alone shifts a variant's time by up to about this much.
const SMALLEST_CHANGE: f64 = 1.03;

const SAME: &str = "the same";

/// `faster`, `slower` or `the same`, for this build's time over the other's.
pub fn verdict(ratio: Ratio) -> &'static str {
    if ratio.low > 1.0 && ratio.median > SMALLEST_CHANGE {
        "slower"
    } else if ratio.high < 1.0 && ratio.median < 1.0 / SMALLEST_CHANGE {
        "faster"
    } else {
        SAME
    }
}

/// A line for each variant on each input where the builds differ, or with `every_row` on all. At the end comes one for
/// each variant.
pub fn tables(outcome: &BuildRace, every_row: bool) -> String {
    let judged = |ratio: Ratio| {
        let interval = format!("{:.3} to {:.3}", ratio.low, ratio.high);
        [format!("{:.3}", ratio.median), interval, verdict(ratio).into()]
    };
    let heading = ["input", "solver", "this build", "the other", "ratio", "95% interval", ""];
    let mut rows = Table::new(heading, 2..6);
    let shown =
        Vec::from_iter(outcome.rows.iter().filter(|row| every_row || verdict(row.ratio()) != SAME));
    for row in &shown {
        let names = [plain(&row.input.id()), plain(&row.solver)];
        rows.row(names.into_iter().chain(row.times_ns().map(duration)).chain(judged(row.ratio())));
    }
    let mut solvers = Table::new(["solver", "ratio", "95% interval", ""], 1..3);
    for (solver, ratio) in outcome.solvers() {
        solvers.row([plain(solver)].into_iter().chain(judged(ratio)));
    }
    let rows = match (shown.len(), outcome.rows.len()) {
        (0, _) => {
            "No variant differs on any input, beyond the noise; --details lists every row.\n".into()
        }
        (some, all) if some < all => {
            format!(
                "{}{some} of the {all} rows differ; --details lists them all.\n",
                rows.for_terminal()
            )
        }
        _ => rows.for_terminal(),
    };
    format!(
        "{rows}\nThis build's time over the other's: geometric means over the inputs, from {} heats.\n{}",
        outcome.heats,
        solvers.for_terminal()
    )
}

//! A table of geometric means, and the sentence that says how they were measured.

use gridbreak_harness::{Record, Role};

use crate::group::Group;
use crate::table::Table;
use crate::text::{duration, markdown, times};

/// A row for each solver, the fastest first, and a column for each group.
pub(crate) fn table<'a>(
    groups: &[Group<'a>],
    title: impl Fn(&Group<'a>) -> String,
    speed: impl Fn(&Group<'a>, &str) -> Option<f64>,
) -> Table {
    let heading = groups.iter().map(|group| markdown(&title(group)));
    let mut table = Table::new(["solver".into()].into_iter().chain(heading), 1..usize::MAX);
    let all = Group::union(groups);
    let (variants, mut solvers) = (all.solvers_in(Role::Variant), all.own_solvers());
    let time = |group: &Group<'_>, solver: &str| group.time_ns(solver);
    let key =
        |solver: &str| groups.first().and_then(|group| time(group, solver)).unwrap_or(f64::MAX);
    solvers.sort_by(|a, b| key(a).total_cmp(&key(b)));
    for solver in solvers {
        let cell = |group| {
            let speed = speed(group, solver).map(|speed| format!(" ({})", times(speed)));
            Some(duration(time(group, solver)?) + &speed.unwrap_or_default())
        };
        let bold = if variants.contains(&solver) { "**" } else { "" };
        let name = format!("{bold}{}{bold}", markdown(solver));
        table.row(
            [name]
                .into_iter()
                .chain(groups.iter().map(cell).map(|it| it.unwrap_or("did not run".into()))),
        );
    }
    table
}

/// The machine behind the means of a `record`.
pub(crate) fn method(record: &Record) -> String {
    let (cpu, simd) = (markdown(&record.machine.cpu), markdown(&record.machine.simd));
    format!("The figures are geometric means over the workloads, on one thread ({cpu}, {simd}).")
}

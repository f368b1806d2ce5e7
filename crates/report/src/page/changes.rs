//! Where the winner changes because doors have costs.

use gridbreak_harness::Role;

use super::draft::Draft;
use crate::group::{Contest, Group};
use crate::table::Table;
use crate::text::{duration, markdown};

pub(super) fn with_costs(page: &mut Draft<'_>, whole: &Group<'_>) {
    let has_costs =
        |contest: Contest<'_>| contest.workload().is_some_and(|it| it.highest_cost() > 1);
    for group in whole.filter(has_costs).by_task_and_size() {
        page.say(format!(
            "Doors with costs leave out the variants that take only 0 and 1. The time for one {}:",
            markdown(&group.title())
        ));
        page.table(&times(&group));
    }
}

/// A row for each contest, with its winner and every variant's time.
pub(super) fn times(group: &Group<'_>) -> Table {
    let variants = [group.solvers_in(Role::Variant), group.solvers_in(Role::Chooser)].concat();
    let heading = ["workload", "winner"].iter().chain(&variants).chain(&["the library"]);
    let mut table = Table::new(heading.map(|name| markdown(name)), 2..usize::MAX);
    for &contest in &group.0 {
        let rows = variants
            .iter()
            .map(|variant| Contest::row(contest, variant))
            .chain([contest.library()]);
        let times =
            rows.map(|row| row.map(|row| duration(contest.time_ns(row))).unwrap_or_default());
        table.row(
            [contest.name(), contest.lead().in_words()]
                .map(|name| markdown(&name))
                .into_iter()
                .chain(times),
        );
    }
    table
}
